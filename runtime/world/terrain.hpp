#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "internal/facets.hpp"
#include "internal/standing_height.hpp"
#include "laige/compiler.hpp"
#include "laige/world.hpp"
#include "world/chunk_store.hpp"
#include "world/interval.hpp"
#include "world/scene_mark.hpp"

namespace laige {

/// Saturates outside the domain.
inline int floor_coordinate(double value) {
    const double inside = clamp_coordinate(value);
    const int truncated = static_cast<int>(inside);
    return truncated - (truncated > inside ? 1 : 0);
}

inline glm::ivec2 cell_under(float x, float y) {
    return {floor_coordinate(x), floor_coordinate(y)};
}

inline glm::ivec2 cell_under(glm::dvec2 point) {
    return {floor_coordinate(point.x), floor_coordinate(point.y)};
}

/// From the least corner of `cell_under`.
inline glm::dvec2 within_cell(glm::vec2 at) {
    return glm::dvec2(clamp_coordinate(at.x), clamp_coordinate(at.y)) - glm::dvec2(cell_under(at.x, at.y));
}

/// The top of one cell.
struct CellSurface {
    int height = 0;
    Slope slope{};

    LAIGE_ALWAYS_INLINE double height_at(glm::dvec2 within) const {
        // Here GCC would make `is_level` a call of memcmp.
        return slope.highest() == 0 ? height : height + rise_at(slope, within);
    }
};

/// What a tilemap's cells add up to.
struct TilemapExtent {
    Interval chunk_columns;
    Interval chunk_rows;
    Interval baked_heights;
    Interval heights;  ///< Holds those of the tiles that it has now, and the baked ones.
    std::int64_t filled = 0;
    std::int64_t raised = 0;
    int highest_rise = 0;  ///< No slope that it has of its own, or from its tiles, rises more.
};

struct Tilemap : TilemapExtent {
    const TilemapRecord* record = nullptr;
    KeyRule rule;
    ParallaxId parallax = none<ParallaxId>;
    bool drifts = false;  ///< It moves with the camera, so nothing can stand on it.
    bool shown = true;
    Colour tint;

    /// Meshes hold the scene's own tint. Any other is applied as they are drawn, so that changing it keeps them.
    Colour tint_of_meshes() const { return tint == record->tint ? tint : Colour{}; }
    Colour tint_when_drawn() const { return tint == record->tint ? Colour{} : tint; }

    /// Of a cell, in a projection at any turn.
    DepthKey key_of(const Projection& projection, glm::ivec2 at, int height) const {
        return key_under(rule.depth, projection.row_of_cell(at.x, at.y), height, rule.layer);
    }

    /// What a cell's key gains for each step that it rises.
    int key_per_step() const { return rule.depth == DepthRule::screen_row ? -16 : 0; }

    /// Adds to its counts and to those of one of its chunks, and widens both ranges of heights.
    void recount(ChunkSummary& summary, int more_filled, int more_raised, Interval new_heights) {
        summary.filled = static_cast<std::uint16_t>(summary.filled + more_filled);
        summary.raised = static_cast<std::uint16_t>(summary.raised + more_raised);
        summary.lowest = static_cast<std::int16_t>(std::min<int>(summary.lowest, new_heights.low));
        summary.highest = static_cast<std::int16_t>(std::max<int>(summary.highest, new_heights.high));
        filled += more_filled;
        raised += more_raised;
        heights.include(new_heights);
    }
};

/// A scene's tilemaps and their depth-key tables. Reads that fail give empty cells until `take_failure` is called.
class Terrain {
public:
    Terrain(const Pack& pack, const SceneRecord& scene, ChunkBudget budget);

    std::span<const Tilemap> tilemaps() const { return tilemaps_; }
    Tilemap& tilemap(std::uint32_t index) { return tilemaps_[index]; }
    int chunk_shift() const { return shift_; }
    ChunkStore& chunks() { return chunks_; }

    /// Calls `visit(chunk)` for each that was edited since the last call, and narrows the ranges of heights again.
    void take_changes(const auto& visit) {
        for (Chunk* chunk : changed_) {
            if ((chunk->changes & Chunk::reshaped) != 0) narrow_heights(*chunk);
            visit(*chunk);
            chunk->changes = 0;
        }
        changed_.clear();
    }

    /// `version` grows whenever the ground's height may have changed somewhere. `reset_version` is what it was after
    /// the last change that `take_changes` does not report, and that may have changed any cell.
    std::uint64_t version() const { return version_; }
    std::uint64_t reset_version() const { return reset_version_; }
    /// Grows with every edit.
    std::uint64_t revision() const { return revisions_ + reset_version_; }
    void note_reset() { reset_version_ = ++version_; }

    /// Whether the ground's height there may have changed since that version.
    bool ground_may_have_changed(glm::ivec2 at, std::uint64_t since);

    /// The ground tilemaps that things can stand on, or could but for parallax.
    std::span<const std::uint32_t> grounds() const { return grounds_; }

    /// Resolves the height and key of a cell that follows the ground.
    Cell cell(std::uint32_t tilemap, glm::ivec2 at);

    /// The same without its key and its tint.
    LiveCell drawn_cell(std::uint32_t tilemap, glm::ivec2 at);

    /// The height of a ground cell that has a tile.
    std::optional<int> top(std::uint32_t tilemap, glm::ivec2 at) {
        const LiveCell* cell = stored(chunks_.find(tilemap, at >> shift_), at);
        return cell && cell->tile() != 0 ? std::optional<int>(cell->height()) : std::nullopt;
    }

    /// The same with its slope. Without a tile it is level at `no_top`, which is below all others.
    static constexpr int no_top = INT16_MIN;
    LAIGE_ALWAYS_INLINE CellSurface top_surface(std::uint32_t tilemap, glm::ivec2 at) {
        Chunk* chunk = chunks_.find(tilemap, at >> shift_);
        const LiveCell* cell = stored(chunk, at);
        if (!cell || cell->tile() == 0) return {no_top};
        return {cell->height(), slope_in(*chunk, place_in_chunk(at))};
    }

    /// These two are as the cell holds them.
    std::uint32_t stored_tile(std::uint32_t tilemap, glm::ivec2 at) {
        const LiveCell* cell = stored(chunks_.find(tilemap, at >> shift_), at);
        return cell ? cell->tile() : 0;
    }
    Slope stored_slope(std::uint32_t tilemap, glm::ivec2 at);

    Slope slope_of_tile(std::uint32_t stored) const {
        return stored < tile_slopes_.size() ? tile_slopes_[stored] : Slope();
    }
    /// Of a cell of a resident chunk, on a tilemap that does not follow the ground: its tile's, or else its own.
    Slope slope_in(const Chunk& chunk, std::size_t place) const {
        const bool is_ground = tilemaps_[chunk.tilemap].record->kind == TilemapKind::ground;
        const Slope of_tile = is_ground ? slope_of_tile(chunk.cells[place].tile()) : Slope();
        return of_tile.is_level() ? ChunkStore::slope_at(chunk, place) : of_tile;
    }

    /// No slope of a tilemap's cells rises more, also if it follows the ground.
    int highest_rise(std::uint32_t tilemap) const;
    /// The same for all ground.
    int highest_rise() const;

    /// As a cell is drawn, but for its tilemap's lift.
    CellSurface surface(std::uint32_t tilemap, glm::ivec2 at);

    /// `ground_height`, with the slope there.
    CellSurface ground_under(glm::ivec2 at, int otherwise = 0);
    double ground_surface(glm::vec2 at) { return ground_under(cell_under(at.x, at.y)).height_at(within_cell(at)); }

    /// The top that things stand on in a cell, or `otherwise` where no ground has it.
    int ground_height(glm::ivec2 at, int otherwise = 0) {
        const auto base_of = [this](std::uint32_t ground) { return tilemaps_[ground].record->base; };
        return standing_height(grounds_, base_of, [&](std::uint32_t ground) { return footing(ground, at); })
            .value_or(otherwise);
    }

    /// Lowers each step to the highest ground top at or below it in its cell, if there is one. The spans have one size,
    /// of at most `most_surfaces`.
    static constexpr std::size_t most_surfaces = 64;
    void lower_to_surfaces(std::span<const glm::ivec2> cells, std::span<int> steps);

    /// Holds every height of `ground_under`, with its slope.
    Interval ground_heights(int otherwise = 0) const;

    static Result<> check(glm::ivec2 at);
    Result<> check_slope(std::uint32_t tilemap, Slope slope) const;

    /// Tilemaps and tiles must be the scene's.
    Result<> edit(std::uint32_t tilemap, glm::ivec2 at, const CellEdit& edit);
    Result<> set_heights(std::uint32_t tilemap, std::span<const HeightEdit> edits);
    Result<> read(std::uint32_t tilemap, CellRect rect, const CellArrays& out, const SceneMark& mark);
    Result<> write(std::uint32_t tilemap, CellRect rect, const CellValues& values);

    /// The pack's own terrain, in which another state can be built up.
    Terrain unedited() const {
        Terrain fresh(pack_, scene_, budget_);
        fresh.revisions_ = revisions_;
        return fresh;
    }
    /// Takes over the cells and tints of one that `unedited` gave.
    void assign(Terrain& other) {
        chunks_ = std::move(other.chunks_);
        changed_ = std::move(other.changed_);
        revisions_ = other.revisions_;
        note_reset();
        for (std::size_t index = 0; index < tilemaps_.size(); ++index) {
            static_cast<TilemapExtent&>(tilemaps_[index]) = other.tilemaps_[index];
            tilemaps_[index].tint = other.tilemaps_[index].tint;
        }
    }

private:
    std::size_t place_in_chunk(glm::ivec2 at) const {
        const int mask = (1 << shift_) - 1;
        return static_cast<std::size_t>((at.y & mask) << shift_ | (at.x & mask));
    }

    const LiveCell* stored(Chunk* chunk, glm::ivec2 at) {
        const LiveCell* cells = chunk ? chunks_.load(*chunk) : nullptr;
        return cells ? cells + place_in_chunk(at) : nullptr;
    }

    /// Finds a cell's chunk, and prefetches the cell. Done for a group before any is read, their cache misses overlap.
    Chunk* find_ahead(std::uint32_t tilemap, glm::ivec2 at);

    std::optional<int> footing(std::uint32_t ground, glm::ivec2 at) {
        return tilemaps_[ground].drifts ? std::nullopt : top(ground, at);
    }

    Result<> check_height(const Tilemap& tilemap, int height) const;

    /// Releases chunks whose edits were undone until `has_room` holds. False if it never does.
    bool make_room(const std::function<bool()>& has_room);
    Result<Chunk*> pin(std::uint32_t tilemap, glm::ivec2 chunk);

    /// The key of a cell at another height.
    static DepthKey key_at(const Tilemap& map, LiveCell cell, int height) {
        return cell.key() + static_cast<DepthKey>(map.key_per_step() * (height - cell.height()));
    }

    void read_ground_heights(CellRect part, CellRect rect, int otherwise, std::span<int> heights);
    void read_slopes(std::uint32_t tilemap, CellRect part, CellRect rect, std::span<Slope> slopes);
    bool write_slopes(Chunk& chunk, CellRect part, CellRect rect, std::span<const Slope> slopes);
    bool would_change(Chunk* chunk, CellRect part, CellRect rect, const CellValues& values);
    void write_part(Chunk& chunk, CellRect part, CellRect rect, const CellValues& values);

    /// Of the cells from `first` to `last`.
    LAIGE_ALWAYS_INLINE void note_change(Chunk& chunk, glm::ivec2 first, glm::ivec2 last, bool reshaped) {
        const int edge = (1 << shift_) - 1;
        if (chunk.changes == 0) changed_.push_back(&chunk);
        const auto bit = [](bool set, std::uint8_t value) { return static_cast<int>(set) * value; };
        chunk.changes |= static_cast<std::uint8_t>(
            Chunk::edited | bit(reshaped, Chunk::reshaped) | bit((first.x & edge) == 0, Chunk::low_x) |
            bit((first.y & edge) == 0, Chunk::low_y) | bit((last.x & edge) == edge, Chunk::high_x) |
            bit((last.y & edge) == edge, Chunk::high_y));
        chunk.revision = ++revisions_;
        version_ += reshaped ? 1 : 0;
    }
    bool set_slope(Chunk& chunk, std::size_t place, Slope slope);
    void narrow_heights(Chunk& chunk);

    /// The fast path to a new height: for a tile in an edited chunk, within the heights that the chunk has had.
    bool reshape(Chunk* chunk, glm::ivec2 at, int height);
    Result<> pin_and_edit(std::uint32_t tilemap, glm::ivec2 at, const CellEdit& edit);
    void edit_pinned(Chunk& chunk, glm::ivec2 at, const CellEdit& edit);
    Result<> edit_anything(std::uint32_t tilemap, glm::ivec2 at, const CellEdit& edit);

    const Pack& pack_;
    const SceneRecord& scene_;
    ChunkBudget budget_;

    int shift_;
    ChunkStore chunks_;
    std::vector<Tilemap> tilemaps_;
    std::vector<std::uint32_t> grounds_;
    std::vector<Slope> tile_slopes_;  ///< By the number that a cell stores, up to the last tile that has one.
    std::vector<Chunk*> changed_;
    std::uint64_t version_ = 1;
    std::uint64_t reset_version_ = 1;
    std::uint64_t release_version_ = 1;  ///< What `version_` was after chunks were last released.
    std::uint64_t revisions_ = 0;
};

}  // namespace laige
