#include "world/terrain.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <string>
#include <utility>

namespace laige {
namespace {

void include_chunk(Tilemap& tilemap, glm::ivec2 at, const ChunkSummary& summary) {
    tilemap.chunk_columns.include(at.x);
    tilemap.chunk_rows.include(at.y);
    if (summary.filled > 0) tilemap.heights.include({summary.lowest, summary.highest});
}

/// Moves a cell's counts, in its chunk and its tilemap, from what it is to what it will be.
void recount(Tilemap& tilemap, ChunkSummary& summary, LiveCell before, LiveCell after) {
    const auto is_filled = [](LiveCell cell) { return cell.tile() != 0 ? 1 : 0; };
    const auto is_raised = [](LiveCell cell) { return cell.tile() != 0 && cell.height() != 0 ? 1 : 0; };
    const int filled = is_filled(after) - is_filled(before);
    const int raised = is_raised(after) - is_raised(before);
    summary.filled = static_cast<std::uint16_t>(summary.filled + filled);
    summary.raised = static_cast<std::uint16_t>(summary.raised + raised);
    tilemap.filled += filled;
    tilemap.raised += raised;
    if (after.tile() == 0) return;
    summary.lowest = std::min(summary.lowest, after.height());
    summary.highest = std::max(summary.highest, after.height());
    tilemap.heights.include(after.height());
}

bool in_domain(glm::ivec2 cell) {
    return std::min(cell.x, cell.y) >= min_cell && std::max(cell.x, cell.y) <= max_cell;
}

bool is_height(int height) {
    return height >= -max_height && height <= max_height;
}

bool leaves_empty(const CellEdit& edit) {
    return edit.tile.value_or(no_tile) == no_tile && edit.height.value_or(0) == 0 &&
           edit.tint.value_or(Colour{}) == Colour{};
}

}  // namespace

Terrain::Terrain(const Pack& pack, const SceneRecord& scene, ChunkBudget budget)
    : pack_(pack), scene_(scene), budget_(budget), shift_(scene.chunk_shift), chunks_(pack, scene, budget) {
    const Projection projection = scene.projection().value();
    for (const TilemapRecord& record : slice(pack.tables().tilemaps, scene.tilemaps)) {
        if (record.kind == TilemapKind::ground) grounds_.push_back(static_cast<std::uint32_t>(tilemaps_.size()));
        Tilemap& tilemap = tilemaps_.emplace_back();
        tilemap.record = &record;
        tilemap.shown = !record.has(TilemapRecord::hidden);
        tilemap.rule = {projection, scene.depth, record.layer};
        for (const ChunkRecord& chunk : slice(pack.tables().chunks, record.chunks)) {
            include_chunk(tilemap, {chunk.x, chunk.y}, chunk.summary);
            tilemap.filled += chunk.summary.filled;
            tilemap.raised += chunk.summary.raised;
        }
        tilemap.baked_heights = tilemap.heights;
    }
    changed_.reserve(chunks_.max_pinned());
}

Cell Terrain::cell(std::uint32_t tilemap, glm::ivec2 at) {
    const Tilemap& map = tilemaps_[tilemap];
    Chunk* chunk = chunks_.find(tilemap, at >> shift_);
    const LiveCell* found = stored(chunk, at);
    TableCell entry =
        found ? TableCell{found->tile(), found->key(), map.rule.projection.row_of_cell(at.x, at.y), found->height()}
              : map.rule.cell(at.x, at.y, 0, 0);
    const Colour tint = chunk && chunk->tints ? std::bit_cast<Colour>(chunk->tints[place_in_chunk(at)]) : Colour{};
    if (map.record->follows())
        entry = map.rule.cell(at.x, at.y, entry.tile, ground_height(at, map.record->height_without_ground));
    return {TileId{entry.tile - 1}, entry.height, tint, entry.key, entry.q};
}

void Terrain::lower_to_surfaces(std::span<const glm::ivec2> cells, std::span<int> steps) {
    constexpr int nothing = INT_MIN;
    static const LiveCell empty{0, 0, 0};
    std::array<int, most_surfaces> highest{};
    highest.fill(nothing);
    for (const std::uint32_t ground : grounds_) {
        if (tilemaps_[ground].drifts) continue;
        // Nothing waits for a cell until all are sent for, so their cache misses overlap.
        std::array<LiveCell, most_surfaces> found;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const LiveCell* cell = stored(chunks_.find(ground, cells[i] >> shift_), cells[i]);
            found[i] = cell ? *cell : empty;
        }
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const bool bears = found[i].tile() != 0 && found[i].height() <= steps[i];
            highest[i] = std::max(highest[i], bears ? found[i].height() : nothing);
        }
    }
    for (std::size_t i = 0; i < cells.size(); ++i) steps[i] = highest[i] == nothing ? steps[i] : highest[i];
}

bool Terrain::ground_is_edited(glm::ivec2 at) {
    return std::ranges::any_of(grounds_, [&](std::uint32_t ground) {
        const Chunk* chunk = chunks_.find(ground, at >> shift_);
        return chunk && chunk->tints;
    });
}

[[gnu::always_inline]] inline void Terrain::note_change(Chunk& chunk, glm::ivec2 at, bool reshaped) {
    const int last = (1 << shift_) - 1;
    const glm::ivec2 within = at & last;
    if (chunk.changes == 0) changed_.push_back(&chunk);
    const auto bit = [](bool set, std::uint8_t value) { return static_cast<int>(set) * value; };
    chunk.changes |= static_cast<std::uint8_t>(
        Chunk::edited | bit(reshaped, Chunk::reshaped) | bit(within.x == 0, Chunk::low_x) |
        bit(within.y == 0, Chunk::low_y) | bit(within.x == last, Chunk::high_x) | bit(within.y == last, Chunk::high_y));
    version_ += reshaped ? 1 : 0;
}

void Terrain::narrow_heights(Chunk& chunk) {
    const ChunkSummary wide = std::exchange(chunk.summary, {});
    for (const LiveCell& cell : std::span(chunk.cells, scene_.chunk_cells()))
        chunk.summary.include(cell.tile(), cell.height());
    Tilemap& map = tilemaps_[chunk.tilemap];
    const bool was_lowest =
        wide.lowest < std::min<int>(chunk.summary.lowest, map.baked_heights.low) && wide.lowest == map.heights.low;
    const bool was_highest =
        wide.highest > std::max<int>(chunk.summary.highest, map.baked_heights.high) && wide.highest == map.heights.high;
    if (!was_lowest && !was_highest) return;
    map.heights = map.baked_heights;
    for (const Chunk* other : chunks_.pinned()) {
        if (other->tilemap == chunk.tilemap) include_chunk(map, other->at, other->summary);
    }
}

Interval Terrain::ground_heights(int otherwise) const {
    Interval heights{otherwise, otherwise};
    for (const std::uint32_t ground : grounds_) heights.include(tilemaps_[ground].heights);
    return heights;
}

Result<> Terrain::check(std::uint32_t tilemap, glm::ivec2 at) const {
    if (tilemap >= tilemaps_.size())
        return fail(ErrorCode::invalid, "the scene has no tilemap with id " + std::to_string(tilemap));
    if (!in_domain(at))
        return fail(ErrorCode::invalid,
                    "cell (" + std::to_string(at.x) + ", " + std::to_string(at.y) + ") is outside -32767 to 32766");
    return {};
}

Result<> Terrain::check(const Tilemap& tilemap, const CellEdit& edit) const {
    if (edit.tile && *edit.tile != no_tile && index_of(*edit.tile) >= scene_.tiles.count)
        return fail(ErrorCode::invalid,
                    "the scene has no tile with id " + std::to_string(index_of(edit.tile.value_or(no_tile))));
    if (!edit.height) return {};
    if (!is_height(*edit.height))
        return fail(ErrorCode::invalid, "height " + std::to_string(*edit.height) + " is outside -2047 to 2047");
    if (tilemap.record->follows()) {
        return fail(ErrorCode::invalid, "tilemap '" + std::string(pack_.tables().text(tilemap.record->name)) +
                                            "' follows the ground; edit the ground's height, or give it `heights`");
    }
    return {};
}

Result<> Terrain::edit_anything(std::uint32_t tilemap, glm::ivec2 at, const CellEdit& edit) {
    if (auto checked = check(tilemap, at); !checked) return checked;
    Tilemap& map = tilemaps_[tilemap];
    if (auto checked = check(map, edit); !checked) return checked;
    Chunk* chunk = chunks_.find(tilemap, at >> shift_);
    if (!chunk && leaves_empty(edit)) return {};
    if (!chunk || !chunk->tints) {
        const auto pinned = chunks_.pin(tilemap, at >> shift_, map.rule);
        if (!pinned) return fail(pinned.error());
        chunk = *pinned;
        include_chunk(map, chunk->at, chunk->summary);
    }
    const std::size_t place = place_in_chunk(at);
    LiveCell& cell = chunk->cells[place];
    bool reshaped = false;
    if (edit.tile || edit.height) {
        const LiveCell after(map.rule.cell(at.x, at.y, edit.tile ? index_of(*edit.tile) + 1 : cell.tile(),
                                           edit.height.value_or(cell.height())));
        reshaped = after.height() != cell.height() || (after.tile() == 0) != (cell.tile() == 0);
        recount(map, chunk->summary, cell, after);
        cell = after;
    }
    if (edit.tint) chunk->tints[place] = std::bit_cast<std::uint32_t>(*edit.tint);
    note_change(*chunk, at, reshaped);
    return {};
}

[[gnu::always_inline]] inline bool Terrain::reshape(Chunk* chunk, glm::ivec2 at, int height) {
    if (!chunk || !chunk->tints || height < chunk->summary.lowest || height > chunk->summary.highest) return false;
    Tilemap& map = tilemaps_[chunk->tilemap];
    LiveCell& cell = chunk->cells[place_in_chunk(at)];
    if (cell.tile() == 0 || map.record->follows()) return false;
    const int raised = static_cast<int>(height != 0) - static_cast<int>(cell.height() != 0);
    chunk->summary.raised = static_cast<std::uint16_t>(chunk->summary.raised + raised);
    map.raised += raised;
    const int key_steps = map.rule.depth == DepthRule::screen_row ? cell.height() - height : 0;
    cell = {cell.tile(), height, cell.key() + static_cast<DepthKey>(16 * key_steps)};
    note_change(*chunk, at, true);
    return true;
}

Result<> Terrain::edit(std::uint32_t tilemap, glm::ivec2 at, const CellEdit& edit) {
    if (edit.height && !edit.tile && !edit.tint && reshape(chunks_.find(tilemap, at >> shift_), at, *edit.height))
        return {};
    return edit_anything(tilemap, at, edit);
}

Result<> Terrain::set_heights(std::uint32_t tilemap, std::span<const HeightEdit> edits) {
    // A group's cells are all sent for before the first is changed, so their cache misses overlap.
    std::array<Chunk*, 32> chunks{};
    while (!edits.empty()) {
        const auto group = edits.first(std::min(edits.size(), chunks.size()));
        edits = edits.subspan(group.size());
        for (std::size_t i = 0; i < group.size(); ++i) {
            const Chunk* chunk = chunks[i] = chunks_.find(tilemap, group[i].at >> shift_);
            if (chunk && chunk->cells) __builtin_prefetch(chunk->cells + place_in_chunk(group[i].at));
        }
        for (std::size_t i = 0; i < group.size(); ++i) {
            if (reshape(chunks[i], group[i].at, group[i].height)) continue;
            if (auto edited = edit_anything(tilemap, group[i].at, {.height = group[i].height}); !edited) return edited;
        }
    }
    return {};
}

}  // namespace laige
