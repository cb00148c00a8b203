#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <span>

#include "laige/image.hpp"
#include "laige/pack_records.hpp"

// The height at which each pixel's view ray meets a shape. Pixels count from the pivot, and heights from the same.
namespace laige {

/// Of a pixel whose ray meets nothing.
inline constexpr float no_height = std::numeric_limits<float>::quiet_NaN();

/// A rectangle of pixels, and the top-left corner of its first.
struct PixelGrid {
    glm::dvec2 corner;
    glm::ivec2 size;
};

struct BoxHit {
    static constexpr int top = 2;

    glm::ivec2 pixel;
    glm::dvec3 point;
    int axis;  ///< The one across the face that is met.
};

/// The smallest of whole pixels that holds the boxes.
PixelGrid grid_round(std::span<const SolidBox> boxes, const Projection& projection);

/// Calls `visit` for each of the grid's pixels whose ray meets the box.
void cast_box(const SolidBox& box, const PixelGrid& grid, const Projection& projection,
              const std::function<void(const BoxHit&)>& visit);

Raster<float> heights_of_boxes(std::span<const SolidBox> boxes, const PixelGrid& grid, const Projection& projection);

/// Of a cell whose centre is the pivot, with walls that go on downwards.
Raster<float> heights_of_ramp(Slope slope, const PixelGrid& grid, const Projection& projection);

/// Gives each pixel without a height that of the nearest which has one, or 0 if none has.
void fill_from_nearest(Raster<float>& heights);

}  // namespace laige
