#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "laige/error.hpp"

namespace laige {

/// For a size or an offset that is known to lie within a pack, all of which `std::size_t` can count.
constexpr std::size_t to_size(std::uint64_t within_pack) {
    return static_cast<std::size_t>(within_pack);
}

/// Bytes that can be read at any offset, from any thread.
class ByteSource {
public:
    virtual ~ByteSource() = default;
    virtual std::uint64_t size() const = 0;
    virtual bool is_stale() const { return false; }

    /// All of it, if it is in memory already.
    virtual std::span<const std::byte> in_memory() const { return {}; }

    /// Fills all of `out` or fails. The range must lie within `size()`.
    virtual Result<> read(std::uint64_t offset, std::span<std::byte> out) const = 0;
};

/// The file is read and not mapped, so that one cut short while open gives an error and not a signal.
Result<std::unique_ptr<ByteSource>> open_file(const std::filesystem::path& path);

}  // namespace laige
