#pragma once

#include <cstdint>

#include "laige/colour.hpp"

// What a scene, or the view flags, get for what they leave out.
namespace laige {

inline constexpr Colour usual_ambient{0x60, 0x60, 0x60};

/// What makes white together with the ambient light.
constexpr Colour usual_sun_colour(Colour ambient) {
    const auto rest = [](std::uint8_t level) { return static_cast<std::uint8_t>(UINT8_MAX - level); };
    return {rest(ambient.r), rest(ambient.g), rest(ambient.b)};
}

}  // namespace laige
