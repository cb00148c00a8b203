#include "frame/geometry.hpp"

#include <cmath>

#include "world/sprite_art.hpp"

namespace laige {
namespace {

Placement place_picture(const Projection& projection, const Instance& instance, const FrameView& frame) {
    Placement placement;
    placement.corner = frame.corner;
    placement.size = frame.size;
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

Placement place_face(const Projection& projection, const Instance& instance, const FrameView& frame) {
    Placement placement;
    placement.size = frame.size;
    if (instance.shape() == Shape::top) {
        placement.across = projection.axis_x() * (instance.scale_x / placement.size.x);
        placement.down = projection.axis_y() * (instance.scale_y / placement.size.y);
        return placement;
    }
    const glm::dvec2 axis = instance.shape() == Shape::left_wall ? projection.axis_x() : projection.axis_y();
    placement.across = axis * (rightward(axis) * double{instance.scale_x} / placement.size.x);
    placement.down = {0, projection.step() / placement.size.y};
    placement.size.y *= instance.scale_y;
    return placement;
}

}  // namespace

glm::dvec2 sampled_corner(const DrawList& list) {
    // A view that is on the lattice but for a rounding error counts as on it.
    constexpr double slack = 1e-3;
    return (glm::floor(list.view_origin() * list.camera.zoom * lattice_points + slack) + 0.5) / lattice_points;
}

const Projection& screen_projection() {
    static const Projection pixels = Projection::top_down({1, 1}, 1).value();
    return pixels;
}

PixelBox Placement::box(double margin) const {
    const glm::dvec2 middle = corner + size / 2.0;
    const glm::dvec2 centre = origin + across * middle.x + down * middle.y;
    const glm::dvec2 reach = glm::abs(across) * (size.x / 2 + margin) + glm::abs(down) * (size.y / 2 + margin);
    return {centre - reach, centre + reach};
}

glm::dvec2 Placement::texel_at(glm::dvec2 pixel) const {
    const glm::dvec2 offset = pixel - origin;
    const glm::dvec2 solved(offset.x * down.y - down.x * offset.y, across.x * offset.y - offset.x * across.y);
    return solved / (across.x * down.y - down.x * across.y) - corner;
}

Placement place(const Projection& projection, glm::ivec2 anchor, const Instance& instance, const FrameView& frame) {
    Placement placement = is_face(instance.shape()) ? place_face(projection, instance, frame)
                                                    : place_picture(projection, instance, frame);
    const glm::dvec2 from = instance.has(Instance::absolute) ? anchor : glm::ivec2(0);
    placement.origin = projection.to_pixels({instance.x - from.x, instance.y - from.y, instance.z});
    return placement;
}

}  // namespace laige
