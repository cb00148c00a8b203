#include "world/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace laige {
namespace {

void include_chunk(Tilemap& tilemap, glm::ivec2 at, const ChunkSummary& summary) {
    tilemap.chunk_columns.include(at.x);
    tilemap.chunk_rows.include(at.y);
    if (summary.filled > 0) tilemap.heights.include({summary.lowest, summary.highest});
}

/// Adds a cell to the counts of its chunk and tilemap, or with `change` -1 takes it out.
void count(Tilemap& tilemap, ChunkSummary& summary, const TableCell& cell, int change) {
    if (cell.tile == 0) return;
    const int raised = cell.height != 0 ? change : 0;
    summary.filled = static_cast<std::uint16_t>(summary.filled + change);
    summary.raised = static_cast<std::uint16_t>(summary.raised + raised);
    summary.lowest = std::min(summary.lowest, cell.height);
    summary.highest = std::max(summary.highest, cell.height);
    tilemap.filled += change;
    tilemap.raised += raised;
}

bool leaves_empty(const CellEdit& edit) {
    return edit.tile.value_or(no_tile) == no_tile && edit.height.value_or(0) == 0 &&
           edit.tint.value_or(Colour{}) == Colour{};
}

}  // namespace

Terrain::Terrain(const Pack& pack, const SceneRecord& scene, const WorldOptions& options)
    : tables_(pack.tables()), tile_count_(scene.tiles.count), shift_(scene.chunk_shift), chunks_(pack, scene, options) {
    const Projection projection = scene.projection().value();
    for (const TilemapRecord& record : slice(tables_.tilemaps, scene.tilemaps)) {
        if (record.kind == TilemapKind::ground) grounds_.push_back(static_cast<std::uint32_t>(tilemaps_.size()));
        Tilemap& tilemap = tilemaps_.emplace_back();
        tilemap.record = &record;
        tilemap.shown = !record.has(TilemapRecord::hidden);
        tilemap.rule = {projection, scene.depth, record.layer};
        for (const ChunkRecord& chunk : slice(tables_.chunks, record.chunks)) {
            include_chunk(tilemap, {chunk.x, chunk.y}, chunk.summary);
            tilemap.filled += chunk.summary.filled;
            tilemap.raised += chunk.summary.raised;
        }
    }
}

Cell Terrain::cell(std::uint32_t tilemap, glm::ivec2 at) {
    const Tilemap& map = tilemaps_[tilemap];
    Chunk* chunk = chunks_.find(tilemap, at >> shift_);
    const TableCell* found = stored(chunk, at);
    TableCell entry = found ? *found : map.rule.cell(at.x, at.y, 0, 0);
    const Colour tint = chunk && chunk->tints ? std::bit_cast<Colour>(chunk->tints[place_in_chunk(at)]) : Colour{};
    if (map.record->follows()) entry = map.rule.cell(at.x, at.y, entry.tile, ground_height(at));
    return {TileId{entry.tile - 1}, entry.height, tint, entry.key, entry.q};
}

int Terrain::ground_height(glm::ivec2 at) {
    for (const std::uint32_t ground : grounds_) {
        if (const auto height = footing(ground, at)) return *height;
    }
    return 0;
}

int Terrain::surface_under(glm::ivec2 at, float z) {
    // Something placed on a surface by arithmetic may sit a rounding error below it.
    constexpr double tolerance = 1.0 / 256;
    const int step = static_cast<int>(std::floor(clamp_coordinate(z + tolerance)));
    std::optional<int> highest;
    for (const std::uint32_t ground : grounds_) {
        if (const auto height = footing(ground, at); height && *height <= step) highest = std::max(highest, height);
    }
    return highest.value_or(step);
}

Interval Terrain::ground_heights() const {
    Interval heights{0, 0};
    for (const std::uint32_t ground : grounds_) heights.include(tilemaps_[ground].heights);
    return heights;
}

Result<> Terrain::check(const Tilemap& tilemap, const CellEdit& edit) const {
    if (edit.tile && *edit.tile != no_tile && index_of(*edit.tile) >= tile_count_)
        return fail(ErrorCode::invalid, "the scene has no tile with id " + std::to_string(index_of(*edit.tile)));
    if (!edit.height) return {};
    if (*edit.height < -max_height || *edit.height > max_height)
        return fail(ErrorCode::invalid, "height " + std::to_string(*edit.height) + " is outside -2047 to 2047");
    if (tilemap.record->follows()) {
        return fail(ErrorCode::invalid, "tilemap '" + std::string(tables_.text(tilemap.record->name)) +
                                            "' follows the ground; edit the ground's height, or give it `heights`");
    }
    return {};
}

Result<> Terrain::edit(std::uint32_t tilemap, glm::ivec2 at, const CellEdit& edit) {
    Tilemap& map = tilemaps_[tilemap];
    if (auto checked = check(map, edit); !checked) return checked;
    if (leaves_empty(edit) && !chunks_.find(tilemap, at >> shift_)) return {};
    const auto pinned = chunks_.pin(tilemap, at >> shift_, map.rule);
    if (!pinned) return fail(pinned.error());

    Chunk& chunk = **pinned;
    TableCell& cell = chunk.cells[place_in_chunk(at)];
    count(map, chunk.summary, cell, -1);
    cell =
        map.rule.cell(at.x, at.y, edit.tile ? index_of(*edit.tile) + 1 : cell.tile, edit.height.value_or(cell.height));
    count(map, chunk.summary, cell, 1);
    include_chunk(map, chunk.at, chunk.summary);
    edits_.record({tilemap, at});
    if (edit.tint) chunk.tints[place_in_chunk(at)] = std::bit_cast<std::uint32_t>(*edit.tint);
    return {};
}

glm::ivec2 cell_under(float x, float y) {
    return {static_cast<int>(std::floor(clamp_coordinate(x))), static_cast<int>(std::floor(clamp_coordinate(y)))};
}

}  // namespace laige
