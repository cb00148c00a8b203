#pragma once

#include <optional>
#include <string_view>

#include "laige/colour.hpp"

namespace laige {

/// A finite decimal number, with nothing round it.
std::optional<double> parse_number(std::string_view text);

/// `#rrggbb` or `#rrggbbaa`.
std::optional<Colour> parse_colour(std::string_view text);

}  // namespace laige
