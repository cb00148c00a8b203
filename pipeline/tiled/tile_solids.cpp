#include "tiled/tile_solids.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "internal/facets.hpp"
#include "internal/turns.hpp"
#include "laige/parse.hpp"
#include "read/shape_reader.hpp"
#include "tiled/collision_shapes.hpp"
#include "tiled/settings.hpp"

namespace laige::tiled {
namespace {

SolidSettings solid_among(const PropertyList& properties, const Location& where) {
    const Element settings = tile_settings_among(properties, where);
    SolidSettings solid{.where = where};
    if (settings.has("laige.height")) solid.height = settings.number("laige.height", 0, 0, max_height);
    if (!settings.text("laige.boxes").empty()) {
        const std::string form = fmt::format(
            "a list of boxes that have some width and are within {} tiles of the cell, such as [[[0, 0, 0], [1, 1, "
            "2]]]",
            max_overhang);
        solid.boxes = read_as_yaml(settings, "laige.boxes", form,
                                   [](const yaml::Value& value) { return read_boxes(value, limits::tile_box_corner); });
    }
    if (const std::string slope = settings.text("laige.slope"); !slope.empty()) {
        const int digits = parse_whole(slope, Slope::most_digits).value_or(-1);
        solid.slope = digits >= 0 ? Slope::from_digits(digits)
                                  : read_as_yaml(settings, "laige.slope", "four digits such as 0110", read_slope);
    }
    return solid;
}

class SolidGiver {
public:
    SolidGiver(const Map& map, MapArt& art, Scene& scene) : map_(map), art_(art), scene_(scene) {}

    /// Throws if the name is not that of a tileset, or of one of its tiles without flips.
    void take(const NamedSolid& named) {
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

    void give(const TileRef& tile, TileDefinition& definition) {
        const SolidSettings solid = solid_of(tile);
        if (solid.slope && !solid.slope->is_level() && !is_upset(tile)) {
            if (const char* fault = fault_of_slopes(scene_.depth, TilemapKind::ground)) throw Fault(solid.where, fault);
            definition.slope = tile.flips == 0 ? *solid.slope : flipped(*solid.slope);
            definition.shape.where = solid.where;
        } else if (may_have_boxes(tile, solid)) {
            const glm::ivec2 box = art_.box_on_layer(tile, solid.where);
            definition.shape = shape_of(tile, solid, box, foot_in(box) - definition.offset);
        }
    }

    void give(const TileRef& tile, SpriteDefinition& definition) {
        const SolidSettings solid = solid_of(tile);
        if (!may_have_boxes(tile, solid)) return;
        const glm::ivec2 box = art_.size(tile, solid.where);
        const glm::dvec2 middle = foot_in(box) - map_.tilesets[tile.tileset].offset;
        definition.shape = shape_of(tile, solid, box, middle);
        const glm::vec3 shift(scene_.projection.to_ground(middle - definition.pivot.value_or(middle)) - 0.5, 0);
        for (SolidBox& own : definition.shape.boxes) own = {own.low + shift, own.high + shift};
    }

private:
    static constexpr int every_tile = -1;

    /// Upside down or on its side, it is no longer a picture of its shape.
    static bool is_upset(const TileRef& tile) { return (tile.flips & ~gid_flip_x) != 0; }

    bool may_have_boxes(const TileRef& tile, const SolidSettings& solid) const {
        return !is_upset(tile) && (solid.boxes || solid.height || !art_.details(tile).shapes.empty());
    }

    /// Where the middle of the cell is in a picture that has no offset.
    glm::dvec2 foot_in(glm::dvec2 box) const {
        const glm::dvec2 half = scene_.projection.tile_size() / 2.0;
        return {half.x, box.y - half.y};
    }

    Slope flipped(Slope slope) const {
        return scene_.projection.is_top_down() ? turned(mirrored(slope), 1) : mirrored(slope);
    }

    SolidSettings solid_of(const TileRef& tile) const {
        const auto first_of = [&](int id, const PropertyList& properties) {
            const auto found = given_.find({tile.tileset, id});
            return found != given_.end() ? found->second : solid_among(properties, map_.tilesets[tile.tileset].where);
        };
        SolidSettings own = first_of(tile.id, art_.details(tile).properties);
        if (own.slope || own.boxes || own.height) return own;
        SolidSettings shared = first_of(every_tile, map_.tilesets[tile.tileset].properties);
        // A tileset's floors have no collision shapes, and stay flat.
        if (art_.details(tile).shapes.empty()) shared.height.reset();
        return shared;
    }

    /// From the cell's least corner. `middle` is where the cell's middle is in the flipped picture.
    ShapeDefinition shape_of(const TileRef& tile, const SolidSettings& solid, glm::ivec2 box, glm::dvec2 middle) {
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
    std::vector<SolidBox> collision_boxes(const TileRef& tile, const SolidSettings& solid, glm::ivec2 box,
                                          glm::dvec2 middle) {
        std::vector<SolidBox> boxes;
        for (const MapObject& shape : art_.details(tile).shapes) {
            const auto is_height = [](const PropertyDefinition& own) { return own.name == "laige.height"; };
            if (!solid.height && std::ranges::none_of(shape.properties, is_height)) continue;
            const Element own = settings_among(shape.properties, shape.where, {"laige.height", "laige.base"});
            const double top = own.number("laige.height", solid.height.value_or(0), 0, max_height);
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
                throw Fault(shape.where, fmt::format("a tile has at most {} boxes, each within {} tiles of its cell",
                                                     max_boxes, max_overhang));
            }
            boxes.push_back({{low, own.number("laige.base", 0, -max_height, top)}, {high, top}});
        }
        return boxes;
    }

    const Map& map_;
    MapArt& art_;
    Scene& scene_;
    std::map<TileRef, SolidSettings> given_;
};

}  // namespace

void give_solids(const Map& map, std::span<const NamedSolid> given, MapArt& art, Scene& scene, ImportContext& context) {
    SolidGiver giver(map, art, scene);
    for (const NamedSolid& named : given) context.attempt([&] { giver.take(named); });
    for (const auto& tile : art.tiles()) context.attempt([&] { giver.give(tile.first, scene.tiles[tile.second]); });
    for (const auto& variants : art.sprites()) {
        for (const auto& sprite : variants.second)
            context.attempt([&] { giver.give(variants.first, scene.sprites[index_of(sprite.second)]); });
    }
}

}  // namespace laige::tiled
