#include "tiled/kept_art.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/format.h>

#include "tiled/fault.hpp"

namespace laige::tiled {
namespace {

/// From what follows the colon in a tile's name, such as `12h`.
TileRef tile_named(std::size_t tileset, std::string_view text, const Location& where) {
    TileRef tile{tileset};
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), tile.id);
    std::string_view letters(end, std::to_address(text.end()));
    for (const auto& [letter, bit] : {std::pair('d', gid_swap_axes), {'h', gid_flip_x}, {'v', gid_flip_y}}) {
        if (!letters.starts_with(letter)) continue;
        tile.flips |= bit;
        letters.remove_prefix(1);
    }
    if (error != std::errc() || tile.id < 0 || !letters.empty())
        throw Fault(where, fmt::format("expected a tile's id and then any of the flips dhv, not {}", quote(text)));
    return tile;
}

void keep_marked_tiles(const Tileset& tileset, std::size_t index, MapArt& art, ImportContext& context) {
    context.attempt([&] {
        if (tileset.settings.keep) art.keep_tileset(index, tileset.where);
    });
    for (const auto& tile : tileset.tiles) {
        context.attempt([&] {
            if (tile.second.settings.keep) art.tile({index, tile.first}, tileset.where);
        });
    }
}

}  // namespace

void keep_art(const Map& map, std::span<const KeptName> names, MapArt& art, ImportContext& context) {
    std::set<std::size_t> whole;
    std::vector<std::string_view> tilesets;
    for (const Tileset& tileset : map.tilesets) {
        const std::size_t index = tilesets.size();
        tilesets.emplace_back(tileset.name);
        keep_marked_tiles(tileset, index, art, context);
    }
    const auto index_of_name = [&](std::string_view name) {
        return static_cast<std::size_t>(std::ranges::find(tilesets, name) - tilesets.begin());
    };
    const auto keep = [&](const KeptName& kept) {
        const std::string_view name = kept.name;
        const std::string_view before_colon = name.substr(0, name.rfind(':'));
        if (const std::size_t index = index_of_name(name); index < tilesets.size()) {
            if (whole.insert(index).second) art.keep_tileset(index, kept.where);
        } else if (const std::size_t owner = index_of_name(before_colon); owner < tilesets.size()) {
            art.tile(tile_named(owner, name.substr(before_colon.size() + 1), kept.where), kept.where);
        } else {
            context.diagnostics().unknown(kept.where, "tileset", before_colon, tilesets);
        }
    };
    for (const KeptName& kept : names) context.attempt([&] { keep(kept); });
}

}  // namespace laige::tiled
