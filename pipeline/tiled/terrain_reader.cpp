#include <algorithm>
#include <array>
#include <limits>
#include <sstream>

#include "laige/parse.hpp"
#include "tiled/readers.hpp"

namespace laige::tiled {
namespace {

constexpr std::size_t most_terrains = std::numeric_limits<TerrainPattern::value_type>::max();

/// A list of terrains' numbers, which the file counts from `first`. An empty entry is no terrain.
template <std::size_t count>
std::array<std::uint8_t, count> terrain_numbers(const Element& tile, std::string_view name, int first,
                                                const TerrainSet& set) {
    const std::string text = tile.text(name);
    if (std::ranges::count(text, ',') != count - 1) tile.expected(name, "a list of terrains");
    std::array<std::uint8_t, count> numbers{};
    std::istringstream entries(text);
    for (std::uint8_t& number : numbers) {
        std::string entry;
        std::getline(entries, entry, ',');
        const double value = entry.empty() ? 0 : parse_number(entry).value_or(-2) + 1 - first;
        if (value < 0 || value > static_cast<double>(set.terrains.size())) tile.expected(name, "a list of terrains");
        number = static_cast<std::uint8_t>(value);
    }
    return numbers;
}

TerrainSet terrains_of(const Element& owner, std::string_view tag, PropertyReader& properties) {
    TerrainSet set;
    for (const Element& terrain : owner.children) {
        if (terrain.tag != tag) continue;
        if (set.terrains.size() == most_terrains) throw Fault(terrain.where, "a set has too many terrains");
        set.terrains.push_back({terrain.short_name(owner.short_name("terrain")), properties.all(terrain, "wangcolor")});
    }
    return set;
}

TerrainSet read_wang_set(const Element& element, PropertyReader& properties) {
    TerrainSet set = terrains_of(element, "wangcolor", properties);
    set.has_edges = element.text("type") != "corner";
    set.has_corners = element.text("type") != "edge";
    for (const Element& tile : element.children) {
        if (tile.tag == "wangtile")
            set.tiles[tile.integer("tileid", 0, gid_number)] = terrain_numbers<8>(tile, "wangid", 1, set);
    }
    return set;
}

/// Before Tiled 1.5, a tileset had one set, and each tile listed its corners row by row.
TerrainSet read_terrain_types(const Element& tileset, const Element& types, PropertyReader& properties) {
    TerrainSet set = terrains_of(types, "terrain", properties);
    for (const Element& tile : tileset.children) {
        if (tile.tag != "tile" || !tile.has("terrain")) continue;
        const auto [top_left, top_right, bottom_left, bottom_right] = terrain_numbers<4>(tile, "terrain", 0, set);
        set.tiles[tile.integer("id", 0, gid_number)] = {0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left};
    }
    return set;
}

std::vector<Gid> terrain_flips_of(const Element& allowed) {
    const bool across = allowed.flag("hflip", false);
    const bool down = allowed.flag("vflip", false);
    const bool turns = allowed.flag("rotate", false);
    const bool any = turns && (across || down);
    std::vector<Gid> flips;
    if (across || any) flips.push_back(gid_flip_x);
    if (down || any) flips.push_back(gid_flip_y);
    if (turns || (across && down)) flips.push_back(gid_flip_x | gid_flip_y);
    if (turns) flips.insert(flips.end(), {gid_swap_axes | gid_flip_x, gid_swap_axes | gid_flip_y});
    if (any) flips.insert(flips.end(), {gid_swap_axes, gid_swap_axes | gid_flip_x | gid_flip_y});
    return flips;
}

}  // namespace

void read_terrain_sets(const Element& element, PropertyReader& properties, ImportContext& context, Tileset& tileset) {
    if (const Element* types = element.child("terraintypes"))
        context.pass_over_faults(
            [&] { tileset.terrain_sets.push_back(read_terrain_types(element, *types, properties)); });
    if (const Element* sets = element.child("wangsets")) {
        for (const Element& set : sets->children)
            context.pass_over_faults([&] { tileset.terrain_sets.push_back(read_wang_set(set, properties)); });
    }
    if (const Element* allowed = element.child("transformations")) {
        context.pass_over_faults([&] {
            tileset.terrain_flips = terrain_flips_of(*allowed);
            tileset.prefers_unflipped = allowed->flag("preferuntransformed", false);
        });
    }
}

}  // namespace laige::tiled
