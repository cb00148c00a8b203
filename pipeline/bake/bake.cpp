#include "laige/bake.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numbers>

#include <fmt/format.h>

#include "bake/art_baker.hpp"
#include "bake/tilemap_baker.hpp"

namespace laige {
namespace {

constexpr int default_page_size = 2048;

/// The records that `add` appends to `table`.
Range appended(const auto& table, const auto& add) {
    const std::size_t first = table.size();
    add();
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(table.size() - first)};
}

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

ObjectRecord record_of(const ObjectDefinition& object, const SceneRecord& scene, PackWriter& writer) {
    auto& properties = writer.tables().properties;
    const auto add_properties = [&] {
        for (const PropertyDefinition& property : object.properties) properties.push_back(record_of(property, writer));
    };
    const int flags = (object.z ? 0 : ObjectRecord::follows_ground) | (object.flip_x ? ObjectRecord::flip_x : 0) |
                      (object.flip_y ? ObjectRecord::flip_y : 0);
    return {.name = writer.add_text(object.name),
            .properties = appended(properties, add_properties),
            .sprite = scene.sprites.first + object.sprite,
            .x = static_cast<float>(object.at.x),
            .y = static_cast<float>(object.at.y),
            .z = static_cast<float>(object.z.value_or(0)),
            .scale_x = static_cast<float>(object.scale.x),
            .scale_y = static_cast<float>(object.scale.y),
            .rotation = static_cast<float>(object.rotation * std::numbers::pi / 180),
            .tint = object.tint,
            .layer = static_cast<std::int16_t>(object.layer),
            .blend = object.blend,
            .facing = object.facing,
            .flags = static_cast<std::uint8_t>(flags)};
}

SceneRecord bake_art(const Scene& scene, ArtBaker& art, PackWriter& writer) {
    PackTables& tables = writer.tables();
    SceneRecord record;
    record.tiles = appended(tables.tiles, [&] {
        for (const TileDefinition& tile : scene.tiles)
            tables.tiles.emplace_back(art.bake(tile, scene)).name = writer.add_text(tile.name);
    });
    record.sprites = appended(tables.sprites, [&] {
        for (const SpriteDefinition& sprite : scene.sprites)
            tables.sprites.push_back({writer.add_text(sprite.name), art.bake(sprite, scene)});
    });
    return record;
}

void bake_world(const Scene& scene, SceneRecord& record, PackWriter& writer) {
    PackTables& tables = writer.tables();
    record.name = writer.add_text(scene.name);
    record.axis_x = scene.projection.axis_x();
    record.axis_y = scene.projection.axis_y();
    record.step = scene.projection.step();
    record.background = scene.background;
    record.depth = scene.depth;
    record.chunk_shift = static_cast<std::uint8_t>(std::countr_zero(static_cast<unsigned>(scene.chunk_size)));
    record.tilemaps = appended(tables.tilemaps, [&] {
        for (const TilemapDefinition& tilemap : scene.tilemaps) bake_tilemap(tilemap, scene, writer);
    });
    record.objects = appended(tables.objects, [&] {
        for (const ObjectDefinition& object : scene.objects)
            tables.objects.push_back(record_of(object, record, writer));
    });
}

void check_names(std::span<const Scene> scenes, Diagnostics& diagnostics) {
    std::map<std::string, const Scene*> named;
    for (const Scene& scene : scenes) {
        if (const auto [first, added] = named.emplace(scene.name, &scene); !added) {
            diagnostics.error(scene.where, fmt::format("{} also gives the scene name {}; rename one of the files",
                                                       quote(*first->second->where.file), quote(scene.name)));
        }
    }
}

/// Scenes share pages, so the smallest size that any of them states holds for all.
int page_size_of(std::span<const Scene> scenes) {
    std::optional<int> size;
    for (const Scene& scene : scenes) {
        if (scene.page_size) size = std::min(size.value_or(max_texture_side), *scene.page_size);
    }
    return size.value_or(default_page_size);
}

}  // namespace

std::optional<std::vector<std::byte>> bake(std::span<const Scene> scenes, Diagnostics& diagnostics) {
    check_names(scenes, diagnostics);
    PackWriter writer;
    Atlas atlas;
    {
        ArtBaker art(atlas, diagnostics);
        for (const Scene& scene : scenes) writer.tables().scenes.push_back(bake_art(scene, art, writer));
    }
    if (!diagnostics.ok() || scenes.empty()) return std::nullopt;
    if (auto written = atlas.write(writer, page_size_of(scenes)); !written) {
        diagnostics.error(scenes.front().where, written.error().message);
        return std::nullopt;
    }
    for (std::size_t i = 0; i < scenes.size(); ++i) bake_world(scenes[i], writer.tables().scenes[i], writer);
    return writer.finish();
}

}  // namespace laige
