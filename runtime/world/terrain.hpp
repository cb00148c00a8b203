#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "laige/saved_edits.hpp"
#include "laige/world.hpp"
#include "world/chunk_store.hpp"
#include "world/interval.hpp"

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

/// What a tilemap's cells add up to.
struct TilemapExtent {
    Interval chunk_columns;
    Interval chunk_rows;
    Interval baked_heights;
    Interval heights;  ///< Holds those of the tiles that it has now, and the baked ones.
    std::int64_t filled = 0;
    std::int64_t raised = 0;
};

struct Tilemap : TilemapExtent {
    const TilemapRecord* record = nullptr;
    KeyRule rule;
    ParallaxId parallax = none<ParallaxId>;
    bool drifts = false;  ///< It moves with the camera, so nothing can stand on it.
    bool shown = true;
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
    void note_reset() { reset_version_ = ++version_; }

    /// Whether an edit may have changed the ground's height there.
    bool ground_is_edited(glm::ivec2 at);

    /// The ground tilemaps that things can stand on, or could but for parallax.
    std::span<const std::uint32_t> grounds() const { return grounds_; }

    /// Resolves the height and key of a cell that follows the ground.
    Cell cell(std::uint32_t tilemap, glm::ivec2 at);

    /// The height of a ground cell that has a tile.
    std::optional<int> top(std::uint32_t tilemap, glm::ivec2 at) {
        const LiveCell* cell = stored(chunks_.find(tilemap, at >> shift_), at);
        return cell && cell->tile() != 0 ? std::optional<int>(cell->height()) : std::nullopt;
    }

    /// The top of the first ground tilemap that has the cell, or `otherwise`.
    int ground_height(glm::ivec2 at, int otherwise = 0) {
        for (const std::uint32_t ground : grounds_) {
            if (const auto height = footing(ground, at)) return *height;
        }
        return otherwise;
    }

    /// Lowers each step to the highest ground top at or below it in its cell, if there is one. The spans have one size,
    /// of at most `most_surfaces`.
    static constexpr std::size_t most_surfaces = 64;
    void lower_to_surfaces(std::span<const glm::ivec2> cells, std::span<int> steps);

    /// Holds every value that `ground_height` can give.
    Interval ground_heights(int otherwise = 0) const;

    /// Whether the tilemap exists, and the cell is in the domain.
    Result<> check(std::uint32_t tilemap, glm::ivec2 at) const;

    Result<> edit(std::uint32_t tilemap, glm::ivec2 at, const CellEdit& edit);
    Result<> set_heights(std::uint32_t tilemap, std::span<const HeightEdit> edits);

    /// The cells that differ from the pack's.
    Result<std::vector<SavedCell>> changed_cells();

    /// Makes it the pack's terrain with these cells changed. A failure changes nothing.
    Result<> restore(std::span<const SavedCell> cells);

private:
    std::size_t place_in_chunk(glm::ivec2 at) const {
        const int mask = (1 << shift_) - 1;
        return static_cast<std::size_t>((at.y & mask) << shift_ | (at.x & mask));
    }

    const LiveCell* stored(Chunk* chunk, glm::ivec2 at) {
        const LiveCell* cells = chunk ? chunks_.load(*chunk) : nullptr;
        return cells ? cells + place_in_chunk(at) : nullptr;
    }

    std::optional<int> footing(std::uint32_t ground, glm::ivec2 at) {
        return tilemaps_[ground].drifts ? std::nullopt : top(ground, at);
    }

    Result<> check(const Tilemap& tilemap, const CellEdit& edit) const;

    void note_change(Chunk& chunk, glm::ivec2 at, bool reshaped);
    void narrow_heights(Chunk& chunk);

    /// The fast path to a new height: for a tile in an edited chunk, within the heights that the chunk has had.
    bool reshape(Chunk* chunk, glm::ivec2 at, int height);
    Result<> edit_anything(std::uint32_t tilemap, glm::ivec2 at, const CellEdit& edit);

    const Pack& pack_;
    const SceneRecord& scene_;
    ChunkBudget budget_;

    int shift_;
    ChunkStore chunks_;
    std::vector<Tilemap> tilemaps_;
    std::vector<std::uint32_t> grounds_;
    std::vector<Chunk*> changed_;
    std::uint64_t version_ = 1;
    std::uint64_t reset_version_ = 1;
};

}  // namespace laige
