#include "world/terrain.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <string>
#include <utility>

#include "laige/compiler.hpp"
#include "world/branchless.hpp"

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
    tilemap.recount(summary, is_filled(after) - is_filled(before), is_raised(after) - is_raised(before),
                    after.tile() != 0 ? Interval{after.height(), after.height()} : Interval());
}

bool is_height(int height) {
    return height >= -max_height && height <= max_height;
}

bool in_domain(glm::ivec2 cell) {
    return std::min(cell.x, cell.y) >= min_cell && std::max(cell.x, cell.y) <= max_cell;
}

}  // namespace

LAIGE_COLD Terrain::Terrain(const Pack& pack, const SceneRecord& scene, ChunkBudget budget)
    : pack_(pack), scene_(scene), budget_(budget), shift_(scene.chunk_shift), chunks_(pack, scene, budget) {
    const Projection projection = scene.projection().value();
    int rise_of_tiles = 0;
    for (std::size_t stored = 1; const TileRecord& tile : slice(pack.tables().tiles, scene.tiles)) {
        if (!tile.slope.is_level()) {
            tile_slopes_.resize(stored + 1);
            tile_slopes_.back() = tile.slope;
            rise_of_tiles = std::max(rise_of_tiles, tile.slope.highest());
        }
        ++stored;
    }
    for (const TilemapRecord& record : slice(pack.tables().tilemaps, scene.tilemaps)) {
        if (record.kind == TilemapKind::ground) grounds_.push_back(static_cast<std::uint32_t>(tilemaps_.size()));
        Tilemap& tilemap = tilemaps_.emplace_back();
        tilemap.record = &record;
        tilemap.tint = record.tint;
        tilemap.highest_rise =
            std::max<int>(record.highest_rise, record.kind == TilemapKind::ground ? rise_of_tiles : 0);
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
    const Slope slope = highest_rise(tilemap) > 0 ? surface(tilemap, at).slope : Slope();
    return {TileId{entry.tile - 1}, entry.height, tint, entry.key, entry.q, slope};
}

Slope Terrain::stored_slope(std::uint32_t tilemap, glm::ivec2 at) {
    Chunk* chunk = chunks_.find(tilemap, at >> shift_);
    return stored(chunk, at) ? ChunkStore::slope_at(*chunk, place_in_chunk(at)) : Slope();
}

int Terrain::highest_rise() const {
    int highest = 0;
    for (const std::uint32_t ground : grounds_) highest = std::max(highest, tilemaps_[ground].highest_rise);
    return highest;
}

int Terrain::highest_rise(std::uint32_t tilemap) const {
    const Tilemap& map = tilemaps_[tilemap];
    return map.record->follows() && map.record->kind != TilemapKind::water ? highest_rise() : map.highest_rise;
}

CellSurface Terrain::surface(std::uint32_t tilemap, glm::ivec2 at) {
    const TilemapRecord& record = *tilemaps_[tilemap].record;
    if (record.follows()) {
        const CellSurface ground = ground_under(at, record.height_without_ground);
        return record.kind == TilemapKind::water ? CellSurface{ground.height} : ground;
    }
    Chunk* chunk = chunks_.find(tilemap, at >> shift_);
    const LiveCell* cell = stored(chunk, at);
    return cell ? CellSurface{cell->height(), slope_in(*chunk, place_in_chunk(at))} : CellSurface();
}

CellSurface Terrain::ground_under(glm::ivec2 at, int otherwise) {
    const int height = ground_height(at, otherwise);
    // Of several at that height, a sloped one stands above a level one.
    CellSurface under{height};
    for (const std::uint32_t ground : grounds_) {
        if (tilemaps_[ground].highest_rise == 0 || tilemaps_[ground].drifts) continue;
        const CellSurface top = top_surface(ground, at);
        if (top.height == height && !top.slope.is_level()) under = top;
    }
    return under;
}

LiveCell Terrain::drawn_cell(std::uint32_t tilemap, glm::ivec2 at) {
    const TilemapRecord& record = *tilemaps_[tilemap].record;
    const LiveCell* found = stored(chunks_.find(tilemap, at >> shift_), at);
    const LiveCell cell = found ? *found : LiveCell(0, 0, 0);
    return record.follows() ? LiveCell(cell.tile(), ground_height(at, record.height_without_ground), 0) : cell;
}

LAIGE_ALWAYS_INLINE inline Chunk* Terrain::find_ahead(std::uint32_t tilemap, glm::ivec2 at) {
    Chunk* chunk = chunks_.find(tilemap, at >> shift_);
    if (chunk && chunk->cells) LAIGE_PREFETCH(chunk->cells + place_in_chunk(at));
    return chunk;
}

void Terrain::lower_to_surfaces(std::span<const glm::ivec2> cells, std::span<int> steps) {
    constexpr int nothing = INT_MIN;
    std::array<int, most_surfaces> highest{};
    highest.fill(nothing);
    for (const std::uint32_t ground : grounds_) {
        if (tilemaps_[ground].drifts) continue;
        std::array<Chunk*, most_surfaces> chunks;
        for (std::size_t i = 0; i < cells.size(); ++i) chunks[i] = find_ahead(ground, cells[i]);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const LiveCell* cell = stored(chunks[i], cells[i]);
            if (!cell || cell->tile() == 0) continue;
            const auto bearing = static_cast<int>(choose(mask_of(cell->height() <= steps[i]), cell->height(), nothing));
            highest[i] = std::max(highest[i], bearing);
        }
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
        steps[i] = static_cast<int>(choose(mask_of(highest[i] == nothing), steps[i], highest[i]));
    }
}

bool Terrain::ground_may_have_changed(glm::ivec2 at, std::uint64_t since) {
    return since < std::max(reset_version_, release_version_) || std::ranges::any_of(
                                                                     grounds_,
                                                                     [&](std::uint32_t ground) {
                                                                         const Chunk* chunk =
                                                                             chunks_.find(ground, at >> shift_);
                                                                         return chunk && chunk->tints;
                                                                     });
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
    return {heights.low, heights.high + highest_rise()};
}

Result<> Terrain::check(glm::ivec2 at) {
    if (in_domain(at)) return {};
    return fail(ErrorCode::invalid,
                "cell (" + std::to_string(at.x) + ", " + std::to_string(at.y) + ") is outside -32767 to 32766");
}

Result<> Terrain::check_height(const Tilemap& tilemap, int height) const {
    if (!is_height(height))
        return fail(ErrorCode::invalid, "height " + std::to_string(height) + " is outside -2047 to 2047");
    if (tilemap.record->follows()) {
        return fail(ErrorCode::invalid, "tilemap '" + std::string(pack_.tables().text(tilemap.record->name)) +
                                            "' follows the ground; edit the ground's height, or give it `heights`");
    }
    return {};
}

Result<> Terrain::check_slope(std::uint32_t tilemap, Slope slope) const {
    if (!slope.is_valid()) return fail(ErrorCode::invalid, "a slope's rises must be from 0 to 9");
    if (const char* fault = fault_of_slopes(scene_.depth, tilemaps_[tilemap].record->kind))
        return fail(ErrorCode::invalid, fault);
    return check_height(tilemaps_[tilemap], 0);
}

bool Terrain::set_slope(Chunk& chunk, std::size_t place, Slope slope) {
    int& highest = tilemaps_[chunk.tilemap].highest_rise;
    highest = std::max(highest, slope.highest());
    return chunks_.set_slope(chunk, place, slope);
}

bool Terrain::make_room(const std::function<bool()>& has_room) {
    for (std::size_t count = 1; !has_room(); count *= 2) {
        if (chunks_.release_unchanged(count)) {
            release_version_ = ++version_;
            continue;
        }
        // Any that are left were undone since the last frame. Taking their changes here means that all meshes are made
        // again.
        if (std::ranges::none_of(changed_, [this](Chunk* chunk) { return chunks_.is_unchanged(*chunk); })) return false;
        take_changes([](const Chunk& /*chunk*/) {});
        note_reset();
    }
    return true;
}

Result<Chunk*> Terrain::pin(std::uint32_t tilemap, glm::ivec2 chunk) {
    return chunks_.pin(tilemap, chunk).map([&](Chunk* pinned) {
        include_chunk(tilemaps_[tilemap], pinned->at, pinned->summary);
        return pinned;
    });
}

LAIGE_ALWAYS_INLINE inline void Terrain::edit_pinned(Chunk& chunk, glm::ivec2 at, const CellEdit& edit) {
    const std::size_t place = place_in_chunk(at);
    bool changed = false;
    bool reshaped = false;
    if (edit.tile || edit.height) {
        Tilemap& map = tilemaps_[chunk.tilemap];
        const LiveCell before = chunk.cells[place];
        const int height = edit.height.value_or(before.height());
        const LiveCell after(edit.tile ? index_of(*edit.tile) + 1 : before.tile(), height, key_at(map, before, height));
        changed = after != before;
        reshaped = height != before.height() || (after.tile() == 0) != (before.tile() == 0) ||
                   slope_of_tile(after.tile()) != slope_of_tile(before.tile());
        if (reshaped) recount(map, chunk.summary, before, after);
        chunk.cells[place] = after;
    }
    if (edit.slope && set_slope(chunk, place, *edit.slope)) changed = reshaped = true;
    if (edit.tint) {
        const auto tint = std::bit_cast<std::uint32_t>(*edit.tint);
        changed = std::exchange(chunk.tints[place], tint) != tint || changed;
    }
    if (changed) note_change(chunk, at, at, reshaped);
}

LAIGE_NOINLINE Result<> Terrain::pin_and_edit(std::uint32_t tilemap, glm::ivec2 at, const CellEdit& edit) {
    Chunk* chunk = chunks_.find(tilemap, at >> shift_);
    const LiveCell* found = stored(chunk, at);
    if (chunk && !found) return chunks_.take_failure();
    const LiveCell cell = found ? *found : LiveCell(0, 0, 0);
    const TileId tile{cell.tile() - 1};
    if (edit.tile.value_or(tile) == tile && edit.height.value_or(cell.height()) == cell.height() &&
        edit.tint.value_or(Colour{}) == Colour{} && (!edit.slope || *edit.slope == stored_slope(tilemap, at)))
        return {};
    const std::size_t created = chunk ? 0 : 1;
    if (!make_room([this, created] { return chunks_.has_room(1, created); })) return chunks_.over_budget(created);
    return pin(tilemap, at >> shift_).map([&](Chunk* pinned) { edit_pinned(*pinned, at, edit); });
}

Result<> Terrain::edit_anything(std::uint32_t tilemap, glm::ivec2 at, const CellEdit& edit) {
    if (!in_domain(at)) return check(at);
    const Tilemap& map = tilemaps_[tilemap];
    if (edit.height && (!is_height(*edit.height) || map.record->follows())) return check_height(map, *edit.height);
    if (edit.slope) {
        if (auto checked = check_slope(tilemap, *edit.slope); !checked) return checked;
    }
    Chunk* chunk = chunks_.find(tilemap, at >> shift_);
    if (!chunk || !chunk->tints) return pin_and_edit(tilemap, at, edit);
    edit_pinned(*chunk, at, edit);
    return {};
}

LAIGE_ALWAYS_INLINE inline bool Terrain::reshape(Chunk* chunk, glm::ivec2 at, int height) {
    if (!chunk || !chunk->tints || height < chunk->summary.lowest || height > chunk->summary.highest) return false;
    Tilemap& map = tilemaps_[chunk->tilemap];
    LiveCell& cell = chunk->cells[place_in_chunk(at)];
    if (cell.tile() == 0 || map.record->follows()) return false;
    if (cell.height() == height) return true;
    const int raised = static_cast<int>(height != 0) - static_cast<int>(cell.height() != 0);
    chunk->summary.raised = static_cast<std::uint16_t>(chunk->summary.raised + raised);
    map.raised += raised;
    cell = {cell.tile(), height, key_at(map, cell, height)};
    note_change(*chunk, at, at, true);
    return true;
}

Result<> Terrain::edit(std::uint32_t tilemap, glm::ivec2 at, const CellEdit& edit) {
    if (edit.height && !edit.tile && !edit.tint && !edit.slope &&
        reshape(chunks_.find(tilemap, at >> shift_), at, *edit.height))
        return {};
    return edit_anything(tilemap, at, edit);
}

Result<> Terrain::set_heights(std::uint32_t tilemap, std::span<const HeightEdit> edits) {
    std::array<Chunk*, 32> chunks{};
    while (!edits.empty()) {
        const auto group = edits.first(std::min(edits.size(), chunks.size()));
        edits = edits.subspan(group.size());
        const std::uint64_t version = version_;
        for (std::size_t i = 0; i < group.size(); ++i) chunks[i] = find_ahead(tilemap, group[i].at);
        for (std::size_t i = 0; i < group.size(); ++i) {
            // Making room for an earlier edit may have given a chunk to another place.
            if (release_version_ <= version && reset_version_ <= version &&
                reshape(chunks[i], group[i].at, group[i].height))
                continue;
            if (auto edited = edit_anything(tilemap, group[i].at, {.height = group[i].height}); !edited) return edited;
        }
    }
    return {};
}

}  // namespace laige
