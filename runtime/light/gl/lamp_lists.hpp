#pragma once

#include <span>
#include <vector>

#include "light/gl/lamp_shadows.hpp"

namespace laige {

/// For each square of the ground, the lamps that reach it, as texels for model.frag. First comes one for each square,
/// with the first texel of its list and the end. A lamp's own has
/// - its x and y from the square's corner, in 16 bits each,
/// - its z as a float,
/// - its red, green and blue in 10 bits each, of which 255 is full light,
/// - and its shadows' place, with its radius above that.
class LampLists {
public:
    static constexpr std::uint32_t radius_units = 1024;

    void build(std::span<const PlacedLamp> lamps, LampShadows& shadows);

    std::span<const glm::uvec4> texels() const { return texels_; }
    glm::dvec2 corner() const { return corner_; }
    glm::ivec2 size() const { return size_; }
    double side() const { return side_; }  ///< Of a square, in tiles.

private:
    void lay_out(std::span<const PlacedLamp> lamps);
    void for_each_square(const PlacedLamp& lamp, const auto& visit);

    std::vector<glm::uvec4> texels_;
    glm::dvec2 corner_{};
    glm::ivec2 size_{};
    double side_ = 1;
};

}  // namespace laige
