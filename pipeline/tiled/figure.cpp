#include "tiled/figure.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/trigonometric.hpp>

#include "direction.hpp"

namespace laige::tiled {
namespace {

/// A figure's corners, in the units of objects. A curve gets eight sides a quarter.
std::vector<glm::dvec2> corners_of(const MapObject& object) {
    const glm::dvec2 size = object.size;
    if (object.figure == Figure::polygon || object.figure == Figure::polyline) return object.points;
    if (object.figure == Figure::rectangle) return {{0, 0}, {size.x, 0}, size, {0, size.y}};
    constexpr int sides = 8;
    const glm::dvec2 radius = (object.figure == Figure::capsule ? glm::dvec2(std::min(size.x, size.y)) : size) / 2.0;
    std::vector<glm::dvec2> corners;
    for (int quarter = 0; const glm::dvec2 side : {glm::dvec2(1, 1), {-1, 1}, {-1, -1}, {1, -1}}) {
        const glm::dvec2 centre = size / 2.0 + side * (size / 2.0 - radius);
        for (int i = 0; i < sides + (object.figure == Figure::capsule ? 1 : 0); ++i) {
            const double angle = (quarter * sides + i) * std::numbers::pi / (2 * sides);
            corners.push_back(centre + radius * direction_at(angle));
        }
        ++quarter;
    }
    return corners;
}

}  // namespace

double radians_of(const MapObject& object) {
    return glm::radians(std::fmod(object.degrees, 360));
}

glm::dmat2 rotation_by(double radians) {
    const glm::dvec2 x = direction_at(radians);
    return {x.x, x.y, -x.y, x.x};
}

std::vector<glm::dvec2> outline_of(const MapObject& object, const glm::dmat2& to_pixels) {
    const glm::dmat2 to_screen = rotation_by(radians_of(object)) * (object.is_text ? glm::dmat2(1) : to_pixels);
    std::vector<glm::dvec2> corners = corners_of(object);
    for (glm::dvec2& corner : corners) corner = to_screen * corner;
    return corners;
}

}  // namespace laige::tiled
