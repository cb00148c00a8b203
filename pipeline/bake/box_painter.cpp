#include "bake/box_painter.hpp"

#include <glm/common.hpp>
#include <glm/vec4.hpp>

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

}  // namespace

PaintedBoxes paint_boxes(std::span<const SolidBox> boxes, glm::dvec2 origin, const BoxTextures& textures,
                         const Projection& projection, Filter filter) {
    PixelGrid grid = grid_round(boxes, projection);
    // A clear pixel all round, for the linear filter to fade into.
    grid = {grid.corner - 1.0, grid.size + 2};
    PaintedBoxes painted{{grid.size, transparent}, {grid.size, no_height}, -grid.corner};
    const std::array faces{FaceTexture(0, textures, projection), FaceTexture(1, textures, projection),
                           FaceTexture(BoxHit::top, textures, projection)};
    for (const SolidBox& box : boxes) {
        cast_box(box, grid, projection, [&](const BoxHit& hit) {
            const auto height = static_cast<float>(hit.point.z);
            if (height < painted.heights[hit.pixel]) return;
            const glm::dvec3 point = hit.point + glm::dvec3(origin, 0);
            const FaceTexture& texture = faces[hit.axis];
            const Colour colour =
                filter == Filter::linear ? filtered(texture, point, hit.axis, projection) : texture.at(point);
            if (colour.a == 0) return;
            painted.image[hit.pixel] = colour;
            painted.heights[hit.pixel] = height;
        });
    }
    return painted;
}

}  // namespace laige
