#include <numbers>
#include <set>

#include "screen/block_font.hpp"

namespace laige::test {
namespace {

class ScreenSprites : public Stage {
protected:
    /// A bar of 9 by 4 pixels, whose left third is green and the rest white. Its pivot is between two pixels.
    ScreenSprites() {
        Image picture({9, 4}, white);
        fill(picture, {0, 0}, {3, 4}, green);
        workspace.write("bar.png", picture);
    }

    World world_with(const std::string& more = "", const WorldOptions& options = {}) {
        return world_of("background: '#000000'\nsprites: {bar: {image: bar.png}, pawn: {image: art/pawn.png}}\n" + more,
                        options);
    }

    static constexpr SpriteId bar{0};
    static constexpr SpriteId pawn{1};
    const Camera camera{{3.3, 1.7}, 2.7, {64, 48}};
};

TEST_F(ScreenSprites, KeepTheirTexelsOnPixels) {
    for (const std::string filter : {"nearest", "linear"}) {
        World world = world_with("filter: " + filter);
        Frame& frame = world.begin_frame(camera);
        frame.add_on_screen({.sprite = bar, .at = {10, 10}});
        frame.add_on_screen({.sprite = bar, .at = {30.2, 10}, .flip_x = true});
        Image want({64, 48}, black);
        fill(want, {6, 6}, {9, 4});
        fill(want, {6, 6}, {3, 4}, green);
        fill(want, {26, 6}, {9, 4});
        fill(want, {32, 6}, {3, 4}, green);
        EXPECT_TRUE(alike_in_place(draw(world, frame), want, workspace, 1)) << filter;
    }
}

TEST_F(ScreenSprites, TakePartsScalesRotationsAndMaterials) {
    World world = world_with("materials: {ink: {code: 'vec4 material(vec4 c) { return vec4(0, 0, c.a, c.a); }'}}");
    Frame& frame = world.begin_frame(camera);
    frame.add({.sprite = pawn, .at = {3.3, 1.7, 0}, .tint = transparent, .part = PixelRect{1, 1, 2, 2}});
    frame.add_on_screen({.sprite = bar, .at = {20, 20}, .scale = {2, 3}, .part = PixelRect{0, 0, 5, 4}});
    frame.add_on_screen({.sprite = bar, .at = {20, 20}, .part = PixelRect{0, 0, 0, 4}});
    frame.add_on_screen({.sprite = pawn, .at = {40, 30}, .rotation = std::numbers::pi_v<float> / 2});
    frame.add_on_screen({.sprite = pawn, .at = {10, 40}, .material = MaterialId{0}});
    Image want({64, 48}, black);
    fill(want, {11, 8}, {10, 12});
    fill(want, {11, 8}, {6, 12}, green);
    fill(want, {40, 26}, {12, 8}, red);
    fill(want, {6, 28}, {8, 12}, {0, 0, 255, 255});
    EXPECT_TRUE(same(draw(world, frame), want, workspace));
    EXPECT_TRUE(same(draw(world, frame), want, workspace)) << "when it is built again";
}

TEST_F(ScreenSprites, CoverTheWholeWorldAndAreNotPicked) {
    World world = world_with(
        "tiles: {t: {top: art/slab.png}}\n"
        "tilemaps: [{origin: [3, 1], cells: [t t, t t], heights: 1, layer: 511}]");
    Frame& frame = world.begin_frame(camera);
    frame.add_on_screen({.sprite = pawn, .at = {32, 24}});
    EXPECT_EQ(count_of(draw(world, frame), red), 8 * 12);
    EXPECT_EQ(must(frame.pick({32.5, 20.5})).kind, HitKind::tile);
}

TEST_F(ScreenSprites, APinnedOneNeverShakesAgainstItsSprite) {
    World world = world_with();
    Renderer renderer = renderer_for(world.pack());
    const glm::vec3 motion(0.0137F, 0.0041F, 0);
    for (const glm::ivec2 size : {glm::ivec2(96, 64), {97, 65}}) {
        std::set<std::pair<int, int>> gaps;
        for (int step = 0; step < 60; ++step) {
            world.tick();
            world.camera().move_to(glm::dvec2(0.007, 0.0013) * static_cast<double>(step));
            const double alpha = step % 7 / 7.0;
            const glm::vec3 at = motion * static_cast<float>(step);
            Frame& frame = world.begin_frame(world.camera().view(size, alpha), alpha);
            frame.add({.sprite = pawn, .at = at, .motion = motion});
            frame.add_on_screen({.sprite = bar, .at = {0, -14}, .pin = at, .motion = motion});
            const Image picture = draw(renderer, frame);
            const glm::ivec2 gap = corner_of(picture, red) - corner_of(picture, green);
            gaps.emplace(gap.x, gap.y);
        }
        EXPECT_EQ(gaps, (decltype(gaps){{0, 6}})) << size.x;
    }
}

TEST_F(ScreenSprites, PastTheBudgetTheOldestInViewGo) {
    std::vector<Warning> warnings;
    World world =
        world_with("", {.max_screen_sprites = 3, .on_warning = [&](const Warning& what) { warnings.push_back(what); }});
    Frame& frame = world.begin_frame(camera);
    for (const float x : {5.0F, 10.0F, 15.0F, 900.0F, 20.0F, 25.0F, -900.0F})
        frame.add_on_screen({.sprite = pawn, .at = {x, 20}});
    const DrawList list = must(frame.build());
    EXPECT_EQ(list.stats.dropped_screen_sprites, 2);
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_EQ(warnings.front().count, 2);
    std::vector<glm::vec2> corners;
    for (const Instance& quad : list.instances) corners.push_back(list.corners_of(quad).front().screen);
    EXPECT_EQ(corners, (std::vector<glm::vec2>{{11, 8}, {16, 8}, {21, 8}}));
    EXPECT_TRUE(must(world.begin_frame(camera).build()).instances.empty());
}

}  // namespace
}  // namespace laige::test
