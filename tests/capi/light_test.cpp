#include "c_stage.hpp"

namespace laige::test {
namespace {

using testing::ElementsAre;

/// A row of white cells, with a wall at the fourth.
const std::string corridor = R"(tiles: {t: {top: art/white.png}}
sprites: {pawn: {image: art/pawn.png, pivot: [4, 12]}}
tilemaps: [{cells: [t t t t t t], heights: [0 0 0 4 0 0]}]
)";

class CLight : public CStage {
protected:
    CLight() {
        workspace.write("art/white.png", Image({4, 4}, Colour()));
        camera.center = {1.5, 0.5};
    }

    void start(const std::string& light, const laige_world_options* options = nullptr) {
        laige_world_destroy(world);
        laige_pack_destroy(pack);
        pack = open(corridor + light);
        world = get(laige_world_create, pack, options);
    }

    laige_frame_stats build_with(std::span<const laige_lamp> lamps) {
        ok(laige_frame_begin(world, &camera, 1));
        ok(laige_frame_add_lamps(world, lamps.data(), lamps.size()));
        return get(laige_frame_build, world);
    }

    /// Of the second cell's middle.
    Colour shade(std::span<const laige_lamp> lamps = {}) {
        build_with(lamps);
        must(gpu().resize({200, 160}));
        laige_renderer* renderer = get(laige_renderer_create, pack, cli::Offscreen::loader());
        get(laige_renderer_draw, renderer, world, nullptr);
        laige_renderer_destroy(renderer);
        return gpu().read({200, 160})[{100, 80}];
    }
};

TEST_F(CLight, ASceneIsLitWithNoCallAndAGameChangesItsAmbientAndItsSun) {
    start("light: {ambient: '#102030', sun: {towards: [-1, 0, 1], colour: '#404040'}}");
    EXPECT_EQ(shade(), (Colour{0x50, 0x60, 0x70}));
    ok(laige_light_start(world));
    EXPECT_EQ(shade(), (Colour{0x50, 0x60, 0x70}));
    EXPECT_EQ(colour(get(laige_light_ambient, world)), (Colour{0x10, 0x20, 0x30}));
    laige_sun sun = get(laige_light_sun, world);
    EXPECT_EQ(xyz(sun.towards), glm::dvec3(-1, 0, 1));
    EXPECT_EQ(colour(sun.colour), (Colour{0x40, 0x40, 0x40}));

    sun.towards.x = 1;
    ok(laige_light_set_sun(world, &sun));
    ok(laige_light_set_ambient(world, {9, 8, 7, 255}));
    EXPECT_EQ(shade(), (Colour{9, 8, 7})) << "in the wall's shadow";
    sun.towards.x = NAN;
    EXPECT_TRUE(fails(laige_light_set_sun(world, &sun), LAIGE_ERROR_INVALID, "towards"));
    EXPECT_EQ(colour(laige_sun_default().colour), (Colour{0, 0, 0}));
}

TEST_F(CLight, EachFieldOfALampArrives) {
    start("light: {ambient: '#000000'}");
    laige_lamp lamp = laige_lamp_default();
    EXPECT_TRUE(fails(laige_frame_add_lamps(world, &lamp, 1), LAIGE_ERROR_INVALID, "laige_frame_begin"));
    // Three tiles away and one up, behind the wall.
    lamp.at = {4.5F, 0.5F, 2};
    lamp.radius = 8;
    lamp.colour = {200, 100, 0, 255};
    lamp.intensity = 2;
    EXPECT_EQ(shade({&lamp, 1}), (Colour{0, 0, 0}));
    lamp.shadows = 0;
    const Colour steady = shade({&lamp, 1});
    EXPECT_NEAR(steady.r, 400 * std::pow(1 - std::sqrt(10) / 8, 2), 2);
    EXPECT_NEAR(steady.g, steady.r / 2.0, 2);
    lamp.flicker = 1;
    const Colour dimmed = shade({&lamp, 1});
    EXPECT_LT(dimmed.r, steady.r);
    lamp.seed = 5;
    EXPECT_NE(shade({&lamp, 1}), dimmed);
}

TEST_F(CLight, LampsPastTheBudgetAreCountedAndTold) {
    std::uint64_t told = 0;
    laige_world_options options = laige_world_options_default();
    EXPECT_EQ(options.max_lamps, 256U);
    options.max_lamps = 2;
    options.user = &told;
    options.on_warning = [](void* user, laige_warning_kind kind, std::uint64_t count) {
        if (kind == LAIGE_WARNING_DROPPED_LAMPS) *static_cast<std::uint64_t*>(user) = count;
    };
    start("light: {ambient: '#000000'}", &options);
    laige_lamp lamp = laige_lamp_default();
    lamp.at = {1.5F, 0.5F, 1};
    const laige_frame_stats stats = build_with(std::vector(5, lamp));
    EXPECT_EQ(stats.lamps, 2U);
    EXPECT_EQ(stats.dropped_lamps, 3U);
    EXPECT_EQ(told, 3U);
}

TEST_F(CLight, FogIsSetFromSightAndRememberedAndReadBack) {
    start("");
    ok(laige_fog_fill(world, LAIGE_FOG_UNSEEN));
    const std::vector<laige_ivec2> seen =
        list(laige_world_list_visible_cells, world, laige_vec3{1.5F, 0.5F, 1}, 4.0F, 1.0F);
    ok(laige_fog_set(world, seen.data(), seen.size(), LAIGE_FOG_SEEN));
    EXPECT_EQ(xy(get(laige_fog_area, world).corner), glm::dvec2(-3, -4));
    ok(laige_fog_limit(world, LAIGE_FOG_REMEMBERED));
    EXPECT_EQ(shade(), (Colour{128, 128, 128}));

    std::array<laige_fog_level, 6> row{7, 9};
    ok(laige_fog_write(world, {{0, 0}, {2, 1}}, row.data(), 2));
    row = {};
    ok(laige_fog_read(world, {{0, 0}, {6, 1}}, row.data(), row.size()));
    EXPECT_THAT(row, ElementsAre(7, 9, 128, 128, 0, 0));
    EXPECT_EQ(get(laige_fog_at, world, laige_ivec2{1, 0}), 9);
    EXPECT_EQ(laige_fog_read(world, {{0, 0}, {6, 2}}, row.data(), row.size()), LAIGE_ERROR_INVALID);
    EXPECT_NE(laige_fog_write(world, {{LAIGE_MAX_FOG_SIDE, 0}, {1, 1}}, row.data(), 1), LAIGE_OK);
}

TEST_F(CLight, FogHidesTheSpritesOfAnArrayThatAskForIt) {
    start("");
    ok(laige_fog_fill(world, LAIGE_FOG_REMEMBERED));
    std::vector<laige_sprite> sprites;
    for (std::uint8_t id = 0; id < 6; ++id) {
        sprites.push_back(pawn_at({0.25F + 0.375F * static_cast<float>(id), 0.5F, 0}));
        sprites.back().id = id;
        sprites.back().hidden_in_fog = id % 3 == 1 ? id : 0;
    }
    build(sprites);
    std::vector<std::uint64_t> picked;
    for (const laige_hit& hit : list(laige_frame_pick_all, world, laige_dvec2{}, laige_dvec2{200, 160}, nullptr)) {
        if (hit.kind == LAIGE_HIT_SPRITE) picked.push_back(hit.id);
    }
    EXPECT_THAT(picked, testing::UnorderedElementsAre(0, 2, 3, 5));
}

}  // namespace
}  // namespace laige::test
