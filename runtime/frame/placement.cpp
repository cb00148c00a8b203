#include "frame/placement.hpp"

#include <algorithm>
#include <cmath>

namespace laige {
namespace {

Placement place_picture(const Projection& projection, const Instance& instance, const FrameRecord& frame) {
    Placement placement;
    placement.corner = glm::dvec2(frame.trim_x, frame.trim_y) - glm::dvec2(frame.pivot_x, frame.pivot_y);
    placement.size = {frame.width, frame.height};
    if (instance.rotation != 0) {
        placement.across = {std::cos(instance.rotation), std::sin(instance.rotation)};
        placement.down = {-placement.across.y, placement.across.x};
    }
    placement.across *= instance.scale_x;
    placement.down *= instance.scale_y;
    if (instance.shape() == Shape::flat) {
        const double texels = flat_texels_per_tile(projection);
        placement.across = projection.to_pixels({placement.across / texels, 0});
        placement.down = projection.to_pixels({placement.down / texels, 0});
    }
    return placement;
}

Placement place_face(const Projection& projection, const Instance& instance, const FrameRecord& frame) {
    Placement placement;
    placement.size = {frame.width, frame.height};
    if (instance.shape() == Shape::top) {
        placement.across = projection.axis_x() * (instance.scale_x / placement.size.x);
        placement.down = projection.axis_y() * (instance.scale_y / placement.size.y);
        return placement;
    }
    const glm::dvec2 axis = instance.shape() == Shape::left_wall ? projection.axis_x() : projection.axis_y();
    placement.across = axis * (rightward(axis) / placement.size.x);
    placement.down = {0, projection.step() / placement.size.y};
    placement.size.y *= instance.scale_y;
    return placement;
}

/// How many pixels nearer a card is at `beside` pixels from its pivot: its sides follow the ground axes for one tile.
double fold(const Projection& projection, double beside) {
    const auto along = [&](glm::dvec2 axis) {
        return axis.x == 0 ? 0 : std::clamp(beside / axis.x, 0.0, 1.0) * axis.y;
    };
    return std::max(along(projection.axis_x()), along(projection.axis_y()));
}

/// A block is a box under its cell: a ray that passes the cell's edge at the top meets a wall further down.
Surface block_surface(const Projection& projection, double top, glm::dvec2 offset) {
    const glm::dvec2 ground = projection.to_ground(offset);
    const glm::dvec2 ray = projection.ray();
    const auto drop = [](double at, double slope) {
        return slope == 0 ? -max_height : (at - std::copysign(0.5, slope)) / slope;
    };
    const double right = drop(ground.x, ray.x);
    const double left = drop(ground.y, ray.y);
    return {top - std::max({0.0, left, right}), left > right ? Face::left : Face::right};
}

}  // namespace

glm::dvec2 Placement::texel_at(glm::dvec2 pixel) const {
    const glm::dvec2 offset = pixel - origin;
    const glm::dvec2 solved(offset.x * down.y - down.x * offset.y, across.x * offset.y - offset.x * across.y);
    return solved / (across.x * down.y - down.x * across.y) - corner;
}

double flat_texels_per_tile(const Projection& projection) {
    return std::hypot(projection.axis_x().x, projection.axis_y().x);
}

Placement place(const Projection& projection, const Instance& instance, const FrameRecord& frame) {
    Placement placement = instance.shape() < Shape::top ? place_picture(projection, instance, frame)
                                                        : place_face(projection, instance, frame);
    placement.origin = projection.to_pixels({instance.x, instance.y, instance.z});
    return placement;
}

Surface surface_at(const Projection& projection, const Instance& instance, glm::dvec2 offset) {
    const auto wall = [&](glm::dvec2 axis, Face face) {
        return Surface{instance.z - (offset.y - offset.x * axis.y / axis.x) / projection.step(), face};
    };
    switch (instance.shape()) {
        case Shape::card:
            return {instance.z + std::max(0.0, fold(projection, offset.x) - offset.y) / projection.step()};
        case Shape::block:
            return block_surface(projection, instance.z, offset);
        case Shape::left_wall:
            return wall(projection.axis_x(), Face::left);
        case Shape::right_wall:
            return wall(projection.axis_y(), Face::right);
        default:
            return {instance.z};
    }
}

}  // namespace laige
