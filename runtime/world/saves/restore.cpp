#include <algorithm>

#include <glm/common.hpp>

#include "world/saves/objects.hpp"
#include "world/world_state.hpp"

namespace laige {
namespace saved {
namespace {

Result<> restore_cells(const SceneState& world, const CellsOfOneMap& saved, Terrain& terrain) {
    if (saved.map_digest != world.scene.map_digest) {
        return fail(ErrorCode::invalid,
                    "the edits have format 1, and were saved from a different pack or scene: its "
                    "name, tiles, tilemaps or cells differ");
    }
    for (const Cell& cell : saved.cells) {
        const std::uint32_t tilemap = index_of(cell.tilemap);
        if (tilemap >= terrain.tilemaps().size() || cell.tile > world.tiles.size())
            return damaged("they hold an invalid cell");
        CellEdit edit{TileId{cell.tile - 1}, cell.height, cell.tint};
        if (terrain.tilemaps()[tilemap].record->follows() && cell.height == 0) edit.height.reset();
        if (auto edited = terrain.edit(tilemap, {cell.x, cell.y}, edit); !edited)
            return edited.error().code == ErrorCode::invalid ? damaged(edited.error().message) : edited;
    }
    return {};
}

class BlockRestorer {
public:
    BlockRestorer(const SceneState& world, const Edits& edits, NameReader& names, Terrain& terrain)
        : world_(world), edits_(edits), names_(names), terrain_(terrain), tile_ids_(edits.tiles.size()) {}

    Result<> restore(std::uint32_t tilemap, const Block& block) {
        if (std::max(block.size.x, block.size.y) > max_block_side || !block_corners.contains(glm::dvec2(block.corner)))
            return invalid();
        const CellRect rect{block.corner, block.size};
        const CellArrays arrays{room_for(block.tiles, tiles_, rect), room_for(block.heights, heights_, rect),
                                room_for(block.tints, tints_, rect)};
        if (auto read = terrain_.read(tilemap, rect, arrays, world_.mark); !read) return read;
        slopes_.clear();
        for (int place = 0; block.slopes && place < static_cast<int>(rect.area()); ++place)
            slopes_.push_back(
                terrain_.stored_slope(tilemap, rect.corner + glm::ivec2(place % rect.size.x, place / rect.size.x)));
        const bool valid =
            overlay(block.slopes, rect,
                    [&](std::size_t place, std::uint32_t number) {
                        slopes_[place] = Slope::from_digits(static_cast<int>(number - 1));
                        return number - 1 <= Slope::most_digits;
                    }) &&
            overlay(block.tiles, rect,
                    [&](std::size_t place, std::uint32_t number) { return set_tile(tiles_[place], number); }) &&
            overlay(block.heights, rect,
                    [&](std::size_t place, std::uint32_t number) {
                        heights_[place] = static_cast<int>(unzigzag(number - 1));
                        return number - 1 <= zigzag(max_height);
                    }) &&
            overlay(block.tints, rect, [&](std::size_t place, std::uint32_t number) {
                tints_[place] = tint_of(number);
                return true;
            });
        if (!valid) return invalid();
        return terrain_.write(tilemap, rect, {arrays.tiles, arrays.heights, arrays.tints, slopes_});
    }

private:
    /// A chunk on the world's edge reaches one cell beyond it.
    static constexpr Limit block_corners{min_cell - 1, max_cell};

    static Result<> invalid() { return damaged("they hold an invalid block of cells"); }

    template <class T>
    static std::span<T> room_for(const std::optional<Plane>& plane, std::vector<T>& values, CellRect rect) {
        values.resize(rect.area());
        return plane ? std::span(values) : std::span<T>();
    }

    /// Calls `set(place, number)` for each cell that changed. False if the plane is invalid, or `set` says so.
    bool overlay(const std::optional<Plane>& plane, CellRect rect, const auto& set) {
        if (!plane) return true;
        numbers_.resize(rect.area());
        if (!decode_runs(*plane, rect.size.x, numbers_)) return false;
        const bool at_edge = !Terrain::check(rect.corner) || !Terrain::check(rect.corner + rect.size - 1);
        for (int place = 0; place < std::ssize(numbers_); ++place) {
            if (numbers_[place] == 0) continue;
            if (at_edge && !Terrain::check(rect.corner + glm::ivec2(place % rect.size.x, place / rect.size.x)))
                return false;
            if (!set(place, numbers_[place])) return false;
        }
        return true;
    }

    bool set_tile(TileId& tile, std::uint32_t number) {
        if (number == 1) {
            tile = no_tile;
            return true;
        }
        if (number - 2 >= tile_ids_.size()) return false;
        // A tile that only dropped tilemaps use is never asked for.
        LookUp& known = tile_ids_[number - 2];
        if (!known.done) [[unlikely]]
            known = {true, names_.index(NameKind::tile, edits_.tiles[number - 2])};
        if (known.index) tile = TileId{*known.index};
        return true;
    }

    struct LookUp {
        bool done = false;
        std::optional<std::uint32_t> index;
    };

    const SceneState& world_;
    const Edits& edits_;
    NameReader& names_;
    Terrain& terrain_;
    std::vector<LookUp> tile_ids_;
    std::vector<std::uint32_t> numbers_;
    std::vector<TileId> tiles_;
    std::vector<int> heights_;
    std::vector<Colour> tints_;
    std::vector<Slope> slopes_;
};

Result<> restore_tilemaps(const SceneState& world, const Edits& edits, NameReader& names, Terrain& terrain) {
    BlockRestorer blocks(world, edits, names, terrain);
    for (const Tilemap& saved : edits.tilemaps) {
        const auto tilemap = names.index(NameKind::tilemap, saved.name);
        if (!tilemap) continue;
        if (saved.tint) terrain.tilemap(*tilemap).tint = *saved.tint;
        for (const Block& block : saved.blocks) {
            if (auto restored = blocks.restore(*tilemap, block); !restored) return restored;
        }
    }
    return names.status();
}

}  // namespace
}  // namespace saved

Result<> World::restore_edits(std::span<const std::byte> saved, const RestoreOptions& options) {
    const auto decoded = saved::decode(saved);
    if (!decoded) return fail(decoded.error());
    Terrain terrain = state_->terrain.unedited();
    const auto* edits = std::get_if<saved::Edits>(&*decoded);
    if (edits == nullptr) {
        return saved::restore_cells(*state_, std::get<saved::CellsOfOneMap>(*decoded), terrain).map([&] {
            state_->terrain.assign(terrain);
        });
    }
    saved::NameReader names(*state_, edits->names, options);
    const std::string_view scene_name = state_->tables.text(scene().name);
    names.resolve(NameKind::scene, edits->scene,
                  [&](std::string_view name) { return name == scene_name ? 0 : no_index; });
    if (auto restored = saved::restore_tilemaps(*state_, *edits, names, terrain); !restored) return restored;
    const auto restore_objects = edits->objects ? saved::prepare_objects(*state_, *edits->objects, names) : nullptr;
    if (!names.status()) return names.status();
    state_->terrain.assign(terrain);
    if (restore_objects) restore_objects();
    return {};
}

}  // namespace laige
