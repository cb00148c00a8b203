// Apart from parse.cpp, since the web's viewer has one of its own.
#include <charconv>
#include <cmath>
#include <memory>

#include "laige/parse.hpp"

namespace laige {

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
    if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
    return value;
}

}  // namespace laige
