#include "tiled/grid.hpp"

#include <cmath>

namespace laige::tiled {

MapGrid::MapGrid(const Map& map) : map_(map) {
    const bool staggered = map.orientation == Orientation::staggered;
    // Tiled rounds a staggered cell down to even sides.
    const glm::dvec2 size = staggered ? map.cell_size / 2 * 2 : map.cell_size;
    const bool from_above = map.orientation == Orientation::orthogonal;
    projection_ = (from_above ? Projection::top_down : Projection::diamond)(size, size.y / 2).value();
    if (staggered) origin_.x = map.staggers_even ? size.x : size.x / 2;
    if (map.orientation == Orientation::isometric) origin_.x = std::floor(map.rows * size.x / 2);
}

glm::ivec2 MapGrid::cell(glm::ivec2 stored) const {
    if (map_.orientation != Orientation::staggered) return stored;
    const int even = map_.staggers_even ? 1 : 0;
    const int along = map_.staggers_columns ? 1 : 0;
    // In half cells, the top corner of the diamond (x, y) is at (x - y, x + y).
    glm::ivec2 halves = stored;
    halves[along] = 2 * stored[along] + ((stored[1 - along] & 1) ^ even);
    halves.x -= even;
    return glm::ivec2(halves.y + halves.x, halves.y - halves.x) / 2;
}

glm::dmat2 MapGrid::object_axes() const {
    if (map_.orientation != Orientation::isometric) return {1, 0, 0, 1};
    return glm::dmat2(projection_.axis_x(), projection_.axis_y()) / static_cast<double>(map_.cell_size.y);
}

glm::dvec2 MapGrid::object_position(glm::dvec2 stored) const {
    if (map_.orientation == Orientation::isometric) return stored / static_cast<double>(map_.cell_size.y);
    return projection_.to_ground(from_picture(stored));
}

}  // namespace laige::tiled
