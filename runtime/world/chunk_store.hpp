#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "laige/pack.hpp"
#include "world/chunk_pool.hpp"

namespace laige {

struct Chunk {
    /// The bits of `changes`. An edit of a cell on a border also sets that border's.
    static constexpr std::uint8_t edited = 1;
    static constexpr std::uint8_t reshaped = 2;  ///< A height or a slope changed, or a cell was filled or cleared.
    static constexpr std::uint8_t low_x = 4;
    static constexpr std::uint8_t low_y = 8;
    static constexpr std::uint8_t high_x = 16;
    static constexpr std::uint8_t high_y = 32;

    std::uint32_t tilemap = 0;
    glm::ivec2 at{};
    ChunkSummary summary;                ///< Its heights may be too wide until the changes are taken.
    std::uint8_t changes = 0;            ///< Since they were last taken.
    bool sloped = false;                 ///< Whether any cell may have a slope.
    const ChunkRecord* baked = nullptr;  ///< Null for a chunk that an edit made.
    LiveCell* cells = nullptr;           ///< Null while not resident.
    std::uint32_t* tints = nullptr;      ///< A `Colour` for each cell; null until edited.
    std::uint32_t* slopes = nullptr;     ///< A `Slope` for each cell, while it is `sloped` and resident.
    std::uint64_t revision = 0;          ///< Each edit gives it one that no chunk has had; 0 while it is unedited.
    std::uint64_t differs_at = 0;        ///< The last revision that was found to differ from the pack.
    Chunk* next = nullptr;               ///< In its slot of the directory.
};

/// In chunks, from `WorldOptions`.
struct ChunkBudget {
    std::size_t cached = 0;
    std::size_t edited = 0;
    std::size_t created = 0;
};

/// Finds a scene's chunks in O(1), decodes them on demand into a bounded cache, and pins those that are edited.
class ChunkStore {
public:
    ChunkStore(const Pack& pack, const SceneRecord& scene, ChunkBudget budget);

    Chunk* find(std::uint32_t tilemap, glm::ivec2 at) {
        Chunk* chunk = directory_[slot_of(tilemap, at)];
        while (chunk && (chunk->at != at || chunk->tilemap != tilemap)) [[unlikely]]
            chunk = chunk->next;
        return chunk;
    }

    /// The cells last until the next call that loads or pins. Null after a failure, which `take_failure` then gives.
    const LiveCell* load(Chunk& chunk) { return chunk.cells ? chunk.cells : decode_into_cache(chunk); }

    /// Of a chunk that is resident.
    static Slope slope_at(const Chunk& chunk, std::size_t place) {
        return chunk.sloped ? std::bit_cast<Slope>(chunk.slopes[place]) : Slope();
    }
    /// Of one that is pinned. Gives whether that is a change.
    bool set_slope(Chunk& chunk, std::size_t place, Slope slope) const;

    /// Whether the budgets allow that many more pinned chunks, of which some are created.
    bool has_room(std::size_t pinned, std::size_t created) const {
        return created <= max_created_ - created_ && pinned <= max_edited_ - pinned_.size();
    }
    /// The error for when they do not.
    tl::unexpected<Error> over_budget(std::size_t created) const;

    /// Whether a pinned chunk is as the pack has it.
    bool is_unchanged(Chunk& chunk);

    /// Unpins up to that many chunks that are unchanged, but for those with changes to take. Whether there were any.
    bool release_unchanged(std::size_t most);

    /// Keeps the chunk resident, creating it if need be. There must be room. A failure changes nothing.
    Result<Chunk*> pin(std::uint32_t tilemap, glm::ivec2 at);

    std::span<const Chunk> all() const { return chunks_; }
    std::span<Chunk> all() { return chunks_; }
    std::span<Chunk* const> pinned() const { return pinned_; }
    std::size_t max_pinned() const { return max_edited_; }

    /// Fills `cells` with the chunk as it was before any edit.
    Result<> read_unedited(const Chunk& chunk, LiveCell* cells);
    /// Of the chunk that was last given to `read_unedited`, until the next call that loads or pins.
    Slope unedited_slope(const Chunk& chunk, std::size_t place) const {
        return is_baked_sloped(chunk) ? decoded_slopes_[place] : Slope();
    }

    /// The first failure of `load` since the last call.
    Result<> take_failure();
    bool has_failed() const { return failure_.has_value(); }

    std::size_t decoded() const { return decoded_; }

private:
    /// A tilemap's rows lie end to end in the directory, so the chunks of a dense map never share a slot.
    struct Rows {
        std::size_t origin = 0;
        std::size_t stride = 0;
    };

    std::size_t slot_of(std::uint32_t tilemap, glm::ivec2 at) const {
        return (rows_[tilemap].origin + rows_[tilemap].stride * at.y + at.x) & directory_mask_;
    }

    bool is_baked_sloped(const Chunk& chunk) const {
        return chunk.baked != nullptr && tilemaps_[chunk.tilemap].highest_rise > 0;
    }
    void keep_decoded_slopes(const Chunk& chunk);

    Chunk& insert(std::uint32_t tilemap, glm::ivec2 at);
    const LiveCell* decode_into_cache(Chunk& chunk);
    Result<> decode(const Chunk& chunk, LiveCell* cells);
    void fill_empty(std::uint32_t tilemap, glm::ivec2 at, LiveCell* cells) const;
    void unpin(std::size_t slot);

    ChunkReader reader_;
    std::span<const TilemapRecord> tilemaps_;
    KeyRule rule_;  ///< But for the layer.
    int side_;
    std::size_t chunk_cells_;
    std::vector<TableCell> decoded_cells_ = std::vector<TableCell>(chunk_cells_);
    std::vector<Slope> decoded_slopes_ = std::vector<Slope>(chunk_cells_);
    std::vector<LiveCell> unedited_cells_ = std::vector<LiveCell>(chunk_cells_);
    std::vector<Chunk> chunks_;  ///< Never reallocates.
    std::vector<Chunk*> directory_;
    std::vector<Rows> rows_;
    std::size_t directory_mask_ = 0;

    ChunkPool<LiveCell> cache_;
    ChunkPool<std::uint32_t> cached_slopes_;
    std::vector<Chunk*> cache_owners_;
    std::size_t next_eviction_ = 0;

    ChunkPool<LiveCell> edited_cells_;
    ChunkPool<std::uint32_t> edited_tints_;
    ChunkPool<std::uint32_t> edited_slopes_;
    std::vector<Chunk*> pinned_;  ///< In the order of those pools.
    Chunk* unused_ = nullptr;     ///< A list of those that were created and released. They have no tiles.
    std::size_t next_release_ = 0;
    std::size_t max_edited_ = 0;
    std::size_t created_ = 0;
    std::size_t max_created_ = 0;

    std::size_t decoded_ = 0;
    std::optional<Error> failure_;
};

}  // namespace laige
