#include <gtest/gtest.h>

#include "laige/world.hpp"
#include "support/ray_cast.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

const Camera pick_camera{{3.25, 3.5}, 1, {560, 400}};

Seen seen_of(const std::optional<Hit>& hit) {
    if (!hit) return {};
    if (hit->kind == Hit::Kind::object) return {.billboard = static_cast<int>(hit->object)};
    return {static_cast<int>(hit->tilemap), -1, hit->cell, hit->height, hit->face};
}

/// Picks across the picture, wherever the truth is the same one pixel all round.
void expect_picks(const Model& model, const Truth& truth) {
    Workspace workspace;
    World world = must(World::create(workspace.bake(scene_of(model, workspace))));
    Frame& frame = world.begin_frame(pick_camera);
    must(frame.build());
    int hits = 0;
    for (int i = 0; i < 79 * 56; ++i) {
        const glm::ivec2 pixel(1 + i % 79 * 7, 1 + i / 79 * 7);
        const Seen want = truth.seen[pixel];
        bool clear = true;
        for (int near = 0; near < 9; ++near)
            clear = clear && truth.seen[pixel + glm::ivec2(near % 3, near / 3) - 1] == want;
        if (!clear) continue;
        hits += want == Seen{} ? 0 : 1;
        ASSERT_EQ(seen_of(frame.pick(glm::dvec2(pixel) + 0.5)), want) << pixel.x << ',' << pixel.y;
    }
    EXPECT_GT(hits, 500);
}

TEST(Pick, EqualsTheRayCastOverHillsBlocksAndBridges) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        Maker maker(seed);
        Model model = maker.terrain(-1, 3, seed % 2 == 1);
        Ground& deck = model.grounds.emplace_back();
        deck.base = 5;
        for (int x = 0; x < 8; ++x) deck.columns[{x, 5}] = {1, 6};
        maker.populate(model, 25);
        maker.populate(model, 3, 1);
        if (seed >= 2) model.axis_y = {-12, 16};
        expect_picks(model, cast_rays(model, pick_camera));
    }
}

TEST(Pick, EqualsPaintersOrderUnderScreenRow) {
    Maker maker(5);
    Model model = maker.terrain(0, 3);
    model.settings = "depth: screen_row";
    maker.populate(model, 25);
    expect_picks(model, paint_by_rows(model, pick_camera));
}

class PickTest : public testing::Test {
protected:
    SmallWorkspace workspace;
    View view{Projection(), pick_camera};
};

TEST_F(PickTest, ADeclaredSpriteGivesItsIdUnlessAHillHidesIt) {
    World world = must(World::create(workspace.bake(small_scene)));
    Frame& frame = world.begin_frame(pick_camera);
    const SpriteId pawn = must(world.sprite("pawn"));
    frame.add({.sprite = pawn, .at = {2.5, 1.5, 1}, .id = 0x1234'5678'9ABC});
    frame.add({.sprite = pawn, .at = {0.9, 0.9, 0}, .id = 7});
    must(frame.build());

    const glm::dvec2 seen = view.world_to_screen({2.5, 1.5, 1.25});
    const Hit hit = must(frame.pick(seen));
    EXPECT_EQ(hit.kind, Hit::Kind::sprite);
    EXPECT_EQ(hit.id, 0x1234'5678'9ABCU);
    EXPECT_EQ(must(frame.pick(seen, {.sprites = false})).cell, glm::ivec2(2, 1));
    EXPECT_EQ(must(frame.pick(view.world_to_screen({0.9, 0.9, 0.25}))).cell, glm::ivec2(1, 1));
    EXPECT_FALSE(frame.pick({NAN, 0}));
}

TEST_F(PickTest, AGhostIsPickedAndABakedShadowIsNot) {
    Image shadowed({8, 12}, {0, 0, 0, 90});
    shadowed[{0, 0}] = red;
    workspace.write("shadowed.png", shadowed);
    workspace.write("ghost.png", Image({8, 12}, {255, 255, 255, 90}));
    World world = must(World::create(workspace.bake(R"(
sprites: {ghost: {image: ghost.png}, shadowed: {image: shadowed.png}}
objects: [{name: ghost, sprite: ghost, at: [1, 1]}, {name: shadowed, sprite: shadowed, at: [1, 1]}])")));
    Frame& frame = world.begin_frame(pick_camera);
    must(frame.build());
    const glm::dvec2 feet = view.world_to_screen({1, 1, 0});
    EXPECT_EQ(must(world.objects().get(must(frame.pick(feet - glm::dvec2(0, 4))).object)).name, "ghost");
    EXPECT_EQ(must(world.objects().get(must(frame.pick(feet - glm::dvec2(3.5, 11.5))).object)).name, "shadowed");
}

}  // namespace
}  // namespace laige::test
