#include "viewing/named_edits.hpp"

#include <set>
#include <tuple>
#include <unordered_map>

namespace laige::cli {
namespace {

/// The names in one of a scene's lists, for look-ups and for suggestions.
template <class Id>
struct Names {
    explicit Names(const auto& list) {
        for (const auto& entry : list) {
            ids.emplace(entry.name, entry.id);
            all.push_back(entry.name);
        }
    }

    std::optional<Id> find(const std::string& name, std::string_view what, const Location& where,
                           Diagnostics& diagnostics) const {
        if (const auto found = ids.find(name); found != ids.end()) return found->second;
        diagnostics.unknown(where, what, name, all);
        return std::nullopt;
    }

    std::vector<std::string_view> all;
    std::unordered_map<std::string_view, Id> ids;
};

}  // namespace

std::size_t chunks_touched_by(std::span<const Edit> edits, int chunk_shift) {
    std::set<std::tuple<std::string_view, int, int>> touched;
    for (const Edit& edit : edits)
        touched.emplace(edit.tilemap, edit.cell.x >> chunk_shift, edit.cell.y >> chunk_shift);
    return touched.size();
}

void apply_edits(std::span<const Edit> edits, World& world, Diagnostics& diagnostics) {
    const Names<TilemapId> tilemaps(world.tilemaps());
    const Names<TileId> tiles(world.tiles());
    for (const Edit& edit : edits) {
        const auto tilemap = tilemaps.find(edit.tilemap, "tilemap", edit.tilemap_where, diagnostics);
        CellEdit change{.height = edit.height, .slope = edit.slope};
        if (edit.tile)
            change.tile = edit.tile->empty() ? no_tile : tiles.find(*edit.tile, "tile", edit.tile_where, diagnostics);
        if (!tilemap) continue;
        if (const auto done = world.edit(*tilemap, edit.cell, change); !done)
            diagnostics.error(edit.where, printable(done.error().message));
    }
}

}  // namespace laige::cli
