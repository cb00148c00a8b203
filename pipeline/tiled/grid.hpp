#pragma once

#include <glm/mat2x2.hpp>

#include "laige/projection.hpp"
#include "tiled/map.hpp"

namespace laige::tiled {

/// Converts a map's cells and positions to laige's.
class MapGrid {
public:
    explicit MapGrid(const Map& map);

    /// It draws the map as Tiled does.
    const Projection& projection() const { return projection_; }

    glm::ivec2 cell(glm::ivec2 stored) const;

    /// The projection's pixel for one of Tiled's picture, which starts at the top-left of the map's box.
    glm::dvec2 from_picture(glm::dvec2 pixel) const { return pixel - origin_; }

    /// From the units of objects to pixels.
    glm::dmat2 object_axes() const;

    /// An object's position in the world.
    glm::dvec2 object_position(glm::dvec2 stored) const;

private:
    const Map& map_;
    Projection projection_;
    glm::dvec2 origin_{};
};

}  // namespace laige::tiled
