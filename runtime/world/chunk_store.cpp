#include "world/chunk_store.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "internal/fresh_memory.hpp"
#include "world/interval.hpp"

namespace laige {

ChunkStore::ChunkStore(const Pack& pack, const SceneRecord& scene, ChunkBudget budget)
    : reader_(pack, scene),
      tilemaps_(slice(pack.tables().tilemaps, scene.tilemaps)),
      side_(1 << scene.chunk_shift),
      chunk_cells_(scene.chunk_cells()),
      max_created_(std::min(budget.created, budget.edited)) {
    std::size_t baked = 0;
    for (const TilemapRecord& tilemap : tilemaps_) baked += tilemap.chunks.count;
    const std::size_t most = baked + max_created_;
    detail::reserve_to_fill(chunks_, baked, most);
    detail::reserve_to_fill(directory_, std::bit_ceil(most + 1));
    directory_.assign(std::bit_ceil(most + 1), nullptr);
    directory_mask_ = directory_.size() - 1;
    for (std::size_t end = 0; const TilemapRecord& tilemap : tilemaps_) {
        const auto records = slice(pack.tables().chunks, tilemap.chunks);
        Interval columns;
        for (const ChunkRecord& record : records) columns.include(record.x);
        // An odd stride spreads a column of chunks over all slots, and a small map has room to grow.
        constexpr int least_stride = 17;
        const auto stride = static_cast<std::size_t>(std::max(columns.size() | 1, least_stride));
        rows_.push_back({records.empty() ? end : end - stride * records.front().y - columns.low, stride});
        end += stride * (records.empty() ? 1 : records.back().y - records.front().y + 1);
    }
    for (std::uint32_t tilemap = 0; tilemap < tilemaps_.size(); ++tilemap) {
        for (const ChunkRecord& record : slice(pack.tables().chunks, tilemaps_[tilemap].chunks)) {
            Chunk& chunk = insert(tilemap, {record.x, record.y});
            chunk.summary = record.summary;
            chunk.baked = &record;
        }
    }

    cache_owners_.resize(std::max<std::size_t>(1, std::min(budget.cached, baked)));
    max_edited_ = std::min(budget.edited, most);
    pinned_.reserve(max_edited_);
    allocate(cache_, cache_owners_.size());
    allocate(edited_cells_, max_edited_);
    allocate(edited_tints_, max_edited_);
}

Chunk& ChunkStore::insert(std::uint32_t tilemap, glm::ivec2 at) {
    Chunk& chunk = chunks_.emplace_back();
    chunk.next = std::exchange(directory_[slot_of(tilemap, at)], &chunk);
    chunk.tilemap = tilemap;
    chunk.at = at;
    return chunk;
}

Result<> ChunkStore::decode(const Chunk& chunk, LiveCell* cells) {
    ++decoded_;
    return reader_.read(tilemaps_[chunk.tilemap], *chunk.baked, decoded_cells_).map([&] {
        std::ranges::transform(decoded_cells_, cells, [](const TableCell& cell) { return LiveCell(cell); });
    });
}

const LiveCell* ChunkStore::decode_into_cache(Chunk& chunk) {
    if (failure_) return nullptr;
    Chunk* evicted = std::exchange(cache_owners_[next_eviction_], nullptr);
    if (evicted && !evicted->tints) evicted->cells = nullptr;
    LiveCell* cells = &cache_[next_eviction_ * chunk_cells_];
    if (auto decoded = decode(chunk, cells); !decoded) {
        failure_ = std::move(decoded.error());
        return nullptr;
    }
    cache_owners_[next_eviction_] = &chunk;
    next_eviction_ = (next_eviction_ + 1) % cache_owners_.size();
    return chunk.cells = cells;
}

void ChunkStore::fill_empty(glm::ivec2 at, const KeyRule& rule, LiveCell* cells) const {
    for (int y = 0; y < side_; ++y) {
        for (int x = 0; x < side_; ++x) *cells++ = LiveCell(rule.cell(at.x * side_ + x, at.y * side_ + y, 0, 0));
    }
}

Result<> ChunkStore::read_unedited(const Chunk& chunk, const KeyRule& rule, LiveCell* cells) {
    if (chunk.baked) return decode(chunk, cells);
    fill_empty(chunk.at, rule, cells);
    return {};
}

Result<Chunk*> ChunkStore::pin(std::uint32_t tilemap, glm::ivec2 at, const KeyRule& rule) {
    Chunk* chunk = find(tilemap, at);
    if (chunk && chunk->tints) return chunk;
    if (!chunk && created_ == max_created_) {
        return fail(ErrorCode::budget, "tilemaps have grown by " + std::to_string(created_) +
                                           " chunks; raise WorldOptions::max_new_chunks and max_edited_chunks");
    }
    if (pinned_.size() == max_edited_) {
        return fail(ErrorCode::budget, std::to_string(pinned_.size()) +
                                           " chunks are edited already; raise WorldOptions::max_edited_chunks");
    }

    LiveCell* cells = &edited_cells_[pinned_.size() * chunk_cells_];
    if (!chunk) {
        fill_empty(at, rule, cells);
        chunk = &insert(tilemap, at);
        ++created_;
    } else if (chunk->cells) {
        std::copy_n(chunk->cells, chunk_cells_, cells);
    } else if (auto decoded = decode(*chunk, cells); !decoded) {
        return fail(decoded.error());
    }
    chunk->cells = cells;
    chunk->tints = &edited_tints_[pinned_.size() * chunk_cells_];
    std::fill_n(chunk->tints, chunk_cells_, std::bit_cast<std::uint32_t>(Colour{}));
    pinned_.push_back(chunk);
    return chunk;
}

Result<> ChunkStore::take_failure() {
    if (auto failure = std::exchange(failure_, std::nullopt)) return fail(std::move(*failure));
    return {};
}

}  // namespace laige
