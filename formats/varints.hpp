#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Numbers in seven bits a byte, lowest first. The top bit is set in all but the last byte.
namespace laige {

template <class Bytes>
void append_varint(Bytes& bytes, std::uint64_t number) {
    using Byte = typename Bytes::value_type;
    for (; number >= 0x80; number >>= 7) bytes.push_back(static_cast<Byte>((number & 0x7F) | 0x80));
    bytes.push_back(static_cast<Byte>(number));
}

/// Takes it off the front. None if the bytes end first, or it has more than 64 bits.
inline std::optional<std::uint64_t> take_varint(std::string_view& bytes) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
        const auto byte = static_cast<std::uint8_t>(bytes.front());
        bytes.remove_prefix(1);
        number |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return shift < 63 || byte <= 1 ? std::optional(number) : std::nullopt;
    }
    return std::nullopt;
}

}  // namespace laige
