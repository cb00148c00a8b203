#include "frame/geometry.hpp"

#include <cmath>

#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "world/sprite_art.hpp"

namespace laige {
namespace {

/// A corner of the unit square. The one that a triangle lacks goes to its neighbour.
glm::dvec2 unit_corner(int index, int without) {
    return {(index & 1) ^ (index == without ? 1 : 0), index >> 1};
}

Placement place_picture(const Projection& projection, const Instance& instance, const FrameView& frame) {
    Placement placement;
    placement.corner = frame.corner;
    placement.size = frame.size;
    if (instance.rotation != 0 && instance.shape() != Shape::block) {
        placement.across = {std::cos(instance.rotation), std::sin(instance.rotation)};
        placement.down = {-placement.across.y, placement.across.x};
    }
    placement.across *= instance.scale_x;
    placement.down *= instance.scale_y;
    if (instance.shape() != Shape::flat) return placement;
    const glm::dmat2 to_tiles = glm::dmat2(placement.across, placement.down) / flat_texels_per_tile(projection);
    const glm::dvec2 gradient = frame.stance.gradient;
    placement.across = projection.to_pixels({to_tiles[0], glm::dot(gradient, to_tiles[0])});
    placement.down = projection.to_pixels({to_tiles[1], glm::dot(gradient, to_tiles[1])});
    if (!frame.stance.draped) return placement;
    const glm::dvec2 cell = glm::dvec2(frame.stance.cell) - glm::fract(glm::dvec2(instance.x, instance.y));
    for (int index = 0; glm::dvec2 & texel : placement.corners.emplace())
        texel = glm::inverse(to_tiles) * (cell + unit_corner(index++, frame.stance.without)) - placement.corner;
    return placement;
}

Placement place_face(const Projection& projection, const Instance& instance, const FrameView& frame) {
    const Tilt tilt = instance.tilt();
    const bool is_top = instance.shape() == Shape::top;
    const glm::dvec2 axis = instance.shape() == Shape::left_wall ? projection.axis_x() : projection.axis_y();
    // Both are of the face's two edges: across its texture, and down one repeat of it.
    const glm::dmat2 to_pixels =
        is_top ? glm::dmat2(projection.to_pixels({instance.scale_x, 0, tilt.rise.x}),
                            projection.to_pixels({0, instance.scale_y, tilt.rise.y}))
               : glm::dmat2(axis * (rightward(axis) * double{instance.scale_x}), {0, projection.step()});
    glm::dmat2 to_texels(frame.size.x, 0, 0, frame.size.y);

    Placement placement{
        .across = to_pixels[0] / to_texels[0].x, .down = to_pixels[1] / to_texels[1].y, .size = frame.size};
    if (!is_top) placement.size.y *= instance.scale_y;
    if (instance.rotation == 0) return placement;

    if (tilt.from_picture) {
        const glm::dvec2 half = projection.tile_size() / 2.0;
        to_texels = (is_top ? glm::dmat2(projection.axis_x(), projection.axis_y()) : glm::dmat2(half.x, 0, 0, half.y)) *
                    (inset_share(projection) * (tilt.ragged ? ragged_share : 1));
        const glm::dmat2 mapping = to_pixels * glm::inverse(to_texels);
        placement = {{},
                     mapping[0],
                     mapping[1],
                     glm::dvec2(frame.corner) - glm::dvec2(0, tilt.sink) + to_texels * glm::dvec2(0.5),
                     frame.size};
    }
    for (int index = 0; glm::dvec2 & texel : placement.corners.emplace()) {
        glm::dvec2 along = unit_corner(index++, tilt.without);
        if (!is_top) along.y = along.y * instance.scale_y - along.x * tilt.rise[along.y == 0 ? 0 : 1];
        texel = to_texels * along - placement.corner;
    }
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

bool Placement::holds(glm::dvec2 texel) const {
    if (!corners) return texel.x >= 0 && texel.y >= 0 && texel.x < size.x && texel.y < size.y;
    // A slope that is seen edge on has no texel at any pixel.
    if (!std::isfinite(texel.x + texel.y)) return false;
    // It is on one side of all four edges.
    glm::dvec2 sides{};
    for (int from = 2; const int to : {0, 1, 3, 2}) {
        const double side = glm::determinant(glm::dmat2(outline(to) - outline(from), texel - outline(from)));
        sides = {std::min(sides.x, side), std::max(sides.y, side)};
        from = to;
    }
    return (sides.x == 0) != (sides.y == 0);
}

PixelBox Placement::box(double margin) const {
    if (corners) {
        PixelBox round{pixel_of(outline(0)), pixel_of(outline(0))};
        for (const glm::dvec2 texel : *corners) round = united(round, {pixel_of(texel), pixel_of(texel)});
        return round;
    }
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
