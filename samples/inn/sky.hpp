// The light at each hour of the day.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include <laige/laige.hpp>

namespace inn {

struct Sky {
    float hour = 0;
    laige::Colour background;
    laige::Colour ambient;
    laige::Sun sun;  ///< By night it is the moon.
};

inline constexpr float hours_in_a_day = 24;
inline constexpr float first_hour = 17;  ///< Its light is the scene's own.

/// The sun and the moon change places while they are black, so no shadow jumps.
inline const std::array skies{
    Sky{0, {0x0c, 0x12, 0x30}, {0x28, 0x30, 0x60}, {{1, -0.35F, 1.9F}, {0x24, 0x3c, 0x64}}},
    Sky{3.5F, {0x0c, 0x12, 0x30}, {0x28, 0x30, 0x60}, {{1, 0.6F, 1.4F}, {0x24, 0x3c, 0x64}}},
    Sky{5, {0x50, 0x48, 0x80}, {0x50, 0x50, 0x80}, {{1, 0.9F, 0.8F}, {0, 0, 0}}},
    Sky{5.1F, {0x58, 0x4c, 0x84}, {0x54, 0x54, 0x84}, {{1, -0.7F, 0.5F}, {0, 0, 0}}},
    Sky{7, {0xf4, 0xc4, 0xb8}, {0x88, 0x88, 0xb0}, {{1, -0.4F, 1.2F}, {0x98, 0x60, 0x38}}},
    Sky{12, {0x8f, 0xc3, 0xdc}, {0xa0, 0xac, 0xc8}, {{0.4F, 1, 3.4F}, {0x60, 0x54, 0x38}}},
    Sky{first_hour, {0xfc, 0xdc, 0xb4}, {0x80, 0x88, 0xb4}, {{-0.9F, 1, 1.5F}, {0xa8, 0x70, 0x18}}},
    Sky{18.5F, {0xd8, 0x78, 0x70}, {0x68, 0x60, 0x90}, {{-1, 0.7F, 0.8F}, {0xa0, 0x48, 0x10}}},
    Sky{19.9F, {0x40, 0x34, 0x68}, {0x44, 0x44, 0x78}, {{-1, 0.5F, 0.4F}, {0, 0, 0}}},
    Sky{20, {0x3c, 0x30, 0x64}, {0x40, 0x40, 0x74}, {{1, -0.9F, 1}, {0, 0, 0}}},
    Sky{21.5F, {0x0c, 0x12, 0x30}, {0x28, 0x30, 0x60}, {{1, -0.7F, 1.5F}, {0x24, 0x3c, 0x64}}},
};

inline laige::Colour between(laige::Colour from, laige::Colour to, float share) {
    const auto level = [&](float a, float b) { return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share))); };
    return {level(from.r, to.r), level(from.g, to.g), level(from.b, to.b)};
}

/// `hour` is from 0 up to 24.
inline Sky sky_at(float hour) {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(skies, hour, {}, &Sky::hour) - skies.begin());
    const Sky& from = skies[next - 1];
    const Sky& to = skies[next % skies.size()];
    const float share = (hour - from.hour) / ((next < skies.size() ? to.hour : hours_in_a_day) - from.hour);
    return {hour,
            between(from.background, to.background, share),
            between(from.ambient, to.ambient, share),
            {glm::mix(from.sun.towards, to.sun.towards, share), between(from.sun.colour, to.sun.colour, share)}};
}

}  // namespace inn
