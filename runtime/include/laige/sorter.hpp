#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "laige/depth_key.hpp"
#include "laige/error.hpp"

namespace laige {

/// A stable integer sort from keys to indices. The order is the same on every processor.
class Sorter {
public:
    enum class Path : std::uint8_t {
        fastest,   ///< The best vector code that this processor runs.
        portable,  ///< Plain C++.
    };

    /// Makes all the storage that sorting up to `capacity` keys needs. An index has 32 bits, which caps the capacity.
    explicit Sorter(std::size_t capacity, Path path = Path::fastest);
    Sorter(Sorter&& other) noexcept;
    Sorter& operator=(Sorter&& other) noexcept;
    ~Sorter();

    /// Allocates nothing. More keys than the capacity is a budget error that leaves `order()` as it was.
    [[nodiscard]] Result<> sort(std::span<const DepthKey> keys);

    /// Indices into the keys last sorted, by ascending key, and by ascending index among equal keys.
    std::span<const std::uint32_t> order() const;

    std::size_t capacity() const;

    /// The code that the path chose: "AVX2", "NEON", "WebAssembly SIMD" or "portable".
    std::string_view instruction_set() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace laige
