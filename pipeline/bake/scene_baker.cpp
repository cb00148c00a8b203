#include "bake/scene_baker.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "bake/join_baker.hpp"
#include "bake/light_baker.hpp"
#include "bake/tilemap_baker.hpp"
#include "fonts/font_baker.hpp"

namespace laige {
namespace {

PropertyRecord record_of(const PropertyDefinition& property, PackWriter& writer) {
    PropertyRecord record;
    record.name = writer.add_text(property.name);
    record.kind = static_cast<PropertyKind>(property.value.index());
    if (const auto* flag = std::get_if<bool>(&property.value)) record.bits = *flag ? 1 : 0;
    if (const auto* whole = std::get_if<std::int64_t>(&property.value))
        record.bits = std::bit_cast<std::uint64_t>(*whole);
    if (const auto* real = std::get_if<double>(&property.value)) record.bits = std::bit_cast<std::uint64_t>(*real);
    if (const auto* text = std::get_if<std::string>(&property.value)) record.text = writer.add_text(*text);
    return record;
}

/// Appends `convert` of each definition to the table.
Range add_all(auto& table, const auto& definitions, const auto& convert) {
    return appended(table, [&] {
        for (const auto& definition : definitions) table.push_back(convert(definition));
    });
}

Range add_properties(const PropertyList& properties, PackWriter& writer) {
    return add_all(writer.tables().properties, properties,
                   [&](const auto& property) { return record_of(property, writer); });
}

Range add_points(std::span<const glm::dvec3> points, PackWriter& writer) {
    glm::dvec3 last{};
    double distance = 0;
    return add_all(writer.tables().points, points, [&](glm::dvec3 point) {
        distance = std::min(distance + glm::distance(std::exchange(last, point), point), 1e9);
        return PointRecord{point, static_cast<float>(distance)};
    });
}

/// From the object's own position, and for a loop back to it.
std::vector<glm::dvec3> route_of(const ObjectDefinition& object) {
    std::vector<glm::dvec3> route = object.path;
    if (route.empty()) return route;
    route.emplace(route.begin());
    if (object.playback == Playback::loop) route.emplace_back();
    return route;
}

template <class Id>
Id counted_from(Id id, std::uint32_t first) {
    return id == none<Id> ? id : Id{first + index_of(id)};
}

ObjectRecord record_of(const ObjectDefinition& object, const SceneRecord& scene, LampTable& lamps, PackWriter& writer) {
    AppearanceRecord look = object.appearance;
    look.sprite = counted_from(look.sprite, scene.sprites.first);
    look.material = counted_from(look.material, scene.materials.first);
    if (look.sprite != none<SpriteId>)
        look.clip = counted_from(look.clip, writer.tables().sprites[index_of(look.sprite)].clips.first);
    return {.name = writer.add_text(object.name),
            .type = writer.add_text(object.type),
            .properties = add_properties(object.properties, writer),
            .parent = object.parent,
            .parallax = object.parallax,
            .at = object.at,
            .on_ground = object.on_ground,
            .size = object.size,
            .points = add_points(object.points, writer),
            .path = add_points(route_of(object), writer),
            .speed = static_cast<float>(object.speed),
            .playback = object.playback,
            .outline = object.outline,
            .visible = object.visible,
            .appearance = look,
            .lamp = lamps.add(object.lamp)};
}

MaterialRecord record_of(const MaterialDefinition& material, PackWriter& writer) {
    const auto convert = [&](const ParameterDefinition& p) {
        return ParameterRecord{writer.add_text(p.name), p.value, p.size};
    };
    return {writer.add_text(material.name), writer.add_text(material.source),
            add_all(writer.tables().parameters, material.parameters, convert),
            static_cast<std::uint8_t>(material.margin)};
}

void check_frames(std::span<const ObjectDefinition> objects, std::span<const SpriteRecord> sprites,
                  Diagnostics& diagnostics) {
    for (const ObjectDefinition& object : objects) {
        const AppearanceRecord& look = object.appearance;
        if (look.sprite == none<SpriteId> || look.frame == no_index) continue;
        // A sprite without frames has had its own error.
        if (const std::uint32_t count = sprites[index_of(look.sprite)].cels.count; count > 0 && look.frame >= count)
            diagnostics.error(object.where,
                              fmt::format("'frame' is {}, and the sprite's last is {}", look.frame, count - 1));
    }
}

}  // namespace

SceneRecord bake_art(const Scene& scene, ArtBaker& art, PackWriter& writer, Diagnostics& diagnostics,
                     TaskCounter& counter) {
    PackTables& tables = writer.tables();
    LampTable lamps(tables.lamps);
    SceneRecord record;
    record.tiles = add_all(tables.tiles, scene.tiles, [&](const TileDefinition& tile) {
        counter.begin();
        TileRecord baked = art.bake(tile, scene);
        baked.properties = add_properties(tile.properties, writer);
        baked.lamp = lamps.add(tile.lamp);
        return baked;
    });
    // A fault in one picture of a set is seldom news in the next.
    record.variant_art = add_all(tables.variant_art, scene.variant_art, [&](const auto& tile) {
        return diagnostics.ok() ? art.bake(tile, scene) : TileRecord();
    });
    record.sprites = add_all(tables.sprites, scene.sprites, [&](const auto& sprite) {
        counter.begin();
        return art.bake(sprite, scene);
    });
    record.parallax = add_all(tables.parallax, scene.parallax, [&](const ParallaxDefinition& definition) {
        Named<Parallax> named{writer.add_text(definition.name), definition.layer};
        if (definition.image) named.value.image = art.bake(*definition.image, scene);
        return named;
    });
    record.fonts = appended(tables.fonts, [&] { bake_fonts(scene, art, writer, diagnostics); });
    record.materials =
        add_all(tables.materials, scene.materials, [&](const auto& material) { return record_of(material, writer); });
    if (tables.materials.size() > max_materials)
        diagnostics.error(scene.where, fmt::format("a pack holds at most {} materials", max_materials));
    check_frames(scene.objects, slice(tables.sprites, record.sprites), diagnostics);
    for (const PrefabDefinition& prefab : scene.prefabs) {
        if (diagnostics.ok()) check_frames(prefab.objects, slice(tables.sprites, record.sprites), diagnostics);
    }
    return record;
}

void bake_world(const Scene& scene, SceneRecord& record, PackWriter& writer, TaskCounter& counter) {
    PackTables& tables = writer.tables();
    record.name = writer.add_text(scene.name);
    record.axis_x = scene.projection.axis_x();
    record.axis_y = scene.projection.axis_y();
    record.step = scene.projection.step();
    record.background = scene.background;
    record.depth = scene.depth;
    record.chunk_shift = static_cast<std::uint8_t>(std::countr_zero(static_cast<unsigned>(scene.chunk_size)));
    record.tick_rate = static_cast<std::uint16_t>(scene.tick_rate);
    record.relief = static_cast<float>(scene.relief);
    record.may_turn = scene.may_turn;
    record.particles = scene.particles;
    record.camera = scene.camera;
    record.light = bake_light(scene.light, tables);
    record.properties = add_properties(scene.properties, writer);
    record.joins = appended(tables.joins, [&] {
        for (std::size_t index = 0; index < scene.tiles.size(); ++index) {
            if (!scene.tiles[index].join.variants.empty()) bake_join(TileId{index}, scene.tiles[index].join, tables);
        }
    });
    record.renames = add_all(tables.renames, scene.renames, [&](const Rename& rename) {
        return RenameRecord{writer.add_text(rename.before), writer.add_text(rename.now), rename.kind};
    });
    record.tilemaps = add_all(tables.tilemaps, scene.tilemaps, [&](const TilemapDefinition& tilemap) {
        counter.begin();
        TilemapRecord baked = bake_tilemap(tilemap, scene, writer);
        baked.properties = add_properties(tilemap.properties, writer);
        return baked;
    });
    SceneRecord map = record;
    map.tiles.count -=
        static_cast<std::uint32_t>(std::ranges::count(scene.tiles, true, &TileDefinition::from_terrain_set));
    record.map_digest = writer.map_digest(map);
    LampTable lamps(tables.lamps);
    const auto bake_object = [&](const ObjectDefinition& object) { return record_of(object, record, lamps, writer); };
    record.objects = add_all(tables.objects, scene.objects, bake_object);
    record.prefabs = add_all(tables.prefabs, scene.prefabs, [&](const PrefabDefinition& prefab) {
        return Named<Range>{writer.add_text(prefab.name), add_all(tables.prefab_objects, prefab.objects, bake_object)};
    });
    record.emitters = add_all(tables.emitters, scene.emitters, [&](const EmitterDefinition& definition) {
        Named<Emitter> named{writer.add_text(definition.name), definition.emitter};
        named.value.sprite = counted_from(named.value.sprite, record.sprites.first);
        return named;
    });
    const auto layer_name = [&](const auto& named) {
        return Named<std::int16_t>{writer.add_text(named.name), static_cast<std::int16_t>(named.layer)};
    };
    record.layers = add_all(tables.layers, scene.tilemaps, layer_name);
    record.layers.count += add_all(tables.layers, scene.layers, layer_name).count;
}

}  // namespace laige
