#include "frame/underlaps.hpp"

#include <algorithm>

#include "frame/geometry.hpp"
#include "frame/mesh_builder.hpp"

namespace laige {
namespace {

bool needs_underlaps(const TileArt& art) {
    const auto pre_drawn = [](const LookRecord& tile) { return tile.picture != no_index; };
    return std::ranges::any_of(art.all(), &TileArt::Tile::has_walls) && std::ranges::any_of(art.all(), pre_drawn);
}

float level_of(const Tilemap& map, int height) {
    return static_cast<float>(height) + map.record->lift;
}

}  // namespace

Underlaps::Underlaps(SceneState& world, const TileArt& art) : world_(world), art_(art), needed_(needs_underlaps(art)) {}

void Underlaps::face(const Projection& projection) {
    turn_ = projection.turn();
    front_ = front_of(projection);
}

FaceArt Underlaps::wall_of(const TileArt::Tile& tile, glm::ivec2 side) const {
    return tile.wall(is_on_left(side.y != 0, turn_));
}

const TileArt::Tile* Underlaps::look_of(const Cell& cell) const {
    return cell.tile == no_tile ? nullptr : &art_.all()[index_of(cell.tile)];
}

bool Underlaps::stands_still_in_sight(const Tilemap& map) const {
    return map.parallax == none<ParallaxId> && map.shown && world_.shows_layer(map.record->layer);
}

std::optional<Underlaps::Strip> Underlaps::beneath(const Site& site, glm::ivec2 side, bool& asked_others) const {
    const auto maps = world_.terrain.tilemaps();
    const Tilemap& own = maps[site.tilemap];
    if (own.record->kind == TilemapKind::ground) {
        if (const auto strip = from_own_ground(site, side)) return strip;
        // Its own ground leaves no gap for another tilemap to fill.
        if (world_.terrain.top(site.tilemap, site.at + side) == site.cell.height) return std::nullopt;
    }
    // A strip would show through any other picture.
    if (!look_of(site.cell)->hides_cell || (site.cell.tint * site.tint).a < opaque_alpha) return std::nullopt;
    const Cell beside = world_.terrain.cell(site.tilemap, site.at + side);
    if (const TileArt::Tile* other = look_of(beside); other != nullptr && beside.height == site.cell.height) {
        if (other->top != no_index) return Strip{{other->top, beside.tint * site.tint}, beside.height, other->traits};
        if (other->hides_cell) return std::nullopt;
    }
    asked_others = true;
    if (own.parallax != none<ParallaxId>) return std::nullopt;
    for (auto source = static_cast<std::uint32_t>(maps.size()); source-- > 0;) {
        if (source == site.tilemap || !stands_still_in_sight(maps[source])) continue;
        if (const auto strip = from_tilemap(source, site, side)) return strip;
    }
    return std::nullopt;
}

std::optional<Underlaps::Strip> Underlaps::from_own_ground(const Site& site, glm::ivec2 side) const {
    const Cell beside = world_.terrain.cell(site.tilemap, site.at + side);
    const TileArt::Tile& own = *look_of(site.cell);
    const TileArt::Tile* other = look_of(beside);
    const int z = site.cell.height;
    const int rise = (other ? beside.height : world_.terrain.tilemaps()[site.tilemap].record->base) - z;
    if (in_front(side) && rise < 0 && own.has_walls())
        return Strip{wall_of(own, side).times(site.cell.tint).times(site.tint), z, own.traits};
    if (other && !in_front(side) && rise > 0 && other->has_walls())
        return Strip{wall_of(*other, side).times(beside.tint).times(site.tint), z, other->traits};
    if (other && other->top != no_index && (rise == 0 || (in_front(side) && rise < 0)))
        return Strip{{other->top, beside.tint * site.tint}, beside.height, other->traits};
    return std::nullopt;
}

/// A top at the cell's level, or a wall behind it that comes down to that level.
std::optional<Underlaps::Strip> Underlaps::from_tilemap(std::uint32_t source, const Site& site, glm::ivec2 side) const {
    const Tilemap& map = world_.terrain.tilemaps()[source];
    const Cell beside = world_.terrain.cell(source, site.at + side);
    const TileArt::Tile* other = look_of(beside);
    if (other == nullptr || !other->has_walls()) return std::nullopt;
    const float level = level_of(world_.terrain.tilemaps()[site.tilemap], site.cell.height);
    const Cell under = world_.terrain.cell(source, site.at);
    if (under.tile != no_tile && level_of(map, under.height) >= level) return std::nullopt;

    const Colour tint = beside.tint * map.tint_of_meshes();
    if (other->top != no_index && level_of(map, beside.height) == level)
        return Strip{{other->top, tint}, site.cell.height, other->traits};
    const int foot = under.tile != no_tile ? under.height : map.record->base;
    if (map.record->kind == TilemapKind::ground && !in_front(side) && level_of(map, beside.height) > level &&
        level_of(map, foot) == level)
        return Strip{wall_of(*other, side).times(tint), site.cell.height, other->traits};
    return std::nullopt;
}

bool Underlaps::rests_on_ground(std::uint32_t tilemap, glm::ivec2 at, int height) const {
    const auto maps = world_.terrain.tilemaps();
    for (std::uint32_t index = 0; index < maps.size(); ++index) {
        if (maps[index].record->kind != TilemapKind::ground || !stands_still_in_sight(maps[index])) continue;
        const auto top = world_.terrain.top(index, at);
        if (top && std::abs(static_cast<float>(*top) - level_of(maps[tilemap], height)) < 1) return true;
    }
    return false;
}

}  // namespace laige
