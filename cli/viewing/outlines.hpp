#pragma once

#include <vector>

#include "laige/world.hpp"

// The lines that both viewers draw over a frame.
namespace laige::cli {

/// More cells, boxes or labels than this would be unreadable, and slow.
inline constexpr int most_marks = 4000;

/// In pixels from the viewport's top-left corner.
struct Line {
    glm::vec2 from;
    glm::vec2 to;
};

/// A draw list also has the quads of chunks that are only partly in view.
bool is_near_screen(const DrawList& list, glm::dvec3 point);

/// The edges of each cell's top.
std::vector<Line> grid_lines(World& world, const DrawList& list);

/// The edges of each box and footprint. A shape that has only a height map gets the box round its opaque pixels.
std::vector<Line> shape_lines(const Pack& pack, const DrawList& list);

}  // namespace laige::cli
