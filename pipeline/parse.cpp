#include "laige/parse.hpp"

#include <charconv>
#include <cmath>
#include <memory>

#include "internal/utf8.hpp"

namespace laige {

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
    if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
    return value;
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
