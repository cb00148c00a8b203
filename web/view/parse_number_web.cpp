// Emscripten's standard library has no `from_chars` for a double, and the browser has a parser at hand.
#include <cmath>
#include <string>

#include <emscripten.h>

#include "laige/parse.hpp"

// clang-format off
EM_JS_DEPS(laige_parse_number, "$UTF8ToString")
EM_JS(double, laige_to_number, (const char* text), { return Number(UTF8ToString(text)); })
// clang-format on

namespace laige {

std::optional<double> parse_number(std::string_view text) {
    if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
    const double value = laige_to_number(std::string(text).c_str());
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace laige
