#include "tiled/object_importer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "tiled/figure.hpp"
#include "tiled/light_settings.hpp"

namespace laige::tiled {
namespace {

double reach_of(glm::dvec2 point) {
    return std::max(std::abs(point.x), std::abs(point.y));
}

/// From its position.
glm::dvec2 middle_of(const ObjectDefinition& object) {
    if (object.points.empty()) return object.size / 2.0;
    glm::dvec3 low = object.points.front();
    glm::dvec3 high = low;
    for (const glm::dvec3& point : object.points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    return (low + high) / 2.0;
}

}  // namespace

void ObjectImporter::give_outline(const MapObject& source, ObjectDefinition& object) const {
    if (source.figure == Figure::point) return;
    const Projection& projection = grid.projection();
    const bool boxed = source.figure == Figure::rectangle || source.figure == Figure::ellipse;
    const bool on_ground_axes =
        map.orientation == Orientation::orthogonal || (map.orientation == Orientation::isometric && !source.is_text);
    if (boxed && radians_of(source) == 0 && on_ground_axes) {
        object.outline = source.figure == Figure::ellipse ? Outline::ellipse : Outline::rectangle;
        object.size = projection.to_ground(grid.object_axes() * source.size);
        return;
    }
    object.outline = source.figure == Figure::polyline ? Outline::polyline : Outline::polygon;
    for (const glm::dvec2 corner : outline_of(source, grid.object_axes()))
        object.points.emplace_back(projection.to_ground(corner), 0);
}

ObjectImporter::Stance ObjectImporter::stance_of(const MapObject& source, const TileRef& tile, bool has_lamp) const {
    const glm::dvec2 picture = art.size(tile, source.where);
    const glm::dvec2 usual(map.orientation == Orientation::isometric ? 0.5 : 0, 1);
    Stance stance{glm::mix(source.size, picture, glm::equal(source.size, glm::dvec2(0))),
                  map.tilesets[tile.tileset].alignment.value_or(usual)};
    // Rotated, it is no longer a picture of its boxes.
    const ShapeDefinition& shape = solids.of_objects(tile, source.where);
    if (!shape.boxes.empty() && radians_of(source) == 0) stance.shape = &shape;
    if (!has_lamp && stance.shape == nullptr) return stance;
    // Lamps and boxes turn with the world about the position, so that must be where the picture meets the ground.
    const glm::dvec2 foot(map.orientation == Orientation::orthogonal ? stance.anchor.x : 0.5, 1);
    stance.shift = grid.projection().to_ground(rotation_by(radians_of(source)) * ((foot - stance.anchor) * stance.box));
    stance.anchor = foot;
    return stance;
}

void ObjectImporter::give_sprite(const MapObject& source, const TileRef& tile, const Stance& stance,
                                 ObjectDefinition& object) const {
    const Tileset& tileset = map.tilesets[tile.tileset];
    glm::dvec2 picture = art.size(tile, source.where);
    const glm::dvec2 box = stance.box;
    glm::dvec2 scale = tileset.scale_into(box, picture);
    if (reach_of(scale) > max_scale || std::min(std::abs(scale.x), std::abs(scale.y)) < 1 / max_scale)
        throw Fault(source.where,
                    fmt::format("an object's size must be from 1/{0} to {0} times its tile's", max_scale));
    const glm::dvec2 room = glm::abs(box / scale);
    glm::dvec2 middle = (0.5 - stance.anchor) * box + tileset.offset * scale;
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
    look.sprite = art.sprite(tile, pivot, room, source.light.wholly_unlit.value_or(false), stance.shape, source.where);
    look.scale = scale;
    look.rotation = static_cast<float>(radians_of(source));
    look.tint = layer.look.colour(source.opacity);
    look.blend = blend;
    if (!object.lamp) return;
    // As its boxes do, it counts from the cell that the picture would stand on in a tile layer.
    const glm::dvec2 shown =
        rotation_by(look.rotation) * (scale * (art.cell_middle_in(picture) - tileset.offset - pivot));
    // The runtime scales and mirrors the offset by the scale along x.
    object.lamp =
        moved(object.lamp, grid.projection().to_ground(shown / glm::dvec2(scale.x, std::abs(scale.x))), source.where);
}

ObjectDefinition ObjectImporter::convert(const MapObject& source, bool hidden_by_layer) const {
    const LayerSettings& settings = plan.settings;
    ObjectDefinition object;
    object.name = source.name;
    object.type = source.type;
    object.where = source.where;
    object.properties = source.properties;
    if (source.tile) {
        const PropertyList& shapes = art.shapes(*source.tile, source.where);
        if (!shapes.empty()) context.charge(bytes_of(shapes), source.where);
        inherit(object.properties, shapes);
    }
    inherit(object.properties, {{"tiled.layer", layer.name}});
    object.parallax = parallax;
    if (!source.tile) give_outline(source, object);
    object.lamp = source.tile
                      ? moved(lamp_of_tile(map, *source.tile, source.light, source.where), {-0.5, -0.5}, source.where)
                      : lamp_of_shape(source, middle_of(object));
    const std::optional<TileRef> drawn = plan.is_data() ? std::nullopt : source.tile;
    const Stance stance = drawn ? stance_of(source, *drawn, object.lamp.has_value()) : Stance();
    const glm::dvec2 shown_at = grid.object_position(source.at) + offset + stance.shift;
    const auto [at, height, on_ground] = settings.kind && !settings.height
                                             ? ground.footing(shown_at)
                                             : MapGround::Footing{shown_at, settings.height.value_or(0), false};
    object.at = {at, (on_ground ? 0 : height) + settings.lift.value_or(0)};
    object.on_ground = on_ground;
    object.visible = source.visible && layer.look.visible;
    object.appearance.layer = static_cast<std::int16_t>(plan.number);
    object.appearance.hidden_in_fog = is_hidden_in_fog(map, source, hidden_by_layer);
    if (drawn) give_sprite(source, *drawn, stance, object);
    double span = reach_of(object.size);
    for (const glm::dvec3& point : object.points) span = std::max(span, reach_of(point));
    if (reach_of(object.at) > max_coordinate || span > 2 * max_coordinate)
        throw Fault(source.where, fmt::format("the object leaves the world, which ends at {} tiles", max_coordinate));
    return object;
}

PaintedBox ObjectImporter::box_of(const MapObject& source, const TileRef& tile, const ObjectDefinition& object,
                                  const Scene& scene) const {
    const AppearanceRecord& look = object.appearance;
    const SpriteDefinition& sprite = scene.sprites[index_of(look.sprite)];
    glm::dvec2 size = art.size(tile, source.where);
    if ((tile.flips & gid_swap_axes) != 0) size = {size.y, size.x};
    glm::dvec2 low{};
    glm::dvec2 high = size;
    for (const ImageSource& frame : sprite.frames.images) {
        if (!frame.untrimmed || !frame.resized) continue;
        low = glm::min(low, glm::dvec2(frame.untrimmed->corner));
        high = glm::max(high, glm::dvec2(frame.untrimmed->corner + *frame.resized));
    }
    const glm::dvec2 scale = look.scale;
    const glm::dmat2 turn = rotation_by(look.rotation);
    const glm::dvec2 middle = scene.projection.to_pixels(object.at) +
                              turn * (scale * ((low + high) / 2.0 - sprite.pivot.value_or(glm::dvec2())));
    const glm::dvec2 half = scale * (high - low) / 2.0;
    const glm::dvec2 reach = glm::abs(turn[0] * half.x) + glm::abs(turn[1] * half.y);
    const glm::vec3 at = object.at;
    return {middle - reach, middle + reach,
            key_under(scene.depth, scene.projection.row(at.x, at.y), plan.settings.height.value_or(0), plan.number)};
}

/// Only an object that Tiled paints over one that is nearer needs a key of its own.
void ObjectImporter::pin_keys(std::span<const PaintedBox> boxes, std::span<const std::size_t> objects,
                              Scene& scene) const {
    if (std::ranges::is_sorted(boxes, {}, &PaintedBox::key)) return;
    const std::vector<DepthKey> keys = keys_for_painting_order(boxes);
    // On a moving layer the rest would drift past a fixed key.
    const bool all = parallax != none<ParallaxId> && !std::ranges::equal(keys, boxes, {}, {}, &PaintedBox::key);
    for (std::size_t index = 0; index < keys.size(); ++index) {
        AppearanceRecord& look = scene.objects[objects[index]].appearance;
        look.has_key = all || keys[index] != boxes[index].key;
        if (look.has_key) look.key = keys[index];
    }
}

void ObjectImporter::add_to(Scene& scene) const {
    bool hidden_by_layer = false;
    context.attempt([&] { hidden_by_layer = hides_in_fog(layer); });
    std::vector<PaintedBox> boxes;
    std::vector<std::size_t> painted;
    for (const MapObject& source : layer.objects) {
        if (context.attempt([&] { scene.objects.push_back(convert(source, hidden_by_layer)); })) continue;
        if (plan.settings.kind || !source.tile) continue;
        boxes.push_back(box_of(source, *source.tile, scene.objects.back(), scene));
        painted.push_back(scene.objects.size() - 1);
    }
    pin_keys(boxes, painted, scene);
}

}  // namespace laige::tiled
