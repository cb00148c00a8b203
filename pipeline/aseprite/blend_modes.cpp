#include "aseprite/blend_modes.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/vec3.hpp>

// The modes are those of the W3C's "Compositing and Blending", where b is the level below and s the one above.
namespace laige::aseprite {
namespace {

/// value * factor / 255. A negative value rounds as it does in Aseprite, which is not quite to nearest.
int scaled(int value, int factor) {
    const int product = value * factor + 128;
    return (product + (product >> 8)) >> 8;
}

/// b / s, where 255 is one and the most.
int quotient(int b, int s) {
    if (b == 0) return 0;
    return b >= s ? 255 : (b * 255 + s / 2) / s;
}

int screened(int b, int s) {
    return b + s - scaled(b, s);
}

int hard_light(int b, int s) {
    return s < 128 ? scaled(b, 2 * s) : screened(b, 2 * s - 255);
}

int soft_light(double b, double s) {
    const double lightest = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    const double level = s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lightest - b);
    return static_cast<int>(std::lround(level * 255));
}

int mixed_level(int b, int s, BlendMode mode) {
    switch (mode) {
        case BlendMode::multiply:
            return scaled(b, s);
        case BlendMode::screen:
            return screened(b, s);
        case BlendMode::overlay:
            return hard_light(s, b);
        case BlendMode::darken:
            return std::min(b, s);
        case BlendMode::lighten:
            return std::max(b, s);
        case BlendMode::colour_dodge:
            return quotient(b, 255 - s);
        case BlendMode::colour_burn:
            return 255 - quotient(255 - b, s);
        case BlendMode::hard_light:
            return hard_light(b, s);
        case BlendMode::soft_light:
            return soft_light(b / 255.0, s / 255.0);
        case BlendMode::difference:
            return std::abs(b - s);
        case BlendMode::exclusion:
            return b + s - 2 * scaled(b, s);
        case BlendMode::addition:
            return std::min(b + s, 255);
        case BlendMode::subtract:
            return std::max(b - s, 0);
        case BlendMode::divide:
            return quotient(b, s);
        default:
            return s;
    }
}

double least_of(glm::dvec3 colour) {
    return std::min({colour.r, colour.g, colour.b});
}

double most_of(glm::dvec3 colour) {
    return std::max({colour.r, colour.g, colour.b});
}

double luminosity_of(glm::dvec3 colour) {
    return 0.3 * colour.r + 0.59 * colour.g + 0.11 * colour.b;
}

glm::dvec3 with_luminosity(glm::dvec3 colour, glm::dvec3 model) {
    colour += luminosity_of(model) - luminosity_of(colour);
    const double grey = luminosity_of(colour);
    const double least = least_of(colour);
    const double most = most_of(colour);
    if (least < 0 && least < grey) colour = grey + (colour - grey) * grey / (grey - least);
    if (most > 1 && most > grey) colour = grey + (colour - grey) * (1 - grey) / (most - grey);
    return colour;
}

glm::dvec3 with_saturation(glm::dvec3 colour, glm::dvec3 model) {
    const double least = least_of(colour);
    const double range = most_of(colour) - least;
    glm::dvec3 result = range > 0 ? (colour - least) * (most_of(model) - least_of(model)) / range : glm::dvec3(0);
    // Where green ties for the least channel, Aseprite leaves the first of the two as it was.
    if (colour.g == least && colour.r == least) {
        result.r = least;
    } else if (colour.g == least && colour.b == least) {
        result.g = least;
    }
    return result;
}

glm::ivec3 levels_of(Colour colour) {
    return {colour.r, colour.g, colour.b};
}

Colour colour_of(glm::ivec3 levels, int alpha) {
    const auto byte = [](int level) { return static_cast<std::uint8_t>(level); };
    return {byte(levels.r), byte(levels.g), byte(levels.b), byte(alpha)};
}

glm::ivec3 mixed_levels(glm::ivec3 below, glm::ivec3 above, BlendMode mode) {
    if (mode < BlendMode::hue || mode > BlendMode::luminosity) {
        return {mixed_level(below.r, above.r, mode), mixed_level(below.g, above.g, mode),
                mixed_level(below.b, above.b, mode)};
    }
    const glm::dvec3 b = glm::dvec3(below) / 255.0;
    const glm::dvec3 s = glm::dvec3(above) / 255.0;
    if (mode == BlendMode::luminosity) return 255.0 * with_luminosity(b, s);
    if (mode == BlendMode::colour) return 255.0 * with_luminosity(s, b);
    return 255.0 * with_luminosity(mode == BlendMode::hue ? with_saturation(s, b) : with_saturation(b, s), b);
}

glm::ivec3 towards(glm::ivec3 from, glm::ivec3 to, int share) {
    return from + glm::ivec3(scaled(to.r - from.r, share), scaled(to.g - from.g, share), scaled(to.b - from.b, share));
}

}  // namespace

Colour blend(Colour below, Colour above, BlendMode mode, std::uint8_t opacity) {
    const int cover = scaled(above.a, opacity);
    if (cover == 0) return below;
    if (below.a == 0 || (cover == 255 && mode == BlendMode::normal))
        return {above.r, above.g, above.b, static_cast<std::uint8_t>(cover)};
    const int alpha = cover + below.a - scaled(below.a, cover);
    const auto laid_over = [&](glm::ivec3 levels) {
        return levels_of(below) + (levels - levels_of(below)) * cover / alpha;
    };
    const glm::ivec3 plain = laid_over(levels_of(above));
    if (mode == BlendMode::normal) return colour_of(plain, alpha);
    // The mode counts for as much as there is below to mix with, which Aseprite works out in two steps.
    const glm::ivec3 mixed = laid_over(mixed_levels(levels_of(below), levels_of(above), mode));
    return colour_of(towards(towards(plain, mixed, below.a), mixed, scaled(below.a, cover)), alpha);
}

}  // namespace laige::aseprite
