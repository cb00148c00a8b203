#include "laige/parse.hpp"

#include <charconv>
#include <cstdint>

#include "internal/utf8.hpp"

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

std::size_t utf8_prefix(std::string_view text) {
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view from = rest;
        if (take_character(rest) == replacement_character && !from.starts_with("\xEF\xBF\xBD"))
            return text.size() - from.size();
    }
    return text.size();
}

}  // namespace laige
