#pragma once

#include <cstdint>
#include <string_view>

#include "io/image_format.hpp"

namespace laige::aseprite {

/// Reads the format's little-endian types in turn, and refuses a file that ends early.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    bool empty() const { return rest_.empty(); }
    std::string_view rest() const { return rest_; }

    std::string_view take(std::size_t count) {
        images::require(count <= rest_.size());
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    std::uint32_t number(int bytes) {
        std::uint32_t value = 0;
        for (int shift = 0; const char part : take(bytes)) {
            value |= std::uint32_t{static_cast<std::uint8_t>(part)} << shift;
            shift += 8;
        }
        return value;
    }

    std::uint8_t u8() { return static_cast<std::uint8_t>(number(1)); }
    std::uint16_t u16() { return static_cast<std::uint16_t>(number(2)); }
    std::int16_t i16() { return static_cast<std::int16_t>(number(2)); }
    std::uint32_t u32() { return number(4); }
    std::int32_t i32() { return static_cast<std::int32_t>(number(4)); }
    std::string_view text() { return take(u16()); }

    /// A frame or a chunk, which starts with its whole length.
    ByteReader block() {
        const std::uint32_t length = u32();
        images::require(length >= 4);
        return ByteReader(take(length - 4));
    }

private:
    std::string_view rest_;
};

}  // namespace laige::aseprite
