#include <algorithm>

#include "world/terrain.hpp"

namespace laige {

Result<std::vector<SavedCell>> Terrain::changed_cells() {
    std::vector<SavedCell> changed;
    std::vector<LiveCell> before(scene_.chunk_cells());
    const int side = 1 << shift_;
    for (const Chunk& chunk : chunks_.all()) {
        if (!chunk.tints) continue;
        if (auto read = chunks_.read_unedited(chunk, tilemaps_[chunk.tilemap].rule, before.data()); !read)
            return fail(read.error());
        for (int place = 0; place < side * side; ++place) {
            const LiveCell& cell = chunk.cells[place];
            const auto tint = std::bit_cast<Colour>(chunk.tints[place]);
            if (cell == before[place] && tint == Colour{}) continue;
            const glm::ivec2 at = chunk.at * side + glm::ivec2(place % side, place / side);
            changed.push_back({TilemapId{chunk.tilemap}, static_cast<std::int16_t>(at.x),
                               static_cast<std::int16_t>(at.y), cell.tile(), cell.height(), tint});
        }
    }
    std::ranges::sort(changed, {}, &SavedCell::order);
    return changed;
}

Result<> Terrain::restore(std::span<const SavedCell> cells) {
    Terrain restored(pack_, scene_, budget_);
    for (const SavedCell& cell : cells) {
        const std::uint32_t tilemap = index_of(cell.tilemap);
        CellEdit edit{TileId{cell.tile - 1}, cell.height, cell.tint};
        if (tilemap < tilemaps_.size() && tilemaps_[tilemap].record->follows() && cell.height == 0) edit.height.reset();
        if (auto edited = restored.edit(tilemap, {cell.x, cell.y}, edit); !edited) {
            const Error& error = edited.error();
            if (error.code != ErrorCode::invalid) return edited;
            return fail(ErrorCode::damaged, "the saved edits are damaged: " + error.message);
        }
    }
    chunks_ = std::move(restored.chunks_);
    changed_ = std::move(restored.changed_);
    note_reset();
    for (std::size_t index = 0; index < tilemaps_.size(); ++index) {
        static_cast<TilemapExtent&>(tilemaps_[index]) = restored.tilemaps_[index];
    }
    return {};
}

}  // namespace laige
