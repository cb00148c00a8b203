#include "frame/heights.hpp"

#include <algorithm>
#include <cmath>

namespace laige {

HeightModel::HeightModel(const Projection& source) : projection(source), deepest_fold(source.axis_y().y) {
    for (int axis = 0; axis < 2; ++axis) {
        const double ray = projection.ray()[axis];
        const double steps_per_tile = ray == 0 ? 0 : 1 / ray;
        drop_per_pixel[0][axis] = projection.to_ground({1, 0})[axis] * steps_per_tile;
        drop_per_pixel[1][axis] = projection.to_ground({0, 1})[axis] * steps_per_tile;
        drop_per_tile[axis] = -std::abs(steps_per_tile) / 2;
        drop_of_unseen[axis] = ray == 0 ? -depth_range : 0;

        const glm::dvec2 along = axis == 0 ? projection.axis_x() : projection.axis_y();
        const double slope = along.x == 0 ? 0 : along.y / along.x;
        fold_per_pixel = {std::min(fold_per_pixel.x, slope), std::max(fold_per_pixel.y, slope)};
    }
}

Surface HeightModel::surface_at(const Instance& instance, const FrameView& frame, glm::dvec2 offset) const {
    const double z = instance.z;
    const auto wall = [&](glm::dvec2 axis, Face face) {
        return Surface{z - (offset.y - offset.x * axis.y / axis.x) / projection.step(), face};
    };
    switch (instance.shape()) {
        case Shape::card: {
            const glm::dvec2 folds = fold_per_pixel * offset.x;
            const double nearer = std::min(std::max(folds.x, folds.y), deepest_fold);
            return {z + std::max(0.0, nearer - offset.y) / projection.step()};
        }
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
            return wall(projection.axis_x(), Face::left);
        case Shape::right_wall:
            return wall(projection.axis_y(), Face::right);
        default:
            return {z};
    }
}

}  // namespace laige
