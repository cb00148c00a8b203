#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>

#include <glm/vec2.hpp>

namespace laige {

/// A hash that is long enough to stand for what was hashed.
struct Digest {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    friend bool operator==(Digest, Digest) = default;

    struct Hash {
        std::size_t operator()(Digest digest) const noexcept { return static_cast<std::size_t>(digest.low); }
    };
};

template <class Value>
using DigestMap = std::unordered_map<Digest, Value, Digest::Hash>;

Digest digest_of(std::span<const std::byte> bytes);

inline Digest digest_of(std::string_view text) {
    return digest_of(std::as_bytes(std::span(text)));
}

/// Makes a digest of several values. It takes no type whose equal values could differ in their bytes.
class Hasher {
public:
    /// `kind` keeps digests of different things apart.
    explicit Hasher(std::string_view kind) {
        bytes_.reserve(usual_size);
        add(kind);
    }

    Hasher& add(const auto&... values) {
        (append(values), ...);
        return *this;
    }

    Digest digest() const { return digest_of(bytes_); }

private:
    static constexpr std::size_t usual_size = 256;

    template <class Plain>
        requires(std::has_unique_object_representations_v<Plain> && !std::is_pointer_v<Plain>) ||
                std::is_same_v<Plain, double>
    void append(const Plain& value) {
        bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    void append(std::string_view text) { add(text.size()).bytes_ += text; }
    void append(const std::string& text) { append(std::string_view(text)); }
    void append(glm::dvec2 pair) { add(pair.x, pair.y); }

    template <class Value>
    void append(const std::optional<Value>& value) {
        append(value.has_value());
        if (value) append(*value);
    }

    std::string bytes_;
};

}  // namespace laige
