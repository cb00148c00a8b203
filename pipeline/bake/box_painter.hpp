#pragma once

#include <span>

#include "bake/height_casting.hpp"
#include "bake/picture.hpp"

namespace laige {

/// Premultiplied. Without walls of its own, a box has its top's texture on them, shaded as a ground tile's is.
struct BoxTextures {
    const Image& top;
    const Image* left = nullptr;
    const Image* right = nullptr;
};

struct PaintedBoxes {
    Image image;
    Raster<float> heights;
    Raster<std::uint8_t> clearances;  ///< Up to `full_clearance`.
    glm::dvec2 pivot{};
};

/// Draws boxes at a turn. They count from the pivot, and the textures from a point `origin` tiles before it.
PaintedBoxes paint_boxes(std::span<const SolidBox> boxes, glm::dvec2 origin, const BoxTextures& textures,
                         const Projection& projection, Filter filter);

}  // namespace laige
