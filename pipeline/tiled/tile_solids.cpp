#include "tiled/tile_solids.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "internal/facets.hpp"
#include "internal/limits.hpp"
#include "internal/turns.hpp"
#include "laige/parse.hpp"
#include "read/shape_reader.hpp"
#include "tiled/collision_shapes.hpp"

namespace laige::tiled {
namespace {

constexpr int every_tile = -1;

/// Upside down or on its side, it is no longer a picture of its shape.
bool is_upset(const TileRef& tile) {
    return (tile.flips & ~gid_flip_x) != 0;
}

}  // namespace

void MapSolids::take(const NamedSolid& named) {
    const std::string_view name = named.name;
    const bool whole = std::ranges::count(map_.tilesets, name, &Tileset::name) > 0;
    const std::size_t colon = whole ? name.size() : std::min(name.rfind(':'), name.size());
    const auto tileset = std::ranges::find(map_.tilesets, name.substr(0, colon), &Tileset::name);
    const int id =
        whole ? every_tile : parse_whole(name.substr(std::min(colon + 1, name.size())), gid_number).value_or(-1);
    if (tileset == map_.tilesets.end() || (!whole && id < 0)) {
        throw Fault(named.where, fmt::format("{} is neither one of the map's tilesets nor a tile such as {}",
                                             quote(name), quote("tileset:12")));
    }
    const TileRef tile{static_cast<std::size_t>(tileset - map_.tilesets.begin()), id};
    if (!whole) art_.size(tile, named.where);
    given_[tile] = named.solid;
}

Fault MapSolids::fault_of(const TileRef& tile, const Location& where, const std::string& message) const {
    return {where, said_of(map_.tilesets[tile.tileset].title_of(tile.id), message)};
}

void MapSolids::give_to_tiles(ImportContext& context) {
    for (const auto& tile : art_.tiles()) context.attempt([&] { give(tile.first, scene_.tiles[tile.second]); });
}

void MapSolids::give(const TileRef& tile, TileDefinition& definition) {
    const SolidSettings solid = solid_of(tile);
    if (solid.slope && !solid.slope->is_level() && !is_upset(tile)) {
        if (const char* fault = fault_of_slopes(scene_.depth, TilemapKind::ground))
            throw fault_of(tile, solid.where, fault);
        definition.slope = tile.flips == 0 ? *solid.slope : flipped(*solid.slope);
        definition.shape.where = solid.where;
    } else if (may_have_boxes(tile, solid)) {
        const glm::ivec2 box = art_.box_on_layer(tile, solid.where);
        definition.shape = shape_of(tile, solid, box, art_.cell_middle_in(box) - definition.offset);
    }
}

const ShapeDefinition& MapSolids::of_objects(const TileRef& tile, const Location& where) {
    return of_objects_[tile].get([&] {
        const SolidSettings solid = solid_of(tile);
        if (!may_have_boxes(tile, solid)) return ShapeDefinition();
        const glm::ivec2 box = art_.size(tile, where);
        return shape_of(tile, solid, box, art_.cell_middle_in(box) - map_.tilesets[tile.tileset].offset);
    });
}

bool MapSolids::may_have_boxes(const TileRef& tile, const SolidSettings& solid) const {
    return !is_upset(tile) && (solid.boxes || solid.height || !art_.details(tile).shapes.empty());
}

Slope MapSolids::flipped(Slope slope) const {
    return scene_.projection.is_top_down() ? turned(mirrored(slope), 1) : mirrored(slope);
}

SolidSettings MapSolids::solid_of(const TileRef& tile) const {
    const auto first_of = [&](int id, const Settings& settings) {
        const auto found = given_.find({tile.tileset, id});
        return found != given_.end() ? found->second : settings.solid;
    };
    SolidSettings own = first_of(tile.id, art_.details(tile).settings);
    if (own.is_given()) return own;
    SolidSettings shared = first_of(every_tile, map_.tilesets[tile.tileset].settings);
    if (!shared.is_given()) shared.where = map_.tilesets[tile.tileset].where;
    // A tileset's floors have no collision shapes, and stay flat.
    if (art_.details(tile).shapes.empty()) shared.height.reset();
    return shared;
}

/// From the cell's least corner. `middle` is where the cell's middle is in the flipped picture.
ShapeDefinition MapSolids::shape_of(const TileRef& tile, const SolidSettings& solid, glm::ivec2 box,
                                    glm::dvec2 middle) {
    ShapeDefinition shape{{}, {}, {}, solid.where};
    if (!solid.boxes && !art_.details(tile).shapes.empty()) {
        shape.boxes = collision_boxes(tile, solid, box, middle);
        return shape;
    }
    shape.boxes = solid.boxes.value_or(std::vector{SolidBox{{0, 0, 0}, {1, 1, solid.height.value_or(0)}}});
    if (tile.flips == 0) return shape;
    // The picture is flipped about its own middle, which may be beside the cell's.
    const glm::vec3 shift(scene_.projection.to_ground({box.x - 2 * middle.x, 0}), 0);
    for (SolidBox& own : shape.boxes) {
        own = scene_.projection.is_top_down()
                  ? SolidBox{{1 - own.high.x, own.low.y, own.low.z}, {1 - own.low.x, own.high.y, own.high.z}}
                  : mirrored(own);
        own = {own.low + shift, own.high + shift};
    }
    return shape;
}

/// Round each shape that has a height and an area, taken to lie on the ground.
std::vector<SolidBox> MapSolids::collision_boxes(const TileRef& tile, const SolidSettings& solid, glm::ivec2 box,
                                                 glm::dvec2 middle) {
    std::vector<SolidBox> boxes;
    for (const MapObject& shape : art_.details(tile).shapes) {
        const std::optional<double> top = shape.height ? shape.height : solid.height;
        if (!top) continue;
        glm::dvec2 low(max_coordinate);
        glm::dvec2 high(-max_coordinate);
        for (const glm::dvec2 pixel :
             shape_outline(shape, map_.tilesets[tile.tileset], art_.placement(tile, box, shape.where))) {
            low = glm::min(low, scene_.projection.to_ground(pixel - middle) + 0.5);
            high = glm::max(high, scene_.projection.to_ground(pixel - middle) + 0.5);
        }
        if (std::min(high.x - low.x, high.y - low.y) < 1e-3) continue;
        if (!limits::tile_box_corner.contains(low) || !limits::tile_box_corner.contains(high) ||
            boxes.size() == max_boxes) {
            throw fault_of(
                tile, shape.where,
                fmt::format("a tile has at most {} boxes, each within {} tiles of its cell", max_boxes, max_overhang));
        }
        const double base = shape.base.value_or(0);
        if (base > *top) {
            throw fault_of(tile, shape.where,
                           fmt::format("a shape's 'laige.base' must be at most its height of {}, not {}", *top, base));
        }
        boxes.push_back({{low, base}, {high, *top}});
    }
    return boxes;
}

}  // namespace laige::tiled
