#include <charconv>
#include <cstdint>

#include "laige/parse.hpp"

namespace laige {

std::optional<Colour> parse_colour(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return std::nullopt;
    std::uint32_t value = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, value, 16).ptr != end) return std::nullopt;
    if (text.size() == 7) value = value << 8 | 0xFF;
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(value >> shift); };
    return Colour{byte(24), byte(16), byte(8), byte(0)};
}

}  // namespace laige
