#include "laige/parse.hpp"

#include <charconv>
#include <cmath>
#include <locale>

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
    std::mbstate_t state{};
    const auto* first = reinterpret_cast<const char8_t*>(text.data());
    const auto& decoder = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    return static_cast<std::size_t>(decoder.length(state, first, first + text.size(), text.size()));
}

}  // namespace laige
