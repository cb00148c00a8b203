#pragma once

#include <cstdint>
#include <vector>

#include "frame/mesh_builder.hpp"

namespace laige {

/// By y and then x, each in a direction of 1 or -1.
void sort_by_rows(std::span<glm::ivec2> squares, glm::ivec2 direction);

/// Finds the squares of one tilemap that may show in a box of pixels from the world's origin, without decoding them.
class SquareFinder {
public:
    /// A square is 2^`shift` cells wide.
    SquareFinder(SceneState& world, const Projection& projection, const TileArt& art, std::uint32_t tilemap, int shift);

    /// Lists them by ascending y, then x.
    void find(const PixelBox& view, std::vector<glm::ivec2>& squares) const;

    /// Whether a square may show, given the box round all that it draws. It is stricter than that box, at the corners.
    bool may_show(const PixelBox& box, const PixelBox& view) const;

    /// For squares that are chunks: holds all that one can draw, by its own range of heights.
    PixelBox box_of(const Chunk& chunk) const;

    /// For squares that are chunks: whether one has tiles, and they may show.
    bool chunk_may_show(glm::ivec2 at, const PixelBox& view) const;

private:
    /// Of the square at the origin, if its tiles stand at those heights.
    PixelBox box_at(Interval heights) const;
    /// Where the first corner of a square must be, at height 0, for any of it to show.
    PixelBox corners_in(const PixelBox& view) const;
    void find_by_chunks(const PixelBox& corners, std::vector<glm::ivec2>& squares) const;
    Interval rows_in(const PixelBox& corners) const;
    Interval columns_in(const PixelBox& corners, int row) const;

    SceneState& world_;
    const Projection& projection_;
    const PixelBox& reach_;
    std::uint32_t tilemap_;
    const Tilemap& map_;
    int shift_;
    int highest_rise_;
};

}  // namespace laige
