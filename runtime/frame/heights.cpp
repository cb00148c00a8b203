#include "frame/heights.hpp"

#include <algorithm>
#include <cmath>

#include "frame/geometry.hpp"
#include "internal/facets.hpp"

namespace laige {

HeightModel::HeightModel(const Projection& turned) : projection(turned) {
    const Projection source = turned.at_turn(0);
    for (int axis = 0; axis < 2; ++axis) {
        const double ray = source.ray()[axis];
        const double steps_per_tile = ray == 0 ? 0 : 1 / ray;
        drop_per_pixel[0][axis] = source.to_ground({1, 0})[axis] * steps_per_tile;
        drop_per_pixel[1][axis] = source.to_ground({0, 1})[axis] * steps_per_tile;
        drop_per_tile[axis] = -std::abs(steps_per_tile) / 2;
        drop_of_unseen[axis] = ray == 0 ? -depth_range : 0;

        const glm::dvec2 along = axis == 0 ? source.axis_x() : source.axis_y();
        const double slope = along.x == 0 ? 0 : along.y / along.x;
        fold_per_pixel = {std::min(fold_per_pixel.x, slope), std::max(fold_per_pixel.y, slope)};
    }
    if (fold_per_pixel.x * fold_per_pixel.y < 0)
        return_per_tile =
            (1.0 - glm::dvec2(fold_per_pixel.y, fold_per_pixel.x) / fold_per_pixel) * source.axis_y().y / source.step();
}

Surface HeightModel::surface_at(const Instance& instance, const FrameView& frame, glm::dvec2 offset) const {
    const double z = instance.z;
    const auto wall = [&](glm::dvec2 axis, bool along_x) {
        return Surface{z - (offset.y - offset.x * axis.y / axis.x) / projection.step(),
                       is_on_left(along_x, projection.turn()) ? Face::left : Face::right};
    };
    const auto on_plane = [&](glm::ivec2 gradient) {
        if (gradient == glm::ivec2(0)) return z;
        const Facet plane{gradient};
        return z + plane.rise_at(projection.to_ground(offset)) / plane.share_seen(projection.ray());
    };
    switch (instance.shape()) {
        case Shape::card: {
            const glm::dvec2 planes = (fold_per_pixel * offset.x - offset.y) / projection.step();
            glm::dvec2 sides = planes;
            for (const int side : {0, 1}) {
                const double run = (frame.stance.stops[side] - 1.0) / Stance::stops_per_tile;
                if (run >= 0) sides[side] = std::min(planes[side], planes[1 - side] + run * return_per_tile[side]);
            }
            return {std::max({z + sides.x, z + sides.y, on_plane(frame.stance.gradient)})};
        }
        case Shape::flat:
            return {on_plane(frame.stance.gradient)};
        case Shape::top:
            return {on_plane(instance.tilt().rise)};
        case Shape::block: {
            const glm::dvec2 drop = drops(offset, {1, 1});
            return {z - std::max({0.0, drop.x, drop.y}), drop.y > drop.x ? Face::left : Face::right};
        }
        case Shape::building: {
            // A footprint scales with its picture, and a mirror swaps its sides.
            const glm::dvec3 size =
                frame.footprint * glm::abs(glm::vec3(instance.scale_x, instance.scale_x, instance.scale_y));
            const bool swapped = instance.scale_x < 0 && !projection.is_top_down();
            const glm::dvec2 drop = drops(offset, swapped ? glm::dvec2(size.y, size.x) : glm::dvec2(size));
            return {z + std::clamp(-std::max(drop.x, drop.y), 0.0, size.z)};
        }
        case Shape::left_wall:
            return wall(projection.axis_x(), true);
        case Shape::right_wall:
            return wall(projection.axis_y(), false);
        default:
            return {z};
    }
}

}  // namespace laige
