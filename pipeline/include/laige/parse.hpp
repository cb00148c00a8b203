#pragma once

#include <cmath>
#include <optional>
#include <string_view>

#include "laige/colour.hpp"

namespace laige {

/// A finite decimal number, with nothing round it.
std::optional<double> parse_number(std::string_view text);

/// A number with no fraction, from `-bound` to `bound`.
inline std::optional<int> parse_whole(std::string_view text, double bound) {
    const auto number = parse_number(text);
    if (!number || std::abs(*number) > bound || *number != std::floor(*number)) return std::nullopt;
    return static_cast<int>(*number);
}

/// How many bytes are valid UTF-8 before the first that is not.
std::size_t utf8_prefix(std::string_view text);

inline bool is_utf8(std::string_view text) {
    return utf8_prefix(text) == text.size();
}

inline std::string_view without_byte_order_mark(std::string_view text) {
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

/// `#rrggbb` or `#rrggbbaa`.
std::optional<Colour> parse_colour(std::string_view text);

}  // namespace laige
