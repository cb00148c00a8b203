#include <algorithm>
#include <bit>

#include "world/saves/objects.hpp"
#include "world/world_state.hpp"

namespace laige {
namespace saved {
namespace {

class CellSaver {
public:
    CellSaver(SceneState& world, Edits& edits, NameWriter& names) : world_(world), edits_(edits), names_(names) {
        for (const Chunk* chunk : world.terrain.chunks().pinned()) {
            if (has_slopes(*chunk)) sloped_[chunk->tilemap] = true;
        }
    }

    /// Appends a block, unless the chunk has no change that is to be saved.
    Result<> add(const Chunk& chunk, bool tints, std::vector<Block>& blocks) {
        if (auto read = world_.terrain.chunks().read_unedited(chunk, before_.data()); !read) return read;
        Block block;
        block.corner = chunk.at * side_;
        block.size = glm::uvec2(side_);
        block.tiles = plane_of([&](std::size_t place) {
            const std::uint32_t tile = chunk.cells[place].tile();
            return tile != before_[place].tile() ? number_of_tile(tile) : 0;
        });
        // A slope rises from its cell's height, so neither may meet the other from an update.
        const bool sloped = sloped_[chunk.tilemap];
        const auto is_reshaped = [&, &chunks = world_.terrain.chunks()](std::size_t place) {
            return chunk.cells[place].height() != before_[place].height() ||
                   (sloped && ChunkStore::slope_at(chunk, place) != chunks.unedited_slope(chunk, place));
        };
        block.heights = plane_of([&](std::size_t place) {
            return is_reshaped(place) ? static_cast<std::uint32_t>(zigzag(chunk.cells[place].height())) + 1 : 0;
        });
        if (tints)
            block.tints =
                plane_of([&](std::size_t place) { return number_of(std::bit_cast<Colour>(chunk.tints[place])); });
        if (sloped) {
            block.slopes = plane_of([&](std::size_t place) {
                return is_reshaped(place) ? static_cast<std::uint32_t>(ChunkStore::slope_at(chunk, place).digits()) + 1
                                          : 0;
            });
        }
        if (block.tiles || block.heights || block.tints || block.slopes) blocks.push_back(std::move(block));
        return {};
    }

private:
    /// Whether the pack's tilemap has any, or the chunk has now. One that was undone leaves no trace in a save.
    bool has_slopes(const Chunk& chunk) const {
        if (world_.terrain.tilemaps()[chunk.tilemap].record->highest_rise > 0) return true;
        for (std::size_t place = 0; chunk.sloped && place < numbers_.size(); ++place) {
            if (ChunkStore::slope_at(chunk, place) != Slope()) return true;
        }
        return false;
    }

    std::optional<Plane> plane_of(const auto& number_at) {
        std::uint32_t any = 0;
        for (std::size_t place = 0; place < numbers_.size(); ++place) any |= numbers_[place] = number_at(place);
        return any != 0 ? std::optional(encode_runs(numbers_, side_)) : std::nullopt;
    }

    std::uint32_t number_of_tile(std::uint32_t tile) {
        if (tile == 0) return 1;
        std::uint32_t& number = tile_numbers_[tile - 1];
        if (number == 0) [[unlikely]] {
            number = static_cast<std::uint32_t>(edits_.tiles.size() + 2);
            edits_.tiles.push_back(names_(world_.tables.text(world_.tiles[tile - 1].name)));
        }
        return number;
    }

    SceneState& world_;
    Edits& edits_;
    NameWriter& names_;
    int side_ = 1 << world_.scene.chunk_shift;
    std::vector<LiveCell> before_ = std::vector<LiveCell>(world_.scene.chunk_cells());
    std::vector<std::uint32_t> numbers_ = std::vector<std::uint32_t>(world_.scene.chunk_cells());
    std::vector<std::uint32_t> tile_numbers_ = std::vector<std::uint32_t>(world_.tiles.size());
    std::vector<bool> sloped_ = std::vector<bool>(world_.scene.tilemaps.count);
};

}  // namespace
}  // namespace saved

Result<std::vector<std::byte>> World::save_edits(const SaveOptions& options) {
    for (const TilemapId tilemap : options.without_tilemaps) {
        if (!state_->has(tilemap)) return state_->refuse(tilemap);
    }
    saved::Edits edits;
    saved::NameWriter names(edits.names);
    edits.scene = names(state_->tables.text(scene().name));

    // In one order, so that equal worlds give equal bytes.
    const auto pinned = state_->terrain.chunks().pinned();
    std::vector<const Chunk*> chunks(pinned.begin(), pinned.end());
    std::ranges::sort(chunks, {},
                      [](const Chunk* chunk) { return std::tuple(chunk->tilemap, chunk->at.y, chunk->at.x); });
    saved::CellSaver cells(*state_, edits, names);
    auto next = chunks.begin();
    for (std::uint32_t index = 0; index < scene().tilemaps.count; ++index) {
        const Tilemap& map = state_->terrain.tilemaps()[index];
        const bool wanted = std::ranges::count(options.without_tilemaps, TilemapId{index}) == 0;
        saved::Tilemap tilemap;
        for (; next != chunks.end() && (*next)->tilemap == index; ++next) {
            if (auto added = wanted ? cells.add(**next, options.tints, tilemap.blocks) : Result<>(); !added)
                return fail(added.error());
        }
        if (wanted && options.tints && map.tint != map.record->tint) tilemap.tint = map.tint;
        if (!tilemap.tint && tilemap.blocks.empty()) continue;
        tilemap.name = names(name(TilemapId{index}));
        edits.tilemaps.push_back(std::move(tilemap));
    }
    if (options.objects) edits.objects = saved::save_objects(*state_, names);
    return saved::encode(edits);
}

}  // namespace laige
