#include "laige/projection.hpp"

#include <cmath>
#include <utility>

#include "internal/limits.hpp"
#include "internal/pixels_of.hpp"

namespace laige {
namespace {

constexpr double smallest_length = limits::step.low;

bool in_range(double length) {
    return limits::axis.contains(length);
}

double determinant(glm::dvec2 a, glm::dvec2 b) {
    return a.x * b.y - b.x * a.y;
}

}  // namespace

Result<Projection> Projection::create(glm::dvec2 axis_x, glm::dvec2 axis_y, double step) {
    if (!in_range(axis_x.x) || !in_range(axis_x.y) || !in_range(axis_y.x) || !in_range(axis_y.y) || !in_range(step))
        return fail(ErrorCode::invalid, "a projection's lengths must be finite and at most 16384 pixels");
    if (step < smallest_length) return fail(ErrorCode::invalid, "a projection's step must be at least 1/16 pixel");
    const bool from_above = axis_x.y == 0 && axis_y.x == 0 && axis_x.x > 0;
    if (axis_y.y < smallest_length || (axis_x.y != axis_y.y && !from_above))
        return fail(ErrorCode::invalid, "both ground axes must slope down equally, or x + y would not order the rows");
    if (std::abs(axis_x.x - axis_y.x) < smallest_length)
        return fail(ErrorCode::invalid, "the ground axes point the same way, so the projection cannot be inverted");
    Projection projection;
    projection.axis_x_ = axis_x;
    projection.axis_y_ = axis_y;
    projection.step_ = step;
    return projection;
}

Result<Projection> Projection::diamond(glm::dvec2 tile, double step) {
    return create({tile.x / 2, tile.y / 2}, {-tile.x / 2, tile.y / 2}, step);
}

Result<Projection> Projection::top_down(glm::dvec2 tile, double step) {
    return create({tile.x, 0}, {0, tile.y}, step);
}

Result<> Projection::supports(DepthRule rule) const {
    if (rule == DepthRule::screen_row && std::abs(step_ - axis_y_.y) > 1e-3)
        return fail(ErrorCode::invalid, "screen_row needs the step to equal the slope of the ground axes");
    return {};
}

Result<> Projection::supports_turns() const {
    if (is_top_down()) return fail(ErrorCode::unsupported, "a top_down projection has no turns");
    if (axis_x_.x * axis_x_.y != -axis_y_.x * axis_y_.y)
        return fail(ErrorCode::unsupported, "an uneven shear has no turns; its ground axes must mirror each other");
    return {};
}

Projection Projection::at_turn(int turn) const {
    Projection turned = *this;
    for (int left = (turn - this->turn()) & 3; left > 0; --left)
        turned.axis_x_ = std::exchange(turned.axis_y_, -turned.axis_x_);
    return turned;
}

glm::dvec2 Projection::tile_size() const {
    return {std::abs(axis_x_.x) + std::abs(axis_y_.x), std::abs(axis_x_.y) + std::abs(axis_y_.y)};
}

glm::dvec2 Projection::to_pixels(glm::dvec3 point) const {
    return pixels_of(*this, point);
}

glm::dvec2 Projection::to_ground(glm::dvec2 pixel, double z) const {
    pixel.y += step_ * z;
    return glm::dvec2(determinant(pixel, axis_y_), determinant(axis_x_, pixel)) / determinant(axis_x_, axis_y_);
}

}  // namespace laige
