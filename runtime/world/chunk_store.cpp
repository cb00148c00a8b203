#include "world/chunk_store.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <utility>

#include "internal/fresh_memory.hpp"
#include "world/interval.hpp"

namespace laige {

LAIGE_COLD ChunkStore::ChunkStore(const Pack& pack, const SceneRecord& scene, ChunkBudget budget)
    : reader_(pack, scene),
      tilemaps_(slice(pack.tables().tilemaps, scene.tilemaps)),
      rule_{scene.projection().value(), scene.depth},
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
        constexpr int least_stride = 131;
        constexpr int least_rows = 64;
        const auto stride = static_cast<std::size_t>(std::max(columns.size() | 1, least_stride));
        rows_.push_back({records.empty() ? end : end - stride * records.front().y - columns.low, stride});
        end += stride * std::max(records.empty() ? 0 : records.back().y - records.front().y + 1,
                                 columns.size() < least_rows ? least_rows : 0);
    }
    for (std::uint32_t tilemap = 0; tilemap < tilemaps_.size(); ++tilemap) {
        for (const ChunkRecord& record : slice(pack.tables().chunks, tilemaps_[tilemap].chunks)) {
            Chunk& chunk = insert(tilemap, {record.x, record.y});
            chunk.summary = record.summary;
            chunk.baked = &record;
            chunk.sloped = is_baked_sloped(chunk);
        }
    }

    cache_owners_.resize(std::max<std::size_t>(1, std::min(budget.cached, baked)));
    max_edited_ = std::min(budget.edited, most);
    pinned_.reserve(max_edited_);
    cache_ = {cache_owners_.size(), chunk_cells_};
    edited_cells_ = {max_edited_, chunk_cells_};
    edited_tints_ = {max_edited_, chunk_cells_};
    edited_slopes_ = {max_edited_, chunk_cells_};
    if (std::ranges::any_of(tilemaps_, &TilemapRecord::highest_rise))
        cached_slopes_ = {cache_owners_.size(), chunk_cells_};
}

Chunk& ChunkStore::insert(std::uint32_t tilemap, glm::ivec2 at) {
    Chunk& chunk = unused_ ? *std::exchange(unused_, unused_->next) : chunks_.emplace_back();
    chunk.next = std::exchange(directory_[slot_of(tilemap, at)], &chunk);
    chunk.tilemap = tilemap;
    chunk.at = at;
    return chunk;
}

Result<> ChunkStore::decode(const Chunk& chunk, LiveCell* cells) {
    ++decoded_;
    return reader_.read(tilemaps_[chunk.tilemap], *chunk.baked, decoded_cells_, decoded_slopes_).map([&] {
        std::ranges::transform(decoded_cells_, cells, [](const TableCell& cell) { return LiveCell(cell); });
    });
}

void ChunkStore::keep_decoded_slopes(const Chunk& chunk) {
    if (chunk.sloped) std::memcpy(chunk.slopes, decoded_slopes_.data(), chunk_cells_ * sizeof(Slope));
}

bool ChunkStore::set_slope(Chunk& chunk, std::size_t place, Slope slope) const {
    if (slope == slope_at(chunk, place)) return false;
    if (!std::exchange(chunk.sloped, true)) std::fill_n(chunk.slopes, chunk_cells_, 0);
    chunk.slopes[place] = std::bit_cast<std::uint32_t>(slope);
    return true;
}

const LiveCell* ChunkStore::decode_into_cache(Chunk& chunk) {
    if (failure_) return nullptr;
    Chunk* evicted = std::exchange(cache_owners_[next_eviction_], nullptr);
    if (evicted && !evicted->tints) evicted->cells = nullptr;
    LiveCell* cells = cache_.cells_of(next_eviction_);
    if (auto decoded = decode(chunk, cells); !decoded) {
        failure_ = std::move(decoded.error());
        return nullptr;
    }
    if (chunk.sloped) chunk.slopes = cached_slopes_.cells_of(next_eviction_);
    cache_owners_[next_eviction_] = &chunk;
    next_eviction_ = (next_eviction_ + 1) % cache_owners_.size();
    chunk.cells = cells;
    keep_decoded_slopes(chunk);
    return cells;
}

void ChunkStore::fill_empty(std::uint32_t tilemap, glm::ivec2 at, LiveCell* cells) const {
    KeyRule rule = rule_;
    rule.layer = tilemaps_[tilemap].layer;
    // Keys grow evenly along both axes.
    const DepthKey origin = rule.cell(0, 0, 0, 0).key;
    const DepthKey along_x = rule.cell(1, 0, 0, 0).key - origin;
    const DepthKey along_y = rule.cell(0, 1, 0, 0).key - origin;
    const DepthKey first = origin + (along_x * at.x + along_y * at.y) * side_;
    for (int y = 0; y < side_; ++y) {
        for (int x = 0; x < side_; ++x) *cells++ = {0, 0, first + along_y * y + along_x * x};
    }
}

Result<> ChunkStore::read_unedited(const Chunk& chunk, LiveCell* cells) {
    if (chunk.baked) return decode(chunk, cells);
    fill_empty(chunk.tilemap, chunk.at, cells);
    return {};
}

tl::unexpected<Error> ChunkStore::over_budget(std::size_t created) const {
    if (!has_room(0, created)) {
        return fail(ErrorCode::budget, "tilemaps would grow by more than " + std::to_string(max_created_) +
                                           " chunks; raise WorldOptions::max_new_chunks and max_edited_chunks");
    }
    return fail(ErrorCode::budget, "more than " + std::to_string(max_edited_) +
                                       " chunks would be edited; raise WorldOptions::max_edited_chunks");
}

bool ChunkStore::is_unchanged(Chunk& chunk) {
    if (chunk.differs_at == chunk.revision && chunk.revision != 0) return false;
    const auto untinted = [](std::uint32_t tint) { return tint == std::bit_cast<std::uint32_t>(Colour{}); };
    bool unchanged = std::ranges::all_of(std::span(chunk.tints, chunk_cells_), untinted) &&
                     read_unedited(chunk, unedited_cells_.data()) &&
                     std::ranges::equal(unedited_cells_, std::span(chunk.cells, chunk_cells_));
    for (std::size_t place = 0; unchanged && chunk.sloped && place < chunk_cells_; ++place)
        unchanged = slope_at(chunk, place) == unedited_slope(chunk, place);
    if (!unchanged) chunk.differs_at = chunk.revision;
    return unchanged;
}

void ChunkStore::unpin(std::size_t slot) {
    Chunk& chunk = *pinned_[slot];
    Chunk& last = *(pinned_[slot] = pinned_.back());
    pinned_.pop_back();
    if (&last != &chunk) {
        if (last.sloped) std::copy_n(last.slopes, chunk_cells_, chunk.slopes);
        last.slopes = chunk.slopes;
        last.cells = std::copy_n(last.cells, chunk_cells_, chunk.cells) - chunk_cells_;
        last.tints = std::copy_n(last.tints, chunk_cells_, chunk.tints) - chunk_cells_;
    }
    chunk.cells = nullptr;
    chunk.tints = nullptr;
    chunk.revision = 0;
    chunk.sloped = is_baked_sloped(chunk);
    if (chunk.baked) return;
    Chunk** link = &directory_[slot_of(chunk.tilemap, chunk.at)];
    while (*link != &chunk) link = &(*link)->next;
    *link = std::exchange(chunk.next, std::exchange(unused_, &chunk));
    --created_;
}

bool ChunkStore::release_unchanged(std::size_t most) {
    const std::size_t before = pinned_.size();
    // The search resumes where the last call stopped, and wraps round.
    for (std::size_t kept = 0; kept < pinned_.size() && before - pinned_.size() < most;) {
        next_release_ %= pinned_.size();
        if (Chunk& chunk = *pinned_[next_release_]; chunk.changes == 0 && is_unchanged(chunk)) {
            unpin(next_release_);
            kept = 0;
        } else {
            ++next_release_;
            ++kept;
        }
    }
    return pinned_.size() < before;
}

Result<Chunk*> ChunkStore::pin(std::uint32_t tilemap, glm::ivec2 at) {
    Chunk* chunk = find(tilemap, at);
    if (chunk && chunk->tints) return chunk;
    LiveCell* cells = edited_cells_.cells_of(pinned_.size());
    std::uint32_t* tints = edited_tints_.cells_of(pinned_.size());
    std::uint32_t* slopes = edited_slopes_.cells_of(pinned_.size());
    if (!chunk) {
        fill_empty(tilemap, at, cells);
        chunk = &insert(tilemap, at);
        ++created_;
    } else if (chunk->cells) {
        std::copy_n(chunk->cells, chunk_cells_, cells);
        for (std::size_t place = 0; chunk->sloped && place < chunk_cells_; ++place)
            decoded_slopes_[place] = slope_at(*chunk, place);
    } else if (auto decoded = decode(*chunk, cells); !decoded) {
        return fail(decoded.error());
    }
    chunk->cells = cells;
    chunk->tints = tints;
    chunk->slopes = slopes;
    std::fill_n(chunk->tints, chunk_cells_, std::bit_cast<std::uint32_t>(Colour{}));
    keep_decoded_slopes(*chunk);
    pinned_.push_back(chunk);
    return chunk;
}

Result<> ChunkStore::take_failure() {
    if (auto failure = std::exchange(failure_, std::nullopt)) return fail(std::move(*failure));
    return {};
}

}  // namespace laige
