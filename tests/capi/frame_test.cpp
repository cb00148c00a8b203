#include <cstring>

#include "c_stage.hpp"

namespace laige::test {
namespace {

class CFrame : public CStage {
protected:
    ~CFrame() override { laige_renderer_destroy(renderer); }

    Image picture(const laige_draw_options* options = nullptr) {
        must(gpu().resize(twin_camera.viewport));
        if (!renderer) renderer = get(laige_renderer_create, pack, cli::Offscreen::loader());
        stats = get(laige_renderer_draw, renderer, world, options);
        return gpu().read(twin_camera.viewport);
    }

    void expect_instances_of(const DrawList& want) {
        const laige_draw_list got = get(laige_frame_draw_list, world);
        ASSERT_EQ(got.instance_count, want.instances.size());
        EXPECT_EQ(std::memcmp(got.instances, want.instances.data(), want.instances.size_bytes()), 0);
    }

    laige_renderer* renderer = nullptr;
    laige_render_stats stats{};
};

/// Each field differs from its default on some sprites and not on their neighbours, over several fills of the queue.
TEST_F(CFrame, EveryFieldOfASpriteArrives) {
    const SpriteId blinker = must(twin.sprite("blinker"));
    const ClipId off = must(twin.pack().clip(blinker, "off"));
    const MaterialId flash = must(twin.material("flash"));
    using Change = std::function<void(laige_sprite&, Sprite&)>;
    const std::vector<Change> changes{
        [](auto& c, auto& cpp) { c.motion = {0.25F, 0.5F, 1}, cpp.motion = {0.25F, 0.5F, 1}; },
        [&](auto& c, auto& cpp) { c.clip = {index_of(off) + 1}, cpp.clip = off; },
        [](auto& c, auto& cpp) { c.started = cpp.started = -3; },
        [](auto& c, auto& cpp) { c.scale = {2, 3}, cpp.scale = {2, 3}; },
        [](auto& c, auto& cpp) { c.rotation = cpp.rotation = 0.5F; },
        [](auto& c, auto& cpp) { c.layer = cpp.layer = -2; },
        [](auto& c, auto& cpp) { c.frame = 1, cpp.frame = 1; },
        [](auto& c, auto& cpp) { c.tint = {10, 200, 30, 240}, cpp.tint = {10, 200, 30, 240}; },
        [&](auto& c, auto& cpp) { c.material = {index_of(flash) + 1}, cpp.material = flash; },
        [](auto& c, auto& cpp) { c.key = 77, c.has_key = 2, cpp.key = 77; },
        [](auto& c, auto& cpp) { c.part = {1, 0, 2, 3}, c.has_part = 255, cpp.part = PixelRect{1, 0, 2, 3}; },
        [](auto& c, auto& cpp) { c.blend = LAIGE_BLEND_MULTIPLY, cpp.blend = Blend::multiply; },
        [](auto& c, auto& cpp) { c.facing = LAIGE_FACING_GROUND, cpp.facing = Facing::ground; },
        [](auto& c, auto& cpp) { c.flip_x = 2, cpp.flip_x = true; },
        [](auto& c, auto& cpp) { c.flip_y = 128, cpp.flip_y = true; },
        [](auto& c, auto& cpp) { c.pickable = 0, cpp.pickable = false; },
        [](auto& c, auto& cpp) { c.direction = {-1, -3}, cpp.direction = {-1, -3}; },
    };
    std::vector<laige_sprite> sprites;
    Frame& frame = twin.begin_frame(twin_camera, 0.5);
    for (std::size_t index = 0; index < 301; ++index) {
        const glm::vec3 at = glm::vec3(index % 17, index / 17, 24) / 8.0F + glm::vec3(1, 1, 0);
        laige_sprite c = pawn_at({at.x, at.y, at.z});
        c.sprite = {index_of(blinker) + 1};
        c.id = index << 40;
        Sprite cpp{.sprite = blinker, .at = at, .id = c.id};
        for (std::size_t change = 0; change < changes.size(); ++change) {
            if ((index + change) % (change + 2) == 0) changes[change](c, cpp);
        }
        sprites.push_back(c);
        frame.add(cpp);
    }
    ok(laige_frame_begin(world, &camera, 0.5));
    ok(laige_frame_add_sprites(world, sprites.data(), 3));
    ok(laige_frame_add_sprites(world, &sprites[3], sprites.size() - 3));
    const laige_frame_stats built = get(laige_frame_build, world);
    const DrawList want = must(frame.build());
    EXPECT_GT(want.instances.size(), 300U);
    EXPECT_EQ(built.key_overrides, 28U);
    EXPECT_EQ(built.invalid_sprites, 0U);
    expect_instances_of(want);

    std::vector<std::uint64_t> got_ids;
    std::vector<std::uint64_t> want_ids;
    for (const laige_hit& hit : list(laige_frame_pick_all, world, laige_dvec2{}, laige_dvec2{200, 160}, nullptr))
        got_ids.push_back(hit.id);
    for (const Hit& hit : frame.pick_all({}, {200, 160})) want_ids.push_back(hit.id);
    EXPECT_GT(got_ids.size(), 200U);
    EXPECT_EQ(got_ids, want_ids);
    EXPECT_TRUE(same(picture(), draw(twin, frame), workspace));
}

TEST_F(CFrame, TextAndScreenSpritesAreThoseOfCpp) {
    std::array texts{laige_text_default(), laige_text_default()};
    texts[0].font = texts[1].font = get(laige_world_find_font, world, "ui");
    texts[0].text = "AV😀";
    texts[0].at = {10, 20};
    texts[0].scale = 2;
    texts[1].text = "AAVV";
    texts[1].size = 2;
    texts[1].pin = {1, 1, 2};
    texts[1].has_pin = 1;
    texts[1].align = LAIGE_ALIGN_RIGHT;
    texts[1].vertical_align = LAIGE_VERTICAL_ALIGN_BOTTOM;
    laige_screen_sprite icon = laige_screen_sprite_default();
    icon.sprite = pawn_at({}).sprite;
    icon.at = {150, 30};
    icon.flip_y = 1;
    ok(laige_frame_begin(world, &camera, 1));
    ok(laige_frame_add_texts(world, texts.data(), 2));
    ok(laige_frame_add_screen_sprites(world, &icon, 1));
    ok(laige_frame_build(world, nullptr));

    const FontId ui = must(twin.font("ui"));
    Frame& frame = twin.begin_frame(twin_camera);
    frame.add_text({.font = ui, .text = "AV😀", .at = {10, 20}, .scale = 2});
    frame.add_text({.font = ui,
                    .text = "AA",
                    .pin = glm::vec3(1, 1, 2),
                    .align = Align::right,
                    .vertical_align = VerticalAlign::bottom});
    frame.add_on_screen({.sprite = must(twin.sprite("pawn")), .at = {150, 30}, .flip_y = true});
    expect_instances_of(must(frame.build()));
    EXPECT_EQ((picture()[{150, 35}]), red);
    EXPECT_EQ(xy(get(laige_pack_measure_text, pack, &texts[1])), glm::dvec2(12, 10));
    EXPECT_EQ(xy(get(laige_frame_screen_draw_list, world).camera.center), glm::dvec2(100, 80));
}

TEST_F(CFrame, PicksCellsObjectsAndSprites) {
    laige_sprite sprite = pawn_at({2.5F, 0.5F, 1});
    sprite.id = 42;
    build({&sprite, 1});
    // The middle of the view is (1.5, 1, 0), so these points are at 32 (x - y) + 84 and 16 (x + y - z) + 40.
    const laige_hit on_sprite = must(find(laige_frame_pick, world, laige_dvec2{148, 68}, nullptr));
    EXPECT_EQ(on_sprite.kind, LAIGE_HIT_SPRITE);
    EXPECT_EQ(on_sprite.id, 42U);
    laige_pick_filter filter = laige_pick_filter_default();
    filter.sprites = 0;
    const laige_hit on_cell = must(find(laige_frame_pick, world, laige_dvec2{148, 68}, &filter));
    EXPECT_EQ(on_cell.kind, LAIGE_HIT_TILE);
    EXPECT_EQ(on_cell.tilemap.number, ground.number);
    EXPECT_EQ(xy(on_cell.cell), glm::dvec2(2, 0));
    EXPECT_EQ(on_cell.face, LAIGE_FACE_TOP);
    EXPECT_EQ(on_cell.point.z, 1);

    const laige_tilemap_id roads = get(laige_world_find_tilemap, world, "roads");
    filter.tilemaps = &roads;
    filter.tilemap_count = 1;
    const auto all = list(laige_frame_pick_all, world, laige_dvec2{}, laige_dvec2{200, 160}, &filter);
    ASSERT_EQ(all.size(), 1U);
    EXPECT_EQ(all[0].kind, LAIGE_HIT_OBJECT);
    EXPECT_EQ(all[0].object.number, hero.number);
    EXPECT_FALSE(find(laige_frame_pick, world, laige_dvec2{1, 1}, nullptr));
}

TEST_F(CFrame, WarningsReachTheCallback) {
    using Heard = std::vector<std::pair<int, std::uint64_t>>;
    Heard heard;
    laige_world_options options = laige_world_options_default();
    options.max_sprites = 2;
    options.user = &heard;
    options.on_warning = [](void* user, laige_warning_kind kind, std::uint64_t count) {
        static_cast<Heard*>(user)->emplace_back(kind, count);
    };
    ok(laige_world_destroy(world));
    world = get(laige_world_create, pack, &options);
    build(std::vector(5, pawn_at({})));
    EXPECT_EQ(heard, (Heard{{LAIGE_WARNING_DROPPED_SPRITES, 3}}));
}

TEST_F(CFrame, AnotherRendererGetsQuadsAndTheirTexels) {
    const laige_sprite sprite = pawn_at({3, 0, 4});
    build({&sprite, 1});
    const DrawList want = [&] {
        Frame& frame = twin.begin_frame(twin_camera);
        frame.add({.sprite = must(twin.sprite("pawn")), .at = {3, 0, 4}});
        return must(frame.build());
    }();
    const auto batches = list(laige_frame_list_batches, world);
    ASSERT_EQ(batches.size(), want.batches.size());
    laige_quad pawn{};
    for (std::size_t index = 0; index < batches.size(); ++index) {
        EXPECT_EQ(batches[index].pass, index_of(want.batches[index].pass));
        const auto quads = list(laige_frame_list_quads, world, index);
        std::size_t next = 0;
        for (const Instance& instance : want.instances_of(want.batches[index]))
            EXPECT_EQ(xy(quads.at(next++).corners[3].screen), xy(want.corners_of(instance)[3].screen));
        EXPECT_EQ(next, quads.size());
        for (const laige_quad& quad : quads) pawn = xyz(quad.position) == glm::dvec3(3, 0, 4) ? quad : pawn;
    }
    EXPECT_EQ(xy(pawn.corners[0].screen), glm::dvec2(176, 12));
    EXPECT_EQ(xy(pawn.corners[3].screen), glm::dvec2(184, 24));
    EXPECT_EQ(pawn.shape, LAIGE_SHAPE_CARD);

    const laige_texture texture = list(laige_pack_list_textures, pack).at(pawn.frame.texture);
    Image page({texture.width, texture.height}, {});
    ok(laige_pack_decode_page(pack, pawn.frame.texture, pawn.frame.page, &page.pixels.front().r,
                              4 * page.pixels.size()));
    EXPECT_EQ(page[glm::ivec2(xy(pawn.frame.position))], red);
    EXPECT_EQ(list(laige_pack_list_atlas_frames, pack).size(), want.tables->frames.size());
    std::size_t count = 0;
    EXPECT_EQ(laige_frame_list_quads(world, batches.size(), nullptr, 0, &count), LAIGE_ERROR_NOT_FOUND);
}

TEST_F(CFrame, TheRendererTakesOptionsAndParameters) {
    laige_sprite sprite = pawn_at({3, 0, 4});
    sprite.material = get(laige_world_find_material, world, "flash");
    ok(laige_world_set_parameter(world, sprite.material, "amount", {1, 0, 0, 0}));
    build({&sprite, 1});
    EXPECT_EQ(get(laige_frame_draw_list, world).parameters[0].x, 1);
    EXPECT_EQ((picture()[{1, 1}]), (Colour{0x10, 0x20, 0x30, 255}));
    laige_draw_options options = laige_draw_options_default();
    options.background = {0, 0, 255, 255};
    options.has_background = 1;
    const Image drawn = picture(&options);
    EXPECT_EQ((drawn[{1, 1}]), (Colour{0, 0, 255, 255}));
    EXPECT_EQ((drawn[{180, 18}]), white);
    EXPECT_GT(stats.draw_calls, 0U);
    EXPECT_EQ(get(laige_renderer_totals, renderer).draw_calls, 2 * stats.draw_calls);
}

TEST_F(CFrame, TheRendererReloadsAndKeepsWhatItNeeds) {
    gpu();
    renderer = get(
        laige_renderer_create_by_address, pack,
        +[](const char* name) { return reinterpret_cast<void*>(cli::Offscreen::loader()(name)); });
    const std::uint64_t pages = get(laige_renderer_pages_uploaded, renderer);
    workspace.write("art/pawn.png", Image({8, 12}, white));
    laige_pack* next = open(c_scene);
    ok(laige_renderer_reload(renderer, next));
    EXPECT_EQ(get(laige_renderer_pages_uploaded, renderer), pages + 1);
    build();
    EXPECT_TRUE(fails(laige_renderer_draw(renderer, world, nullptr, nullptr), LAIGE_ERROR_INVALID, "another pack"));

    ok(laige_world_destroy(world));
    world = get(laige_world_create, next, nullptr);
    ok(laige_pack_destroy(next));
    const laige_sprite sprite = pawn_at({3, 0, 4});
    build({&sprite, 1});
    EXPECT_EQ((picture()[{180, 18}]), white);
}

}  // namespace
}  // namespace laige::test
