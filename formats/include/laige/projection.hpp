#pragma once

#include <cstdint>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "laige/compiler.hpp"
#include "laige/depth_key.hpp"
#include "laige/error.hpp"
#include "laige/kinds.hpp"

namespace laige {

/// Maps the world to pixels at zoom 1, with pixel y downwards. The default is dimetric, 64 pixels wide.
class Projection {
public:
    /// Each axis is the pixel vector of one tile along it, and `step` the pixels of one unit of height. Both axes must
    /// slope down equally, or be the top-down pair (w, 0) and (0, h).
    [[nodiscard]] static Result<Projection> create(glm::dvec2 axis_x, glm::dvec2 axis_y, double step);
    [[nodiscard]] static Result<Projection> diamond(glm::dvec2 tile, double step);
    [[nodiscard]] static Result<Projection> top_down(glm::dvec2 tile, double step);

    /// `screen_row` orders by x + y - z, which is a row of the screen only if a step equals the axes' slope.
    [[nodiscard]] Result<> supports(DepthRule rule) const;

    /// Only a diamond looks the same from each side, so `top_down` and uneven shears have no turns.
    [[nodiscard]] Result<> supports_turns() const;

    /// The same projection of the world after that many quarter turns from its first, each of which takes (x, y) to
    /// (-y, x). Points are still the world's, so an axis may then slope up.
    Projection at_turn(int turn) const;
    int turn() const { return (axis_x_.y < 0 ? 3 : 0) ^ (axis_y_.y < 0 ? 1 : 0); }

    /// For x and y: 1 if the camera is towards the greater values, -1 if towards the lesser, and 0 for x from above.
    glm::ivec2 nearer() const { return {sign_of(axis_x_.y), sign_of(axis_y_.y)}; }

    glm::dvec2 axis_x() const { return axis_x_; }
    glm::dvec2 axis_y() const { return axis_y_; }
    double step() const { return step_; }
    bool is_top_down() const { return axis_x_.y == 0; }

    /// The size of the box round one cell's top.
    glm::dvec2 tile_size() const;

    glm::dvec2 to_pixels(glm::dvec3 point) const;

    /// The point at height `z` that shows at `pixel`.
    glm::dvec2 to_ground(glm::dvec2 pixel, double z = 0) const;

    /// How far a view ray moves over the ground as it rises one step towards the camera. Its signs say which of a
    /// cell's walls are seen.
    glm::dvec2 ray() const { return to_ground({0, 0}, 1); }

    /// The key's `q` for a point; top-down, y stands in for x + y.
    LAIGE_ALWAYS_INLINE std::int32_t row(float x, float y) const {
        const float along_x = axis_x_.y < 0 ? -x : x;
        return quantise_row(is_top_down() ? 0 : along_x, axis_y_.y < 0 ? -y : y);
    }
    std::int32_t row_of_cell(int x, int y) const { return nearer().x * (x * 16 + 8) + nearer().y * (y * 16 + 8); }

private:
    static int sign_of(double value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

    glm::dvec2 axis_x_{32, 16};
    glm::dvec2 axis_y_{-32, 16};
    double step_ = 16;
};

/// The key of something at row `q` that stands on a surface at `height`.
constexpr DepthKey key_under(DepthRule rule, std::int32_t q, int height, int layer) {
    return key_of_row(q, rule == DepthRule::screen_row ? height : 0, layer);
}

}  // namespace laige
