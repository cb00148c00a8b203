#include "c_stage.hpp"

namespace laige::test {
namespace {

using CCamera = CStage;

TEST_F(CCamera, ConvertsBetweenTheWorldAndTheScreen) {
    const laige_projection projection = get(laige_world_projection, world);
    camera.zoom = 2;
    EXPECT_EQ(xy(get(laige_view_world_to_screen, &projection, &camera, laige_dvec3{2.5, 1, 3})), glm::dvec2(164, 16));
    EXPECT_EQ(xy(get(laige_view_screen_to_world, &projection, &camera, laige_dvec2{164, 16}, 3.0)), glm::dvec2(2.5, 1));
    const laige_ray ray = get(laige_view_screen_to_ray, &projection, &camera, laige_dvec2{164, 16});
    EXPECT_EQ(xyz(ray.origin) + 3.0 * xyz(ray.direction), glm::dvec3(2.5, 1, 3));
    EXPECT_EQ(xy(get(laige_view_grid_pick, &projection, &camera, laige_dvec2{100, 80}, 0.4)), glm::dvec2(3, 2));

    const laige_camera part = get(laige_view_part, &projection, &camera, laige_ivec2{100, 80}, laige_ivec2{128, 64});
    EXPECT_EQ(xy(part.center), glm::dvec2(2.5, 1));
    EXPECT_EQ(part.has_parallax_center, 1);
    EXPECT_EQ(xy(part.parallax_center), glm::dvec2(1.5, 1));
}

TEST(CProjection, IsMadeUsedAndChecked) {
    laige_projection projection = get(laige_projection_diamond, laige_dvec2{40, 20}, 5.0);
    EXPECT_EQ(xy(get(laige_projection_tile_size, &projection)), glm::dvec2(40, 20));
    EXPECT_EQ(xy(get(laige_projection_to_pixels, &projection, laige_dvec3{3, 1, 2})), glm::dvec2(40, 30));
    EXPECT_EQ(xy(get(laige_projection_to_ground, &projection, laige_dvec2{40, 30}, 2.0)), glm::dvec2(3, 1));
    EXPECT_EQ(get(laige_projection_depth_key, &projection, laige_depth_rule{LAIGE_DEPTH_RULE_SCREEN_ROW},
                  laige_vec2{3, 1}, 2, 1),
              (513U << 22) + (1U << 21) + 32);

    projection = get(laige_projection_top_down, laige_dvec2{8, 6}, 1.0);
    EXPECT_EQ(xy(projection.axis_y), glm::dvec2(0, 6));
    projection.step = 0;
    laige_dvec2 size;
    EXPECT_TRUE(fails(laige_projection_tile_size(&projection, &size), LAIGE_ERROR_INVALID, "step"));
}

TEST_F(CCamera, TheWorldsRigFollowsAnObjectThatMoves) {
    laige_rig* rig = get(laige_world_rig, world);
    ok(laige_world_follow(world, hero));
    ok(laige_world_tick(world, 1));
    ok(laige_object_move(world, hero, {6, 7, 0}, LAIGE_MOVE_JUMP));
    EXPECT_EQ(xy(get(laige_rig_center, rig)), glm::dvec2(6, 7));
}

TEST(CRig, MovesAsInCpp) {
    const laige_projection projection = laige_projection_default();
    laige_rig* rig = get(laige_rig_create, &projection);
    CameraRig twin{Projection()};
    const auto expect_alike = [&] {
        const laige_camera got = get(laige_rig_view, rig, laige_ivec2{300, 200}, 0.25);
        const Camera want = twin.view({300, 200}, 0.25);
        EXPECT_EQ(xy(got.center), want.center);
        EXPECT_EQ(got.zoom, want.zoom);
        EXPECT_EQ(xy(got.unrounded_center), must(want.unrounded_center));
    };
    laige_rig_settings settings = laige_rig_settings_default();
    settings.smoothing = 0.5;
    settings.zoom_range = {1, 3};
    ok(laige_rig_configure(rig, &settings));
    must(twin.configure({.zoom_range = {1, 3}, .smoothing = 0.5}));
    ok(laige_rig_set_zoom(rig, 9));
    twin.set_zoom(9);
    EXPECT_EQ(get(laige_rig_get_settings, rig).zoom, 3);
    ok(laige_rig_jump_to(rig, {1, 2}));
    twin.jump_to({1, 2});
    expect_alike();
    ok(laige_rig_move_to(rig, {3, 2}));
    twin.move_to({3, 2});
    expect_alike();
    ok(laige_rig_shake(rig, 5, 10));
    twin.shake(5, 10);
    ok(laige_rig_follow(rig, {9, 8, 1}));
    twin.follow({9, 8, 1});
    ok(laige_rig_tick(rig));
    twin.tick();
    expect_alike();
    ok(laige_rig_destroy(rig));
}

TEST(CClock, TurnsSecondsIntoTicks) {
    laige_clock* clock = nullptr;
    EXPECT_TRUE(fails(laige_clock_create(-1, &clock), LAIGE_ERROR_INVALID, "positive"));
    clock = get(laige_clock_create, 20);
    EXPECT_EQ(get(laige_clock_advance, clock, 0.125), 2U);
    EXPECT_EQ(get(laige_clock_alpha, clock), 0.5);
    ok(laige_clock_destroy(clock));
}

}  // namespace
}  // namespace laige::test
