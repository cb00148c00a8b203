#include "c_stage.hpp"

namespace laige::test {
namespace {

using CWorld = CStage;
using testing::ElementsAre;

TEST_F(CWorld, ListsAndNamesWhatTheSceneHas) {
    const auto tilemaps = list(laige_world_list_tilemaps, world);
    ASSERT_EQ(tilemaps.size(), 2U);
    EXPECT_EQ(text(get(laige_world_tilemap_name, world, tilemaps[1].id)), "roads");
    EXPECT_EQ(tilemaps[1].kind, LAIGE_TILEMAP_OVERLAY);
    EXPECT_EQ(tilemaps[1].follows_ground, 1);
    EXPECT_EQ(tilemaps[1].layer, get(laige_world_find_layer, world, "roads"));
    EXPECT_EQ(text(list(laige_world_list_tiles, world).at(1).name), "slab");
    EXPECT_EQ(text(get(laige_world_tile_name, world, turf)), "turf");
    EXPECT_EQ(text(get(laige_world_tile_name, world, laige_tile_id{})), "");
}

TEST_F(CWorld, EditsOnlyTheFieldsThatAreFlagged) {
    const laige_ivec2 at{2, 0};
    laige_cell_edit edit = laige_cell_edit_default();
    edit.tile = turf;
    edit.height = 5;
    edit.tint = {1, 2, 3, 4};
    edit.has_height = edit.has_tint = 1;
    ok(laige_world_edit(world, ground, at, &edit));
    const laige_cell cell = get(laige_world_cell, world, ground, at);
    EXPECT_EQ(text(get(laige_world_tile_name, world, cell.tile)), "slab");
    EXPECT_EQ(cell.height, 5);
    EXPECT_EQ(colour(cell.tint), (Colour{1, 2, 3, 4}));
    EXPECT_EQ(cell.q, 48);
    EXPECT_EQ(get(laige_world_ground_height, world, laige_vec2{2.5F, 0.5F}), 5);
    EXPECT_EQ(find(laige_world_height_at, world, ground, laige_vec2{2.5F, 0.5F}), 5.0F);

    edit = laige_cell_edit_default();
    edit.has_tile = 1;
    ok(laige_world_edit(world, ground, at, &edit));
    const laige_tile_id cleared = get(laige_world_cell, world, ground, at).tile;
    EXPECT_EQ(cleared.number | cleared.scene, 0U);
    EXPECT_FALSE(find(laige_world_height_at, world, ground, laige_vec2{2.5F, 0.5F}));
}

TEST_F(CWorld, WritesAndReadsRectangles) {
    const std::array<laige_tile_id, 4> tiles{turf, {}, {}, turf};
    const std::array<std::int32_t, 4> heights{1, 2, 3, 4};
    const laige_colour tint{9, 8, 7, 255};
    const laige_cell_values values{tiles.data(), 4, heights.data(), 4, &tint, 1, nullptr, 0};
    ok(laige_world_write_cells(world, ground, {{-1, 1}, {2, 2}}, &values));

    std::array<laige_tile_id, 3> row_tiles{};
    std::array<std::int32_t, 3> row_heights{};
    std::array<laige_colour, 3> row_tints{};
    const laige_cell_arrays arrays{row_tiles.data(), 3, row_heights.data(), 3, row_tints.data(), 3, nullptr, 0};
    ok(laige_world_read_cells(world, ground, {{-1, 1}, {3, 1}}, &arrays));
    EXPECT_THAT((std::array{row_tiles[0].number, row_tiles[1].number, row_tiles[2].number}), ElementsAre(1, 0, 2));
    EXPECT_EQ(row_tiles[0].scene, turf.scene);
    EXPECT_THAT(row_heights, ElementsAre(1, 2, 2));
    EXPECT_EQ(colour(row_tints[1]), colour(tint));
    EXPECT_EQ(colour(row_tints[2]), white);
    EXPECT_TRUE(fails(laige_world_read_cells(world, ground, {{}, {2, 2}}, &arrays), LAIGE_ERROR_INVALID, "4 cells"));

    const laige_ivec2_range extent = must(find(laige_world_extent, world, ground));
    EXPECT_EQ(xy(extent.low), glm::dvec2(-1, 0));
    EXPECT_EQ(xy(extent.high), glm::dvec2(2, 2));
    EXPECT_FALSE(find(laige_world_extent, world, get(laige_world_find_tilemap, world, "roads")));
}

TEST_F(CWorld, HidesTintsAndMeasures) {
    ok(laige_world_show_layer(world, 3, 0));
    EXPECT_EQ(get(laige_world_is_layer_shown, world, 3), 0);
    ok(laige_world_set_tilemap_tint(world, ground, {5, 6, 7, 8}));
    EXPECT_EQ(colour(get(laige_world_tilemap_tint, world, ground)), (Colour{5, 6, 7, 8}));

    ok(laige_world_show_tilemap(world, ground, 0));
    must(twin.show(must(twin.tilemap("ground")), false));
    const laige_dvec2 from{40, 0};
    const laige_pixel_box box = must(find(laige_world_bounds, world, &from, 0));
    const PixelBox want = must(must(twin.bounds(glm::dvec2(40, 0))));
    EXPECT_EQ(xy(box.min), want.min);
    EXPECT_EQ(xy(box.max), want.max);
}

TEST_F(CWorld, FindsAndDescribesObjects) {
    const laige_object_id bog = list(laige_world_list_objects_of_type, world, "area").at(0);
    const laige_object area = get(laige_object_get, world, bog);
    EXPECT_EQ(text(area.name), "bog");
    EXPECT_EQ(area.outline, LAIGE_OUTLINE_POLYGON);
    EXPECT_EQ(area.has_sprite, 0);
    EXPECT_EQ(xyz(list(laige_object_list_points, world, bog).at(2)), glm::dvec3(0, 3, 0));
    EXPECT_EQ(list(laige_world_list_objects, world).size(), 2U);
    EXPECT_EQ(get(laige_world_last_object_number, world), 2U);
    const auto inside = list(laige_world_list_objects_in_area, world, laige_vec2_range{{0, 0}, {1, 1}});
    ASSERT_EQ(inside.size(), 1U);
    EXPECT_EQ(inside[0].number, hero.number);
}

TEST_F(CWorld, MovesRestylesAndSpawnsObjects) {
    ok(laige_object_move(world, hero, {4, 5, 6}, LAIGE_MOVE_JUMP));
    EXPECT_EQ(xyz(get(laige_object_get, world, hero).at), glm::dvec3(4, 5, 6));
    ok(laige_object_place_on_ground(world, hero, {1.5F, 1.5F}, LAIGE_MOVE_GLIDE));
    laige_sprite style = get(laige_object_get, world, hero).sprite;
    style.scale = {2, 3};
    ok(laige_object_restyle(world, hero, &style));
    ok(laige_object_show(world, hero, 0));
    const laige_object changed = get(laige_object_get, world, hero);
    EXPECT_EQ(xyz(changed.at), glm::dvec3(1.5, 1.5, 2));
    EXPECT_EQ(xy(changed.sprite.scale), glm::dvec2(2, 3));
    EXPECT_EQ(changed.visible, 0);

    laige_spawn spawn = laige_spawn_default();
    spawn.name = "north";
    spawn.prefab = get(laige_world_find_prefab, world, "camp");
    spawn.at = {7, 8};
    spawn.z = 3;
    spawn.has_z = 1;
    const laige_object_id camp = get(laige_object_spawn, world, &spawn);
    const laige_object guard = get(laige_object_get, world, get(laige_world_find_object, world, "north.guard"));
    EXPECT_EQ(guard.parent.number, camp.number);
    EXPECT_EQ(xy(guard.at), glm::dvec2(8, 8));
    EXPECT_EQ(get(laige_object_get, world, camp).at.z, 3);
}

TEST_F(CWorld, ReadsPropertiesOfEachKind) {
    EXPECT_EQ(text(get(laige_scene_property, world, "music").text), "calm.ogg");
    const laige_value level = get(laige_scene_property, world, "level");
    EXPECT_EQ(level.kind, LAIGE_VALUE_INTEGER);
    EXPECT_EQ(level.integer, 3);
    EXPECT_EQ(level.real, 3);
    EXPECT_EQ(get(laige_scene_property, world, "gravity").real, 9.5);
    EXPECT_EQ(get(laige_scene_property, world, "hard").boolean, 1);
    EXPECT_EQ(get(laige_scene_property, world, "missing").kind, LAIGE_VALUE_NULL);
    EXPECT_EQ(get(laige_tile_property, world, turf, "cost").integer, 2);
    EXPECT_EQ(get(laige_tilemap_property, world, ground, "wet").kind, LAIGE_VALUE_BOOLEAN);
    EXPECT_EQ(list(laige_scene_list_properties, world).size(), 4U);
    EXPECT_EQ(text(list(laige_tile_list_properties, world, turf).at(0).name), "cost");
    EXPECT_EQ(text(list(laige_tilemap_list_properties, world, ground).at(0).name), "wet");
}

TEST_F(CWorld, SetsThePropertyThatTheKindNames) {
    laige_value value{.text = {"bluebell", 4}, .integer = -7, .real = 0.25, .boolean = 9, .kind = 0};
    const auto set = [&](laige_value_kind kind) {
        value.kind = kind;
        ok(laige_object_set_property(world, hero, "team", &value));
        const laige_value read = get(laige_object_property, world, hero, "team");
        EXPECT_EQ(read.kind, kind);
        return read;
    };
    EXPECT_EQ(set(LAIGE_VALUE_BOOLEAN).boolean, 1);
    EXPECT_EQ(set(LAIGE_VALUE_INTEGER).integer, -7);
    EXPECT_EQ(set(LAIGE_VALUE_REAL).real, 0.25);
    EXPECT_EQ(text(set(LAIGE_VALUE_TEXT).text), "blue");
    EXPECT_EQ(list(laige_object_list_properties, world, hero).size(), 1U);
    set(LAIGE_VALUE_NULL);
    EXPECT_TRUE(list(laige_object_list_properties, world, hero).empty());
}

TEST_F(CWorld, ScrollsAndReplacesParallax) {
    const laige_parallax_id sky = get(laige_world_find_parallax, world, "sky");
    ok(laige_world_tick(world, 3));
    EXPECT_EQ(get(laige_world_ticks, world), 3);
    laige_parallax layer = get(laige_parallax_get, world, sky);
    EXPECT_EQ(xy(layer.uv), glm::dvec2(0.375, 0));
    layer.factor = {0.25, 0.75};
    ok(laige_parallax_replace(world, sky, &layer));
    EXPECT_EQ(xy(get(laige_parallax_get, world, sky).factor), glm::dvec2(0.25, 0.75));
    layer.scale = -1;
    EXPECT_TRUE(fails(laige_parallax_replace(world, sky, &layer), LAIGE_ERROR_INVALID, "scale"));
}

TEST_F(CWorld, ParticlesRunAsInCpp) {
    laige_particles* particles = get(laige_world_particles, world);
    laige_emitter emitter = laige_emitter_default();
    emitter.sprite = pawn_at({}).sprite;
    emitter.at = {1, 2, 3};
    emitter.spread = {0.5, 0.25};
    emitter.velocity = {{-0.125, 0, 0}, {0.125, 0.25, 0.5}};
    emitter.life = {20, 40};
    emitter.rate = 2;
    const laige_emitter_id added = get(laige_particles_add_emitter, particles, &emitter);
    ok(laige_particles_burst(particles, get(laige_world_find_emitter, world, "smoke"), 5));
    ok(laige_world_tick(world, 10));

    must(twin.particles().add({.sprite = must(twin.sprite("pawn")),
                               .at = {1, 2, 3},
                               .spread = {0.5, 0.25},
                               .velocity = {{-0.125, 0, 0}, {0.125, 0.25, 0.5}},
                               .life = {20, 40},
                               .rate = 2}));
    must(twin.particles().burst(must(twin.emitter("smoke")), 5));
    twin.tick(10);
    EXPECT_EQ(get(laige_particles_hash, particles), twin.particles().hash());
    const auto live = list(laige_particles_list, particles);
    ASSERT_EQ(live.size(), 25U);
    EXPECT_EQ(xyz(live[9].at), twin.particles()[9].at);
    EXPECT_EQ(live[9].emitter.number, added.number);

    emitter.rate = 0.5;
    ok(laige_particles_replace_emitter(particles, added, &emitter));
    EXPECT_EQ(list(laige_particles_list_emitters, particles).at(added.number - 1).rate, 0.5);
    ok(laige_particles_remove_emitter(particles, added));
    EXPECT_EQ(laige_particles_burst(particles, added, 1), LAIGE_ERROR_NOT_FOUND);
}

TEST(CParticles, APoolRunsWithoutAWorld) {
    laige_particle_settings settings = laige_particle_settings_default();
    settings.capacity = 3;
    laige_particles* particles = get(laige_particles_create, &settings, 1U, 1U);
    laige_emitter emitter = laige_emitter_default();
    emitter.sprite = {1};
    emitter.on_ground = 1;
    emitter.rate = 5;
    ok(laige_particles_set_ground(particles, get(laige_particles_add_emitter, particles, &emitter), 4));
    ok(laige_particles_tick(particles));
    EXPECT_EQ(list(laige_particles_list, particles).at(2).at.z, 4);
    EXPECT_EQ(get(laige_particles_dropped, particles), 2U);
    ok(laige_particles_destroy(particles));
}

TEST_F(CWorld, SavesTheBytesThatCppDoes) {
    set_height({0, 0}, 4);
    must(twin.edit(must(twin.tilemap("ground")), {0, 0}, {.height = 4}));
    const void* saved = nullptr;
    std::size_t size = get(laige_world_save_edits, world, nullptr, &saved);
    EXPECT_TRUE(std::ranges::equal(std::span(static_cast<const std::byte*>(saved), size), must(twin.save_edits())));
    set_height({0, 0}, 9);
    ok(laige_world_restore_edits(world, saved, size, nullptr));
    EXPECT_EQ(get(laige_world_cell, world, ground, laige_ivec2{}).height, 4);
    EXPECT_EQ(laige_world_restore_edits(world, saved, size - 1, nullptr), LAIGE_ERROR_DAMAGED);

    laige_save_options options = laige_save_options_default();
    options.without_tilemaps = &ground;
    options.without_tilemap_count = 1;
    size = get(laige_world_save_edits, world, &options, &saved);
    ok(laige_world_restore_edits(world, saved, size, nullptr));
    EXPECT_EQ(get(laige_world_cell, world, ground, laige_ivec2{}).height, 0);
}

TEST_F(CWorld, ARestoreAsksAboutLostNames) {
    World older =
        must(World::create(workspace.bake(replaced(c_scene, "tiles:\n", "tiles:\n  lava: {top: art/turf.png}\n"))));
    must(older.edit(must(older.tilemap("ground")), {0, 0}, {.tile = must(older.tile("lava"))}));
    const std::vector<std::byte> saved = must(older.save_edits());
    const auto restore = [&](const char* answer) {
        laige_restore_options options = laige_restore_options_default();
        options.user = static_cast<void*>(&answer);
        options.replace = [](void* user, laige_name_kind kind, const char* name) {
            EXPECT_EQ(kind, LAIGE_NAME_TILE);
            EXPECT_STREQ(name, "lava");
            return *static_cast<const char**>(user);
        };
        if (laige_world_restore_edits(world, saved.data(), saved.size(), &options) != LAIGE_OK)
            return std::string_view("refused");
        return text(get(laige_world_tile_name, world, get(laige_world_cell, world, ground, laige_ivec2{}).tile));
    };
    EXPECT_EQ(restore(nullptr), "refused");
    EXPECT_EQ(restore("slab"), "slab");
    EXPECT_EQ(restore(""), "turf");
}

TEST_F(CWorld, SnapshotsOutlastItAndGiveTheirDifferences) {
    laige_snapshot* before = get(laige_snapshot_create, world);
    set_height({1, 0}, 6);
    laige_spawn spawn = laige_spawn_default();
    spawn.sprite.sprite = get(laige_world_find_sprite, world, "hut");
    spawn.at = {2.5F, 1.5F};
    const laige_object_id hut = get(laige_object_spawn, world, &spawn);
    laige_snapshot* after = get(laige_snapshot_create, world);
    ok(laige_world_destroy(world));

    EXPECT_EQ(get(laige_snapshot_height, before, ground, laige_ivec2{1, 0}), 0);
    EXPECT_EQ(get(laige_snapshot_height, after, ground, laige_ivec2{1, 0}), 6);
    EXPECT_EQ(get(laige_snapshot_tile, after, ground, laige_ivec2{1, 0}).number, turf.number);
    EXPECT_EQ(get(laige_snapshot_building, after, laige_ivec2{2, 1}).number, hut.number);
    const auto changes = list(laige_snapshot_list_changes, after, before);
    ASSERT_EQ(changes.size(), 2U);
    EXPECT_EQ(xy(changes[0]), glm::dvec2(1, 0));
    EXPECT_EQ(xy(changes[1]), glm::dvec2(2, 1));
    ok(laige_snapshot_destroy(before));
    ok(laige_snapshot_destroy(after));
}

}  // namespace
}  // namespace laige::test
