#include <set>

#include "c_stage.hpp"

namespace laige::test {
namespace {

using CSolids = CStage;
using testing::ElementsAre;

TEST_F(CSolids, SlopesAreEditedReadAndStoodOn) {
    laige_cell_edit edit = laige_cell_edit_default();
    edit.slope = {{0, 2, 2, 0}};
    edit.has_slope = 1;
    ok(laige_world_edit(world, ground, {2, 0}, &edit));
    EXPECT_THAT(get(laige_world_cell, world, ground, laige_ivec2{2, 0}).slope.rises, ElementsAre(0, 2, 2, 0));
    EXPECT_EQ(get(laige_world_ground_surface, world, laige_vec2{2.25F, 0.5F}), 1.5F);
    EXPECT_EQ(find(laige_world_surface_height, world, laige_vec3{2.25F, 0.5F, 2}), 1.5F);
    EXPECT_FALSE(find(laige_world_surface_height, world, laige_vec3{2.25F, 0.5F, 1}));
    EXPECT_EQ(get(laige_world_is_solid, world, laige_vec3{2.25F, 0.5F, 1}, 0.0F), 1);
    EXPECT_EQ(get(laige_world_is_solid, world, laige_vec3{2.25F, 0.5F, 2}, 3.0F), 0);
    edit.slope = {{0, 10, 0, 0}};
    EXPECT_TRUE(fails(laige_world_edit(world, ground, {2, 0}, &edit), LAIGE_ERROR_INVALID, "slope"));
}

TEST_F(CSolids, RaisingACornerSlopesTheCellsRoundIt) {
    const laige_cell_rect changed = get(laige_world_raise_land, world, ground, laige_cell_rect{{1, 0}, {0, 0}}, 1);
    EXPECT_EQ(xy(changed.size), glm::dvec2(2, 1));
    std::array<laige_slope, 2> slopes{};
    laige_cell_arrays arrays = laige_cell_arrays_default();
    arrays.slopes = slopes.data();
    arrays.slope_count = slopes.size();
    ok(laige_world_read_cells(world, ground, changed, &arrays));
    EXPECT_THAT(slopes[0].rises, ElementsAre(0, 1, 0, 0));
    EXPECT_THAT(slopes[1].rises, ElementsAre(1, 0, 0, 0));
}

TEST_F(CSolids, EachSpriteOfAnArrayKeepsItsSilhouette) {
    std::array<laige_sprite, 5> sprites{};
    for (std::uint8_t index = 0; laige_sprite & sprite : sprites) {
        sprite = laige_sprite_default();
        sprite.sprite = get(laige_world_find_sprite, world, "pawn");
        sprite.at = {0.5F + static_cast<float>(index) / 8, 0.5F, 0};
        sprite.silhouette = {index, 0, 0, static_cast<std::uint8_t>(index == 2 ? 0 : 255)};
        ++index;
    }
    ok(laige_frame_begin(world, &camera, 1));
    ok(laige_frame_add_sprites(world, sprites.data(), sprites.size()));
    ok(laige_frame_build(world, nullptr));
    const laige_draw_list drawn = get(laige_frame_draw_list, world);
    std::set<int> reds;
    for (const laige_frame_part& part : std::span(drawn.parts, drawn.part_count)) {
        if (part.silhouette.a != 0) reds.insert(part.silhouette.r);
    }
    EXPECT_THAT(reds, ElementsAre(0, 1, 3, 4));
}

TEST_F(CSolids, ACamerasTurnAndCutReachTheDrawList) {
    ok(laige_world_supports_turns(world));
    camera.turn = 1;
    camera.cut = {.height = 3, .opacity = 0.5, .area = {{0, 0}, {2, 1}}, .has_area = 1};
    camera.has_cut = 1;
    ok(laige_frame_begin(world, &camera, 1));
    ok(laige_frame_build(world, nullptr));
    const laige_draw_list list = get(laige_frame_draw_list, world);
    EXPECT_EQ(xy(list.projection.axis_x), glm::dvec2(-32, 16));
    EXPECT_EQ(list.camera.turn, 1);
    EXPECT_EQ(list.camera.cut.opacity, 0.5);
    EXPECT_EQ(xy(list.camera.cut.area.size), glm::dvec2(2, 1));
}

}  // namespace
}  // namespace laige::test
