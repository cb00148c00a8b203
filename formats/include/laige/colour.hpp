#pragma once

#include <cstdint>

namespace laige {

/// sRGB with straight alpha. The default, opaque white, is the tint that changes nothing.
struct Colour {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    friend constexpr bool operator==(Colour, Colour) = default;
};

inline constexpr Colour transparent{0, 0, 0, 0};

/// The product of two channels, rounded to nearest.
constexpr std::uint8_t scale_channel(std::uint8_t value, std::uint8_t factor) {
    return static_cast<std::uint8_t>((value * factor + 127) / 255);
}

constexpr Colour operator*(Colour a, Colour b) {
    return {scale_channel(a.r, b.r), scale_channel(a.g, b.g), scale_channel(a.b, b.b), scale_channel(a.a, b.a)};
}

}  // namespace laige
