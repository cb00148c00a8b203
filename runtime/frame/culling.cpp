#include "frame/culling.hpp"

#include <algorithm>
#include <cmath>

#include "frame/geometry.hpp"

namespace laige {
namespace {

Interval whole_numbers(double low, double high) {
    return {-floor_coordinate(-low), floor_coordinate(high)};
}

/// The x for which `slope * x` lies between `low` and `high`.
Interval solve(double slope, double low, double high) {
    if (slope == 0) return low <= 0 && high >= 0 ? Interval{min_cell, max_cell} : Interval{};
    return slope > 0 ? whole_numbers(low / slope, high / slope) : whole_numbers(high / slope, low / slope);
}

}  // namespace

void sort_by_rows(std::span<glm::ivec2> squares, glm::ivec2 direction) {
    std::ranges::sort(squares, {},
                      [=](glm::ivec2 square) { return square.y * direction.y * 65536 + square.x * direction.x; });
}

SquareFinder::SquareFinder(SceneState& world, const Projection& projection, const TileArt& art, std::uint32_t tilemap,
                           int shift)
    : world_(world),
      projection_(projection),
      reach_(art.reach()),
      tilemap_(tilemap),
      map_(world.terrain.tilemaps()[tilemap]),
      shift_(shift),
      highest_rise_(world.terrain.highest_rise(tilemap)) {}

void SquareFinder::find(const PixelBox& view, std::vector<glm::ivec2>& squares) const {
    squares.clear();
    const PixelBox corners = corners_in(view);
    const Interval rows = rows_in(corners);
    const std::size_t chunks = world_.terrain.chunks().all().size();
    for (int y = rows.low; y <= rows.high; ++y) {
        const Interval columns = columns_in(corners, y);
        if (squares.size() + columns.size() > chunks) {
            // A few chunks may lie very far apart.
            find_by_chunks(corners, squares);
            return;
        }
        for (int x = columns.low; x <= columns.high; ++x) squares.emplace_back(x, y);
    }
}

void SquareFinder::find_by_chunks(const PixelBox& corners, std::vector<glm::ivec2>& squares) const {
    squares.clear();
    const int chunk_shift = world_.scene.chunk_shift;
    // A far mesh may be smaller than a chunk.
    const int parts = 1 << std::max(chunk_shift - shift_, 0);
    for (const Chunk& chunk : world_.terrain.chunks().all()) {
        for (int part = 0; chunk.tilemap == tilemap_ && part < parts * parts; ++part) {
            const glm::ivec2 square =
                (chunk.at * (1 << chunk_shift) >> shift_) + glm::ivec2(part % parts, part / parts);
            if (columns_in(corners, square.y).contains(square.x)) squares.push_back(square);
        }
    }
    sort_by_rows(squares, {1, 1});
    squares.erase(std::ranges::unique(squares).begin(), squares.end());
}

PixelBox SquareFinder::box_at(Interval heights) const {
    if (map_.record->kind == TilemapKind::ground) heights.low = std::min<int>(map_.heights.low, map_.record->base);
    const double lift = map_.record->lift;
    const PixelBox tops =
        box_of_square(projection_, {0, 0}, 1 << shift_, heights.low + lift, heights.high + highest_rise_ + lift);
    const glm::dvec2 half = projection_.tile_size() / 2.0;
    // With a pixel to spare for rounding.
    return {tops.min + half + reach_.min - 1.0, tops.max - half + reach_.max + 1.0};
}

PixelBox SquareFinder::box_of(const Chunk& chunk) const {
    Interval heights{chunk.summary.lowest, chunk.summary.highest};
    if (map_.record->follows()) {
        heights = {map_.record->height_without_ground, map_.record->height_without_ground};
        for (const std::uint32_t ground : world_.terrain.grounds()) {
            const Chunk* beneath = world_.terrain.chunks().find(ground, chunk.at);
            if (beneath && beneath->summary.filled > 0)
                heights.include({beneath->summary.lowest, beneath->summary.highest});
        }
    }
    return moved(box_at(heights), projection_.to_pixels({chunk.at * (1 << shift_), 0}));
}

bool SquareFinder::may_show(const PixelBox& box, const PixelBox& view) const {
    if (!box.overlaps(view)) return false;
    // Each cell draws within one smaller box round its centre, so widen the view by that and look for a centre in it.
    const double spread = (1 << shift_) - 1;
    const glm::dvec2 size = view.max - view.min + box.max - box.min - projection_.tile_size() * spread;
    const glm::dvec2 gap = glm::abs(projection_.to_ground((view.min + view.max - box.min - box.max) / 2.0));
    const glm::dvec2 reach =
        glm::abs(projection_.to_ground({size.x, 0})) + glm::abs(projection_.to_ground({0, size.y})) + spread;
    return 2 * gap.x <= reach.x && 2 * gap.y <= reach.y;
}

bool SquareFinder::chunk_may_show(glm::ivec2 at, const PixelBox& view) const {
    const Chunk* chunk = world_.terrain.chunks().find(tilemap_, at);
    return chunk != nullptr && chunk->summary.filled > 0 && may_show(box_of(*chunk), view);
}

PixelBox SquareFinder::corners_in(const PixelBox& view) const {
    if (map_.filled == 0) return view;
    const PixelBox square = box_at(
        map_.record->follows() ? world_.terrain.ground_heights(map_.record->height_without_ground) : map_.heights);
    return {view.min - square.max, view.max - square.min};
}

Interval SquareFinder::rows_in(const PixelBox& corners) const {
    if (map_.filled == 0) return {};
    const glm::dvec2 size = corners.max - corners.min;
    const double middle = projection_.to_ground(corners.min + size / 2.0).y;
    const double reach =
        (std::abs(projection_.to_ground({size.x, 0}).y) + std::abs(projection_.to_ground({0, size.y}).y)) / 2;
    const int chunk_shift = world_.scene.chunk_shift;
    return solve(1 << shift_, middle - reach, middle + reach)
        .within({map_.chunk_rows.low << chunk_shift >> shift_,
                 (((map_.chunk_rows.high + 1) << chunk_shift) - 1) >> shift_});
}

Interval SquareFinder::columns_in(const PixelBox& corners, int row) const {
    const double side = 1 << shift_;
    const glm::dvec2 stride = projection_.axis_x() * side;
    const PixelBox box = moved(corners, projection_.axis_y() * (-row * side));
    const int chunk_shift = world_.scene.chunk_shift;
    return solve(stride.x, box.min.x, box.max.x)
        .within(solve(stride.y, box.min.y, box.max.y))
        .within({map_.chunk_columns.low << chunk_shift >> shift_,
                 (((map_.chunk_columns.high + 1) << chunk_shift) - 1) >> shift_});
}

}  // namespace laige
