#include "light/gl/lamp_lists.hpp"

#include <bit>
#include <cmath>

#include "internal/powers_of_two.hpp"

namespace laige {
namespace {

/// Squares are as small as keeps the table within about this many texels.
constexpr double wanted_texels = 1 << 15;

/// A lamp's offset from a square of this side still fits its 16 bits.
constexpr double largest_square = 64;
static_assert(largest_square + max_lamp_radius < INT16_MAX * PlacedLamp::grain);

}  // namespace

void LampLists::lay_out(std::span<const PlacedLamp> lamps) {
    Area area = lamps.empty() ? Area() : lamps[0].area();
    double covered = 0;
    for (const PlacedLamp& lamp : lamps) {
        area = united(area, lamp.area());
        covered += 4 * lamp.radius * lamp.radius;
    }
    const glm::dvec2 size = area.high - area.low;
    const double fitted = std::sqrt((size.x * size.y + covered) / wanted_texels);
    side_ = power_of_two_at_least(std::clamp(fitted, 1.0, largest_square));
    corner_ = glm::floor(area.low / side_) * side_;
    size_ = glm::ivec2((area.high - corner_) / side_) + 1;
}

/// Calls `visit(head, offset)` with the square's first texel, and the lamp's tiles from the square's corner.
void LampLists::for_each_square(const PlacedLamp& lamp, const auto& visit) {
    const glm::dvec2 at = (glm::dvec2(lamp.at) - corner_) / side_;
    // The lamp's rim is left out where it would add less than one level of 255.
    const double brightest = 255 * std::max({lamp.colour.r, lamp.colour.g, lamp.colour.b});
    const double radius = lamp.radius / side_ * (1 - std::min(1 / std::sqrt(brightest + 1), 1.0 / 16));
    const auto within = [&](double square, int axis) {
        return std::clamp(static_cast<int>(square), 0, size_[axis] - 1);
    };
    for (int y = within(at.y - radius, 1), last_row = within(at.y + radius, 1); y <= last_row; ++y) {
        const double gap = at.y - std::clamp<double>(at.y, y, y + 1);
        const double reach = std::sqrt(std::max(radius * radius - gap * gap, 0.0));
        for (int x = within(at.x - reach, 0), last = within(at.x + reach, 0); x <= last; ++x)
            visit(texels_[static_cast<std::size_t>(y) * size_.x + x], (at - glm::dvec2(x, y)) * side_);
    }
}

void LampLists::build(std::span<const PlacedLamp> lamps, LampShadows& shadows) {
    lay_out(lamps);
    texels_.assign(static_cast<std::size_t>(size_.x) * size_.y, glm::uvec4(0));
    for (const PlacedLamp& lamp : lamps)
        for_each_square(lamp, [](glm::uvec4& head, glm::dvec2 /*offset*/) { ++head.y; });
    auto next = static_cast<std::uint32_t>(texels_.size());
    for (glm::uvec4& head : texels_) {
        head.x = next;
        next += std::exchange(head.y, next);
    }
    texels_.resize(next);
    for (std::size_t index = 0; index < lamps.size(); ++index) {
        const PlacedLamp& lamp = lamps[index];
        const glm::uvec3 colour = lamp.colour * 255.0F + 0.5F;
        const glm::uvec3 rest(std::bit_cast<std::uint32_t>(static_cast<float>(lamp.at.z)),
                              colour.r | colour.g << 10 | colour.b << 20,
                              shadows.place_of(index) | static_cast<std::uint32_t>(lamp.radius * radius_units) << 16);
        for_each_square(lamp, [&](glm::uvec4& head, glm::dvec2 offset) {
            const glm::uvec2 halves = glm::ivec2(offset / PlacedLamp::grain) & 0xFFFF;
            texels_[head.y++] = {halves.x | halves.y << 16, rest};
        });
    }
}

}  // namespace laige
