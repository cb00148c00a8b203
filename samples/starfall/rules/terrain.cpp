#include "rules/terrain.hpp"

#include <algorithm>
#include <cstdlib>

#include <glm/common.hpp>

namespace starfall {

glm::ivec2 cell_of(glm::vec2 point) {
    return glm::floor(point);
}

glm::vec2 middle_of(glm::ivec2 cell) {
    return glm::vec2(cell) + 0.5F;
}

Terrain::Terrain(laige::World& world)
    : world_(world),
      size_(static_cast<int>(world.properties().number("size"))),
      sea_(world.tile("~").value()),
      ground_(world.tilemap("ground").value()),
      uprights_(world.tilemap("uprights").value()),
      decks_{world.tilemap("bridge").value(), world.tilemap("jetty").value()} {}

bool Terrain::contains(glm::ivec2 cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size_ && cell.y < size_;
}

laige::Cell Terrain::cell_at(Spot spot) const {
    if (!contains(spot.cell)) return {};
    if (spot.level == Level::ground) return world_.cell(ground_, spot.cell).value();
    for (const laige::TilemapId deck : decks_) {
        if (const laige::Cell cell = world_.cell(deck, spot.cell).value(); cell.tile != laige::no_tile) return cell;
    }
    return {};
}

int Terrain::height(Spot spot) const {
    const laige::Cell cell = cell_at(spot);
    return cell.tile == laige::no_tile || (cell.tile == sea_ && !is_dry_shore(spot.cell)) ? sea : cell.height;
}

/// A cell of sea is mostly beach if three of its corners touch sand.
bool Terrain::is_dry_shore(glm::ivec2 cell) const {
    const auto is_sand = [&](glm::ivec2 way) { return world_.properties(cell_at({cell + way}).tile).flag("sand"); };
    const auto is_sandy = [&](glm::ivec2 way) { return is_sand(way) || is_sand({way.x, 0}) || is_sand({0, way.y}); };
    return std::ranges::count_if(std::array<glm::ivec2, 4>{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}}, is_sandy) >= 3;
}

float Terrain::footing(Spot spot, glm::vec2 point) const {
    const auto floor = static_cast<float>(height(spot));
    return world_.surface_height({point, floor + step_height}).value().value_or(floor);
}

Spot Terrain::spot_under(glm::vec3 point) const {
    const int deck = height({cell_of(point), Level::deck});
    return {cell_of(point), deck != sea && static_cast<float>(deck) <= point.z ? Level::deck : Level::ground};
}

bool Terrain::is_clear(glm::ivec2 cell) const {
    const laige::Objects objects = world_.objects();
    const auto blocks = [&](laige::ObjectId id) {
        const laige::Object object = objects.get(id).value();
        return object.footprint.x > 0 || object.type == "obstacle";
    };
    constexpr float inside = 0.49F;  // What only touches the cell's edge does not block it.
    return std::ranges::none_of(objects.in_area({middle_of(cell) - inside, middle_of(cell) + inside}), blocks) &&
           world_.cell(uprights_, cell).value().tile == laige::no_tile &&
           !world_.properties(cell_at({cell}).tile).flag("water");
}

bool Terrain::has_headroom(glm::ivec2 cell, int feet) const {
    constexpr int deck_thickness = 1;
    const int deck = height({cell, Level::deck});
    return deck == sea || feet + headroom <= deck - deck_thickness;
}

bool Terrain::can_stand(Spot spot) const {
    const int feet = height(spot);
    return feet != sea && (spot.level == Level::deck || (is_clear(spot.cell) && has_headroom(spot.cell, feet)));
}

bool Terrain::can_step(Spot from, Spot to) const {
    if (!can_stand(to) || std::abs(height(to) - height(from)) > step_height) return false;
    // The side of stairs can be too high, also where their cell is not.
    if (std::abs(footing(to) - footing(from)) > step_height + 0.01F) return false;
    const glm::ivec2 way = to.cell - from.cell;
    if (way.x != 0 && way.y != 0) {
        const std::array square{from, to, Spot{{from.cell.x, to.cell.y}}, Spot{{to.cell.x, from.cell.y}}};
        return std::ranges::all_of(square, [&](Spot spot) {
            return spot.level == Level::ground && can_stand(spot) && footing(spot) == static_cast<float>(height(to));
        });
    }
    // The walker crosses the edge at the higher of the two heights.
    const int feet = std::max(height(from), height(to));
    return std::ranges::all_of(std::array{from, to}, [&](Spot spot) {
        if (spot.level == Level::ground) return has_headroom(spot.cell, feet);
        return world_.properties(cell_at(spot).tile).text("runs") == (way.x != 0 ? "x" : "y");
    });
}

bool Terrain::can_shape(glm::ivec2 cell, int height) const {
    return height >= 0 && height <= highest && contains(cell - 1) && contains(cell + 1) && is_clear(cell) &&
           has_headroom(cell, height);
}

void Terrain::shape(glm::ivec2 cell, int height) {
    // What was sand or sea stays sandy, so that the shore never draws back from under the walker.
    const laige::TileId was = cell_at({cell}).tile;
    const char* heap = was == sea_ || world_.properties(was).flag("sand") ? "dune" : "soil";
    const laige::TileId tile = world_.tile(height == 0 ? "s1" : heap).value();
    laige::or_throw(world_.edit(ground_, cell, {.tile = tile, .height = height}));
    for (const char* name : {"paths", "stairs"}) {
        if (was != sea_) laige::or_throw(world_.edit(world_.tilemap(name).value(), cell, {.tile = laige::no_tile}));
    }
    // No foam washes on the beach round new sand.
    const std::array shadow{world_.tile("sh").value()};
    if (world_.properties(tile).flag("sand"))
        laige::or_throw(world_.write_cells(world_.tilemap("shadows").value(), {cell - 1, {3, 3}}, {.tiles = shadow}));
}

}  // namespace starfall
