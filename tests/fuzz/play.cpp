#include <algorithm>
#include <array>
#include <tuple>

#include "targets.hpp"

namespace laige::fuzz {
namespace {

constexpr glm::ivec2 viewport{96, 64};
constexpr std::uint32_t most_visited = 6;

/// What a renderer takes on trust.
void check_list(const DrawList& list) {
    const PackTables& tables = *list.tables;
    for (const Batch& batch : list.batches) {
        const auto instances = batch.resident ? list.resident.instances : list.instances;
        for (const Slice& slice : list.slices_of(batch)) {
            expect(slice.count > 0 && std::size_t{slice.first} + slice.count <= instances.size(),
                   "a slice lies within its instances");
        }
        expect(batch.texture < tables.textures.size(), "a batch has a texture");
        expect(batch.material == none<MaterialId> || index_of(batch.material) < tables.materials.size(),
               "a batch's material is the pack's");
        for (const Instance& instance : list.instances_of(batch)) {
            const FrameView& frame = list.frame_of(instance);
            expect(frame.page < tables.textures.at(frame.texture).pages.count, "a frame lies on a page");
        }
    }
}

void draw_view(World& world, const Camera& camera) {
    Frame& frame = world.begin_frame(camera, 0.5);
    const glm::vec3 at(camera.center, 0);
    for (std::uint32_t id = 0; id < most_visited; ++id) {
        frame.add({.sprite = SpriteId{id}, .at = at});
        frame.add({.sprite = SpriteId{id / 2}, .at = at, .clip = ClipId{id}, .direction = {-1, 1}, .rotation = 1});
    }
    if (world.scene().light.given) frame.add_lamp({.at = at + 1.0F, .radius = 2});
    const auto list = frame.build();
    if (!list) return;
    check_list(*list);
    for (const glm::dvec2 pixel : {glm::dvec2(viewport / 2), glm::dvec2(0.5), glm::dvec2(50.5, 27.5)}) {
        const auto hit = frame.pick(pixel);
        if (hit && hit->kind == HitKind::tile)
            expect(index_of(hit->tilemap) < world.scene().tilemaps.count, "a picked tile is on a tilemap");
    }
}

void read_all(const Properties& properties) {
    for (std::size_t index = 0; index < std::min<std::size_t>(properties.size(), most_visited); ++index) {
        std::ignore = properties.value_at(index);
        std::ignore = properties.number(properties.name_at(index));
    }
}

/// The first cell of the tilemap's first chunk.
glm::ivec2 start_of(const World& world, TilemapId tilemap) {
    const PackTables& tables = world.pack().tables();
    const auto chunks = slice(tables.chunks, slice(tables.tilemaps, world.scene().tilemaps)[index_of(tilemap)].chunks);
    return chunks.empty() ? glm::ivec2() : glm::ivec2(chunks[0].x, chunks[0].y) * (1 << world.scene().chunk_shift);
}

void visit_tilemap(World& world, TilemapId tilemap) {
    const glm::ivec2 at = start_of(world, tilemap);
    read_all(world.properties(tilemap));
    std::ignore = world.show(tilemap, true);
    draw_and_pick(world, at + 1);
    std::ignore = world.height_at(tilemap, at);
    std::ignore = world.extent(tilemap);
    std::ignore = world.surface_height({at, 9});
    std::ignore = world.raise_land(tilemap, {at, {1, 1}}, 2);
    std::ignore = world.edit(tilemap, at + 1, {.height = 3});
    std::ignore = world.edit(tilemap, at, {.tile = no_tile});
    if (const TileId tile{index_of(tilemap) / 2};
        world.edit(tilemap, at - 1, {.tile = tile, .tint = Colour{9, 9, 9}})) {
        const auto cell = world.cell(tilemap, at - 1);
        expect(!cell || cell->tile == tile, "an edit is read back");
    }
    draw_and_pick(world, at + 1);
}

void visit_object(World& world, ObjectId id) {
    const auto object = world.objects().get(id);
    if (!object) return;
    read_all(object->properties);
    expect(world.objects().find(object->name).has_value(), "an object is found by its name");
    if (object->sprite) draw_and_pick(world, glm::dvec2(object->at), 2);
    std::ignore = world.objects().place_on_ground(id, {1, 1});
    if (index_of(id) % 3 == 2) std::ignore = world.objects().remove(id);
}

void visit_light(World& world) {
    Lighting light = world.lighting();
    const glm::ivec2 corner = world.scene().light.fog_corner;
    draw_and_pick(world, corner);
    light.limit_fog(fog_remembered);
    const std::array<std::uint8_t, 4> levels{0, 9, 200, 255};
    std::array<std::uint8_t, 4> read{};
    if (const CellRect rect{corner - 1, {2, 2}}; light.write_fog(rect, levels))
        expect(light.read_fog(rect, read) && read == levels, "fog is read back");
    light.fill_fog(fog_unseen);
    if (const auto seen = world.visible_cells({0.5, 0.5, 3}, 4)) {
        expect(light.set_fog(*seen, fog_seen).has_value(), "cells in sight take fog");
        expect(seen->empty() || light.fog_at(seen->front()) == fog_seen, "a cell in sight is seen");
    }
    draw_and_pick(world, {1, 1});
    std::ignore = light.set_sun({{1, -2, 0.5}, {90, 90, 90}});
}

void play_scene(World& world) {
    read_all(world.properties());
    read_all(world.properties(TileId{0}));
    world.tick(2);
    draw_view(world, world.camera().view(viewport));
    std::ignore = world.bounds();
    draw_view(world,
              {.center = {1, 1}, .viewport = viewport, .turn = 3, .cut = CameraCut{1, CellRect{{}, {2, 2}}, 0.5}});
    if (world.scene().light.given) visit_light(world);
    for (std::uint32_t id = 0; id < std::min(world.scene().tilemaps.count, most_visited); ++id)
        visit_tilemap(world, TilemapId{id});
    for (std::uint32_t id = 0; id < most_visited; ++id) visit_object(world, ObjectId{id});
    for (std::uint32_t id = 0; id < std::min(world.scene().prefabs.count, most_visited); ++id)
        std::ignore = world.objects().spawn({.prefab = PrefabId{id}, .name = "new"});
    std::ignore = world.objects().in_area({{-2, -2}, {2, 2}});
    for (std::uint32_t id = 0; id < std::min(world.scene().fonts.count, most_visited); ++id) {
        Frame& frame = world.begin_frame({{0, 0}, 1, viewport});
        frame.add_text({.font = FontId{world.scene().fonts.first + id}, .text = "AV\t?\nA", .at = {4, 4}});
        if (frame.build()) std::ignore = frame.pick_all({0, 0}, viewport);
    }
    if (const auto saved = world.save_edits()) std::ignore = world.restore_edits(*saved);
    world.tick(7);
    for (const double zoom : {0.125, 0.03, 0.001}) draw_and_pick(world, {1, 1}, zoom);
}

}  // namespace

WorldOptions small_world(std::string_view scene) {
    return {.scene = scene,
            .max_sprites = 10,
            .max_new_emitters = 1,
            .cached_chunks = 4,
            .max_edited_chunks = 6,
            .max_new_chunks = 3,
            .reserved_tile_quads = 64,
            .max_tile_quads = 1 << 13,
            .on_warning = [](const Warning& /*warning*/) {},
            .max_lamps = 4};
}

void draw_and_pick(World& world, glm::dvec2 center, double zoom) {
    draw_view(world, {center, zoom, viewport});
}

void play(const Pack& pack) {
    for (const SceneRecord& scene : pack.tables().scenes) {
        if (auto world = World::create(with_light(pack), small_world(pack.tables().text(scene.name))))
            play_scene(*world);
    }
}

}  // namespace laige::fuzz
