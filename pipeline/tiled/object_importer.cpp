#include "tiled/object_importer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "tiled/fault.hpp"

namespace laige::tiled {
namespace {

double reach_of(glm::dvec2 point) {
    return std::max(std::abs(point.x), std::abs(point.y));
}

double radians_of(const MapObject& object) {
    return glm::radians(std::fmod(object.degrees, 360));
}

/// A figure's corners, in the units of objects. A curve gets eight sides a quarter.
std::vector<glm::dvec2> corners_of(const MapObject& object) {
    const glm::dvec2 size = object.size;
    if (object.figure == Figure::polygon || object.figure == Figure::polyline) return object.points;
    if (object.figure == Figure::rectangle) return {{0, 0}, {size.x, 0}, size, {0, size.y}};
    constexpr int sides = 8;
    const glm::dvec2 radius = (object.figure == Figure::capsule ? glm::dvec2(std::min(size.x, size.y)) : size) / 2.0;
    std::vector<glm::dvec2> corners;
    for (int quarter = 0; const glm::dvec2 side : {glm::dvec2(1, 1), {-1, 1}, {-1, -1}, {1, -1}}) {
        const glm::dvec2 centre = size / 2.0 + side * (size / 2.0 - radius);
        for (int i = 0; i < sides + (object.figure == Figure::capsule ? 1 : 0); ++i) {
            const double angle = (quarter * sides + i) * std::numbers::pi / (2 * sides);
            corners.push_back(centre + radius * glm::dvec2(std::cos(angle), std::sin(angle)));
        }
        ++quarter;
    }
    return corners;
}

}  // namespace

void ObjectImporter::give_outline(const MapObject& source, ObjectDefinition& object) const {
    if (source.figure == Figure::point) return;
    const Projection& projection = grid.projection();
    const double angle = radians_of(source);
    const bool boxed = source.figure == Figure::rectangle || source.figure == Figure::ellipse;
    if (boxed && angle == 0 && map.orientation != Orientation::staggered) {
        object.outline = source.figure == Figure::ellipse ? Outline::ellipse : Outline::rectangle;
        object.size = projection.to_ground(grid.object_span(source.size));
        return;
    }
    // Tiled turns a figure on the screen, which on the ground is no rotation.
    object.outline = source.figure == Figure::polyline ? Outline::polyline : Outline::polygon;
    const glm::dvec2 across(std::cos(angle), std::sin(angle));
    for (const glm::dvec2 corner : corners_of(source)) {
        const glm::dvec2 pixels = grid.object_span(corner);
        object.points.emplace_back(projection.to_ground(across * pixels.x + glm::dvec2(-across.y, across.x) * pixels.y),
                                   0);
    }
}

void ObjectImporter::give_sprite(const MapObject& source, const TileRef& tile, ObjectDefinition& object) const {
    const Tileset& tileset = map.tilesets[tile.tileset];
    glm::dvec2 picture = art.size(tile, source.where);
    const glm::dvec2 box = glm::mix(source.size, picture, glm::equal(source.size, glm::dvec2(0)));
    glm::dvec2 scale = box / picture;
    if (tileset.keeps_aspect) scale = glm::dvec2(std::min(scale.x, scale.y));
    if (reach_of(scale) > max_scale || std::min(std::abs(scale.x), std::abs(scale.y)) < 1 / max_scale)
        throw Fault(source.where,
                    fmt::format("an object's size must be from 1/{0} to {0} times its tile's", max_scale));
    const glm::dvec2 usual(map.orientation == Orientation::isometric ? 0.5 : 0, 1);
    glm::dvec2 middle = (0.5 - tileset.alignment.value_or(usual)) * box + tileset.offset * scale;
    if ((tile.flips & gid_swap_axes) != 0) {
        // The turned box keeps its bottom-left corner.
        middle += (box.y - box.x) / 2;
        picture = {picture.y, picture.x};
        scale = {scale.y, scale.x};
    }
    glm::dvec2 pivot = picture / 2.0 - middle / scale;
    if (scale == glm::dvec2(1) && source.degrees == 0) {
        // A picture exactly between two pixels goes to the later in Tiled, and would go to the earlier here.
        const glm::dvec2 corner = grid.projection().to_pixels({glm::dvec2(object.at), 0}) - pivot;
        pivot -= 0.5 * glm::dvec2(glm::lessThan(glm::abs(glm::fract(corner) - 0.5), glm::dvec2(1.0 / 512)));
    }
    AppearanceRecord& look = object.appearance;
    look.sprite = art.sprite(tile, pivot, source.where);
    look.scale = scale;
    look.rotation = static_cast<float>(radians_of(source));
    look.tint = layer.look.colour(source.opacity);
    look.blend = blend;
}

ObjectDefinition ObjectImporter::convert(const MapObject& source) const {
    const LayerSettings& settings = plan.settings;
    ObjectDefinition object;
    object.name = source.name;
    object.type = source.type;
    object.where = source.where;
    object.properties = source.properties;
    inherit(object.properties, {{"tiled.layer", layer.name}});
    object.parallax = parallax;
    object.at = {grid.object_position(source.at) + offset, settings.height.value_or(0) + settings.lift.value_or(0)};
    object.on_ground = settings.kind && !settings.height;
    object.visible = source.visible && layer.look.visible;
    object.appearance.layer = static_cast<std::int16_t>(plan.number);
    if (!source.tile) give_outline(source, object);
    if (source.tile && !plan.is_data()) give_sprite(source, *source.tile, object);
    double span = reach_of(object.size);
    for (const glm::dvec3& point : object.points) span = std::max(span, reach_of(point));
    if (reach_of(object.at) > max_coordinate || span > 2 * max_coordinate)
        throw Fault(source.where, fmt::format("the object leaves the world, which ends at {} tiles", max_coordinate));
    return object;
}

void ObjectImporter::add_to(Scene& scene) const {
    DepthKey highest = 0;
    for (const MapObject& source : layer.objects) {
        ObjectDefinition& object = scene.objects.emplace_back(convert(source));
        if (plan.settings.kind || object.appearance.sprite == none<SpriteId>) continue;
        // An object that Tiled draws out of depth order takes the key of the one before it. On a moving layer all keys
        // are pinned, or the rest would drift past those.
        const glm::vec3 at = object.at;
        const DepthKey natural =
            key_under(scene.depth, scene.projection.row(at.x, at.y), plan.settings.height.value_or(0), plan.number);
        highest = std::max(highest, natural);
        object.appearance.has_key = natural < highest || parallax != none<ParallaxId>;
        if (object.appearance.has_key) object.appearance.key = highest;
    }
}

}  // namespace laige::tiled
