#include <cmath>

#include <gmock/gmock.h>

#include "laige/world.hpp"
#include "support/pictures.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

using testing::ElementsAre;

const Camera close_up{{1, 1}, 1, {256, 256}};

class FrameTest : public testing::Test {
protected:
    World world_with(const WorldOptions& options = {},
                     const std::string& scene = "sprites: {pawn: {image: art/pawn.png}}") {
        return must(World::create(workspace.bake(scene), options));
    }

    /// A sprite that `marks_of` knows again by its tint.
    static Sprite marked(std::uint8_t mark, glm::vec3 at) {
        return {.sprite = SpriteId{0}, .at = at, .tint = {mark, 0, 0, 255}};
    }

    static std::vector<int> marks_of(const DrawList& list) {
        std::vector<int> marks;
        for (const Instance& instance : list.instances) {
            if (instance.tint.g == 0) marks.push_back(instance.tint.r);
        }
        return marks;
    }

    SmallWorkspace workspace;
};

TEST_F(FrameTest, OrdersByLayerThenRowThenDeclaration) {
    World world = world_with();
    Frame& frame = world.begin_frame(close_up);
    Sprite above = marked(1, {0, 0, 0});
    above.layer = 1;
    frame.add(above);
    frame.add(marked(2, {2, 0, 0}));
    frame.add(marked(3, {0, 2, 1}));
    frame.add(marked(4, {1, 0.5, 0}));
    frame.add(marked(5, {1, 1, 0}));
    EXPECT_THAT(marks_of(must(frame.build())), ElementsAre(4, 2, 3, 5, 1));
}

TEST_F(FrameTest, EqualKeysGoTilesThenObjectsThenSprites) {
    World world = world_with({}, R"(
tiles: {post: {image: art/pawn.png}}
sprites: {pawn: {image: art/pawn.png}}
tilemaps: [{kind: upright, tint: "#010000", cells: [. post, post .]}]
objects: [{sprite: pawn, at: [1, 1], tint: "#020000"}])");
    Frame& frame = world.begin_frame(close_up);
    frame.add(marked(3, {1, 1, 0}));
    const DrawList list = must(frame.build());
    EXPECT_THAT(marks_of(list), ElementsAre(1, 1, 2, 3));
    EXPECT_LT(list.instances[0].y, list.instances[1].y) << "row-major";
}

TEST_F(FrameTest, PastTheBudgetTheOldestAreDroppedAndReported) {
    std::vector<std::pair<Warning::Kind, std::size_t>> warnings;
    World world =
        world_with({.max_sprites = 3, .on_warning = [&](const Warning& w) { warnings.emplace_back(w.kind, w.count); }});
    Frame& frame = world.begin_frame(close_up);
    for (std::uint8_t mark = 1; mark <= 8; ++mark) frame.add(marked(mark, {1, 1, 0}));
    const DrawList list = must(frame.build());
    EXPECT_THAT(marks_of(list), ElementsAre(6, 7, 8));
    EXPECT_EQ(list.stats.dropped_sprites, 5U);
    EXPECT_THAT(warnings, ElementsAre(std::pair(Warning::Kind::dropped_sprites, 5)));
}

TEST_F(FrameTest, TilesAndObjectsAreOutsideTheSpriteBudget) {
    World world = world_with({.max_sprites = 0, .reserved_tile_quads = 0}, small_scene);
    // Five tops, five walls and the pawn.
    const DrawList list = must(world.begin_frame(close_up).build());
    std::size_t quads = 0;
    for (const Batch& batch : list.batches) quads += batch.count;
    EXPECT_EQ(quads, 11U);
}

TEST_F(FrameTest, AnOverriddenKeyIsUsedAndCounted) {
    World world = world_with();
    Frame& frame = world.begin_frame(close_up);
    Sprite sprite = marked(1, {0, 0, 0});
    sprite.key = 0xFFFFFFFF;
    frame.add(sprite);
    frame.add(marked(2, {2, 2, 0}));
    const DrawList list = must(frame.build());
    EXPECT_THAT(marks_of(list), ElementsAre(2, 1));
    EXPECT_EQ(list.stats.key_overrides, 1U);
}

TEST_F(FrameTest, NonsenseIsLeftOutAndTheRestIsDrawn) {
    World world = world_with({}, "depth: screen_row\n" + small_scene);
    Frame& frame = world.begin_frame(close_up);
    frame.add(marked(1, {NAN, 0, 0}));
    frame.add(marked(2, {0, 0, INFINITY}));
    frame.add({.sprite = SpriteId{99}, .tint = {3, 0, 0, 255}});
    frame.add({.sprite = SpriteId{0}, .scale = {INFINITY, 1}, .tint = {4, 0, 0, 255}});
    frame.add({.sprite = SpriteId{0}, .rotation = NAN, .tint = {5, 0, 0, 255}});
    frame.add(marked(6, {1, 1, 0}));
    const DrawList list = must(frame.build());
    EXPECT_THAT(marks_of(list), ElementsAre(6));
    EXPECT_EQ(list.stats.invalid_sprites, 1U);
    EXPECT_FALSE(world.begin_frame({{NAN, 0}, 1, {8, 8}}).build());
    EXPECT_FALSE(world.begin_frame({{0, 0}, 0, {8, 8}}).build());
}

TEST_F(FrameTest, UnderScreenRowAJumpKeepsTheKeyOfTheSurface) {
    World world = world_with({}, "depth: screen_row\n" + small_scene);
    Frame& frame = world.begin_frame(close_up);
    frame.add({.sprite = SpriteId{0}, .at = {1.5, 1.5, 5.5}});
    must(frame.build());
    const glm::dvec2 body = View(world.projection(), close_up).world_to_screen({1.5, 1.5, 5.75});
    EXPECT_EQ(must(frame.pick(body)).key, depth_key(1.5F, 1.5F, 2, 0));
}

TEST_F(FrameTest, TooManyTilesIsAnErrorAndNotAHole) {
    World world = world_with({.max_tile_quads = 5}, small_scene);
    const auto list = world.begin_frame(close_up).build();
    ASSERT_FALSE(list);
    EXPECT_EQ(list.error().code, ErrorCode::budget);
}

TEST_F(FrameTest, DrawCallsDoNotGrowWithSpritesOrBlends) {
    World world = world_with({}, "atlas: {page_size: 16}\n" + small_scene);
    must(gpu().resize(close_up.viewport));
    Renderer renderer = must(Renderer::create(world.pack(), cli::Offscreen::loader()));
    Frame& frame = world.begin_frame(close_up);
    for (int i = 0; i < 1000; ++i)
        frame.add(
            {.sprite = SpriteId{0}, .at = {1, 1, 2}, .layer = 0, .blend = i % 2 == 0 ? Blend::alpha : Blend::additive});
    const RenderStats stats = must(renderer.draw(frame.build()));
    EXPECT_EQ(stats.draw_calls, 2U) << "the ground, once, and the sprites";
    EXPECT_EQ(stats.instances, 1011U);
    const RenderStats again = must(renderer.draw(frame.build()));
    EXPECT_EQ(again.bytes_uploaded / sizeof(Instance), 1001U + 16) << "the sprites, and the table of pages";
    EXPECT_EQ(renderer.totals().draw_calls, 4U);
}

TEST_F(FrameTest, AnEditUploadsOnlyTheChunksThatItTouches) {
    std::string rows;
    for (int cell = 0; cell < 64 * 64; ++cell) rows += cell % 64 == 63 ? "turf\n" : "turf,";
    workspace.write("wide.csv", rows);
    const std::string scene =
        "tiles: {turf: {top: art/turf.png}}\ntilemaps: [{cells: {file: wide.csv}}, {kind: overlay, cells: [. turf], "
        "tint: '#ff0000'}]";
    World world = world_with({}, scene);
    World other = must(World::create(world.pack()));
    const Camera whole{{32, 32}, 0.125, {512, 256}};
    must(gpu().resize(whole.viewport));
    Renderer renderer = must(Renderer::create(world.pack(), cli::Offscreen::loader()));
    const auto quads_uploaded = [&](World& drawn) {
        return must(renderer.draw(drawn.begin_frame(whole).build())).bytes_uploaded / sizeof(Instance);
    };
    must(world.edit(TilemapId{0}, {40, 40}, {.height = 6}));
    EXPECT_GT(quads_uploaded(world), 64U * 64);
    const std::size_t page_table = quads_uploaded(world);
    EXPECT_LT(page_table, 96U);
    must(world.edit(TilemapId{0}, {1, 0}, {.height = -3}));
    must(world.edit(TilemapId{0}, {20, 9}, {.height = 9}));
    EXPECT_EQ((quads_uploaded(world) - page_table) / (std::uint64_t{16} * 16), 2U);
    const Image patched = gpu().read(whole.viewport);
    EXPECT_GT(quads_uploaded(other), 64U * 64) << "another world's tiles are not taken for these";
    EXPECT_NE(gpu().read(whole.viewport), patched);
    for (const auto& [at, height] : {std::pair(glm::ivec2(40, 40), 6), {{1, 0}, -3}, {{20, 9}, 9}})
        must(other.edit(TilemapId{0}, at, {.height = height}));
    quads_uploaded(other);
    EXPECT_EQ(gpu().read(whole.viewport), patched);
    EXPECT_LT(quads_uploaded(world), 96U) << "the renderer keeps the tiles of both";
}

TEST_F(FrameTest, OnlyRaisedGroundNeedsADepthBuffer) {
    World world = world_with({}, small_scene);
    must(gpu().resize(close_up.viewport, false));
    Renderer renderer = must(Renderer::create(world.pack(), cli::Offscreen::loader()));
    const auto refused = renderer.draw(world.begin_frame(close_up).build());
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().message, testing::HasSubstr("24 depth bits"));
    for (const glm::ivec2 at : {glm::ivec2(2, 0), glm::ivec2(1, 1), glm::ivec2(2, 1)})
        must(world.edit(TilemapId{0}, at, {.height = 0}));
    EXPECT_EQ(must(renderer.draw(world.begin_frame(close_up).build())).draw_calls, 2U);
}

TEST_F(FrameTest, ARendererRefusesAnotherPacksFrame) {
    World world = world_with();
    must(gpu().resize(close_up.viewport));
    Renderer renderer = must(Renderer::create(workspace.bake(small_scene), cli::Offscreen::loader()));
    EXPECT_FALSE(renderer.draw(world.begin_frame(close_up).build()));
}

}  // namespace
}  // namespace laige::test
