#include "bake/box_painter.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "internal/seams.hpp"
#include "internal/walls.hpp"

namespace laige {
namespace {

/// One face's texture, as it lies in the world.
class FaceTexture {
public:
    FaceTexture(int axis, const BoxTextures& textures, const Projection& projection)
        : image_(&textures.top), axis_(axis) {
        if (axis == BoxHit::top) return;
        const bool on_left = is_on_left(axis == 1, projection.turn());
        direction_ = rightward(axis == 1 ? projection.axis_x() : projection.axis_y());
        if (const Image* own = on_left ? textures.left : textures.right) {
            image_ = own;
        } else {
            shade_ = wall_shade(on_left);
        }
    }

    Colour at(glm::dvec3 point) const {
        const glm::dvec2 place =
            axis_ == BoxHit::top ? glm::dvec2(point) : glm::dvec2(direction_ * point[1 - axis_], -point.z);
        return (*image_)[glm::min(glm::ivec2(glm::fract(place) * glm::dvec2(image_->size)), image_->size - 1)] * shade_;
    }

private:
    const Image* image_;
    int axis_;
    int direction_ = 1;
    Colour shade_;
};

/// The mean of four samples within the pixel, on the plane of the face that it shows.
Colour filtered(const FaceTexture& texture, glm::dvec3 point, int axis, const Projection& projection) {
    const glm::dvec3 ray(projection.ray(), 1);
    glm::ivec4 sum(2);
    for (int index = 0; index < 4; ++index) {
        const glm::dvec3 aside(projection.to_ground(glm::dvec2(index & 1, index >> 1) / 2.0 - 0.25), 0);
        const Colour sample = texture.at(point + aside - ray * (aside[axis] / ray[axis]));
        sum += glm::ivec4(sample.r, sample.g, sample.b, sample.a);
    }
    const glm::u8vec4 mean = sum / 4;
    return {mean.r, mean.g, mean.b, mean.a};
}

/// Where tiles are not whole pixels apart, the stairs of their outlines do not fit together.
bool needs_laps(const Projection& projection) {
    return !has_whole_axes(projection) || projection.step() != std::floor(projection.step());
}

/// The shape's far sides and its bottom then go on for one pixel, over its neighbours.
std::vector<SolidBox> lapped(std::span<const SolidBox> boxes, const Projection& projection) {
    std::vector<SolidBox> grown(boxes.begin(), boxes.end());
    if (!needs_laps(projection)) return grown;
    SolidBox bounds = boxes.front();
    for (const SolidBox& box : boxes) bounds = {glm::min(bounds.low, box.low), glm::max(bounds.high, box.high)};
    const glm::vec3 lap(glm::dvec2(projection.nearer()) / projection.tile_size().y, 1 / projection.step());
    for (SolidBox& box : grown) {
        for (int axis = 0; axis < 3; ++axis) {
            if (lap[axis] > 0 && box.low[axis] == bounds.low[axis]) box.low[axis] -= lap[axis];
            if (lap[axis] < 0 && box.high[axis] == bounds.high[axis]) box.high[axis] -= lap[axis];
        }
    }
    return grown;
}

/// A texel has one height, and its neighbour's may be up to a pixel off. So with laps, a wall stays above the top that
/// the box stands on, and beside its near corner it gives way to the next tile's.
float height_of(const BoxHit& hit, const SolidBox& box, const Projection& projection) {
    if (hit.axis == BoxHit::top || !needs_laps(projection)) return static_cast<float>(hit.point.z);
    const int along = 1 - hit.axis;
    const double corner = projection.nearer()[along] > 0 ? box.high[along] : box.low[along];
    const double from_corner = (hit.point[along] - corner) * (along == 0 ? projection.axis_x() : projection.axis_y()).x;
    const double pixel = 1 / projection.step();
    return static_cast<float>(
        std::max(hit.point.z - (std::abs(from_corner) < 1 ? pixel / 2 : 0), box.low.z + pixel / 4));
}

/// The same for all hits on one plane, and never 0.
int plane_of(const BoxHit& hit) {
    return 4 * static_cast<int>(std::lround(hit.point[hit.axis] * 1024)) + hit.axis + 1;
}

Raster<std::uint8_t> clearances_of(const Raster<int>& planes) {
    // By the texels that lie between one and the nearest of another plane.
    constexpr std::array<std::uint8_t, 5> clearance_at{0, 1, 2, 2, full_clearance};
    Raster<std::uint8_t> gaps(planes.size, clearance_at.size() - 1);
    const auto learn = [&](glm::ivec2 at, glm::ivec2 from) {
        if (planes.contains(from))
            gaps[at] =
                static_cast<std::uint8_t>(planes[from] == planes[at] ? std::min<int>(gaps[at], gaps[from] + 1) : 0);
    };
    for (const int sweep : {1, -1}) {
        for (glm::ivec2 step{}; step.y < planes.size.y; ++step.y) {
            for (step.x = 0; step.x < planes.size.x; ++step.x) {
                const glm::ivec2 at = (1 - sweep) / 2 * (planes.size - 1) + step * sweep;
                for (const glm::ivec2 back : {glm::ivec2(1, 0), {1, 1}, {0, 1}, {-1, 1}}) {
                    learn(at, at - back * sweep);
                    learn(at, at + back * sweep);
                }
            }
        }
    }
    for (std::uint8_t& gap : gaps.pixels) gap = clearance_at[gap];
    return gaps;
}

}  // namespace

PaintedBoxes paint_boxes(std::span<const SolidBox> boxes, glm::dvec2 origin, const BoxTextures& textures,
                         const Projection& projection, Filter filter) {
    const std::vector<SolidBox> drawn = lapped(boxes, projection);
    PixelGrid grid = grid_round(drawn, projection);
    // A clear pixel all round, which makes the outline an edge.
    grid = {grid.corner - 1.0, grid.size + 2};
    PaintedBoxes painted{{grid.size, transparent}, {grid.size, no_height}, {}, -grid.corner};
    Raster<int> planes(grid.size, 0);
    const std::array faces{FaceTexture(0, textures, projection), FaceTexture(1, textures, projection),
                           FaceTexture(BoxHit::top, textures, projection)};
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        cast_box(drawn[index], grid, projection, [&](const BoxHit& hit) {
            const float height = height_of(hit, boxes[index], projection);
            if (height < painted.heights[hit.pixel]) return;
            const glm::dvec3 point = hit.point + glm::dvec3(origin, 0);
            const FaceTexture& texture = faces[hit.axis];
            const Colour colour =
                filter == Filter::linear ? filtered(texture, point, hit.axis, projection) : texture.at(point);
            if (colour.a != 0 || planes[hit.pixel] == 0) planes[hit.pixel] = plane_of(hit);
            if (colour.a == 0) return;
            painted.image[hit.pixel] = colour;
            painted.heights[hit.pixel] = height;
        });
    }
    painted.clearances = clearances_of(planes);
    return painted;
}

}  // namespace laige
