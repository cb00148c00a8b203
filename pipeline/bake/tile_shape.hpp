#pragma once

#include <optional>

#include "bake/picture.hpp"
#include "laige/projection.hpp"

namespace laige {

/// Divides the picture of a block among its top and its two walls.
class BlockFaces {
public:
    /// `middle` is that of the top, in the artist's picture.
    BlockFaces(const Projection& projection, glm::dvec2 middle) : projection_(projection), middle_(middle) {}

    /// A number for the face that a point is on; none within `margin` pixels of another face.
    std::optional<int> face_at(glm::dvec2 point, double margin) const;

    /// Where the top's front edges cross a column.
    double front_edge(double x) const;
    double back_edge(double x) const { return 2 * middle_.y - front_edge(2 * middle_.x - x); }

private:
    /// 0 for the top, then for each wall the pixels below its upper edge. The greatest is the face that shows.
    glm::dvec3 depths_at(glm::dvec2 point) const;

    Projection projection_;
    glm::dvec2 middle_;
};

/// How a pre-drawn tile meets its neighbours, judged from its pixels.
struct TileShape {
    bool covers_cell = false;  ///< It meets its neighbours: it is a floor, or no part of a cell's top is clear.
    bool hides_cell = false;   ///< All of it is opaque.
    bool tessellates = false;  ///< It is a floor or a block: it covers a top, and its upper outline is that top's.
    std::optional<glm::ivec2>
        top;  ///< For art with walls, or a floor beside its cell: its top's middle from the pivot.
};

TileShape shape_of(const Picture& picture, glm::dvec2 pivot, const Projection& projection);

/// How far a block's top is above the pivot, up to `most` pixels; 0 for other art. Its outline may be drawn by hand,
/// and walls that are about `most` high count as that.
int rough_wall_height(const Picture& picture, glm::dvec2 pivot, const Projection& projection, int most);

}  // namespace laige
