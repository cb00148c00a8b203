#pragma once

#include <cstdint>

#include "laige/colour.hpp"

namespace laige::aseprite {

/// In the file format's order.
enum class BlendMode : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    colour_dodge,
    colour_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    colour,
    luminosity,
    addition,
    subtract,
    divide,
};

/// One pixel over another, with straight alpha and Aseprite's roundings.
Colour blend(Colour below, Colour above, BlendMode mode = BlendMode::normal, std::uint8_t opacity = 255);

}  // namespace laige::aseprite
