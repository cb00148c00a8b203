#include <climits>

#include <glm/common.hpp>

#include "world/world_state.hpp"

namespace laige {
namespace {

std::optional<Between<glm::ivec2>> extent_of(Terrain& terrain, std::uint32_t tilemap) {
    using Box = Between<glm::ivec2>;
    const auto grow = [](Box& box, glm::ivec2 at) { box = {glm::min(box.low, at), glm::max(box.high, at)}; };
    const auto has_tiles = [&](const Chunk& chunk) { return chunk.tilemap == tilemap && chunk.summary.filled > 0; };
    Box chunks{glm::ivec2(INT_MAX), glm::ivec2(INT_MIN)};
    Box cells = chunks;
    for (const Chunk& chunk : terrain.chunks().all()) {
        if (has_tiles(chunk)) grow(chunks, chunk.at);
    }
    const int side = 1 << terrain.chunk_shift();
    for (const Chunk& chunk : terrain.chunks().all()) {
        const glm::ivec2 at = chunk.at;
        const bool inner = at.x > chunks.low.x && at.x < chunks.high.x && at.y > chunks.low.y && at.y < chunks.high.y;
        if (inner || !has_tiles(chunk)) continue;
        if (chunk.summary.filled == side * side) {
            grow(cells, at * side);
            grow(cells, at * side + (side - 1));
            continue;
        }
        const LiveCell* cell = terrain.chunks().load(*terrain.chunks().find(tilemap, at));
        if (!cell) return std::nullopt;
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x, ++cell) {
                if (cell->tile() != 0) grow(cells, at * side + glm::ivec2(x, y));
            }
        }
    }
    return cells.low.x <= cells.high.x ? std::optional(cells) : std::nullopt;
}

}  // namespace

Result<std::optional<Between<glm::ivec2>>> World::extent(TilemapId tilemap) {
    if (!state_->has(tilemap)) return state_->refuse(tilemap);
    return state_->unless_failed(extent_of(state_->terrain, index_of(tilemap)));
}

}  // namespace laige
