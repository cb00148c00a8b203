#pragma once

#include <span>
#include <vector>

#include "tiled/map.hpp"

namespace laige::tiled {

/// How a tile's picture is drawn: scaled about its middle, in the middle of a box, and then flipped with the box.
struct PicturePlacement {
    glm::dvec2 picture{};
    glm::dvec2 scale{1};
    glm::dvec2 box{};
    Gid flips = 0;
};

/// A tile's collision shapes as `tiled.shapes.` properties, in pixels from the top-left corner of the flipped box.
PropertyList shape_properties(std::span<const MapObject> shapes, const Tileset& tileset,
                              const PicturePlacement& placement);

/// One shape's corners, in the same pixels. A point has none.
std::vector<glm::dvec2> shape_outline(MapObject shape, const Tileset& tileset, const PicturePlacement& placement);

}  // namespace laige::tiled
