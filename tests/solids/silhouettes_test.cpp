#include "solids/solid_stage.hpp"

namespace laige::test {
namespace {

using Silhouettes = SolidStage;

constexpr Colour cyan{0, 240, 250, 255};

TEST_F(Silhouettes, ShowBehindHillsWallsAndLaterCardsAndNowhereElse) {
    Model model = walled();
    for (int x = 1; x < 4; ++x) model.grounds[0].columns[{x, 6}].height = 2;
    const Billboard tree{.image = Image({40, 70}, green), .pivot = {20, 70}, .at = {6.5, 6.5, 0}};
    // Behind the hill, the wall and the tree; before the tree; and before each other in the open.
    for (const glm::dvec2 at :
         {glm::dvec2(2.5, 5.5), {3.5, 2.5}, {5.75, 6.25}, {7.25, 6.75}, {5.5, 0.5}, {5.75, 0.625}}) {
        model.billboards.push_back(pole({at, 0}));
        model.billboards.back().silhouette = cyan;
    }
    model.billboards.push_back(tree);
    World world = world_of(model);
    for (int turn = 0; turn < 4; ++turn) {
        const Camera camera = at_turn(turn, {{4, 4}, 1, {560, 400}});
        EXPECT_TRUE(shows(world, model, camera)) << turn;
    }
    EXPECT_GT(count_of(draw(world, {{4, 4}, 1, {560, 400}}), cyan), 200);
}

TEST_F(Silhouettes, ALaterCardThatIsItselfHiddenSetsNoneOff) {
    Model model = walled();
    model.grounds.push_back({{}, 3});
    for (int cell = 0; cell < 9; ++cell) model.grounds[1].columns[{5 + cell % 3, 5 + cell / 3}] = {1, 4};
    const auto is_wall = [](const Seen& seen) { return seen.solid >= 0; };
    // One hero is before the wall that a bush is behind, and the other is on the deck that a tree is under.
    model.billboards = {pole({2.5, 3.25, 0}),
                        {.image = Image({64, 60}, green), .pivot = {32, 60}, .at = {3, 2.875, 0}, .is_behind = is_wall},
                        pole({6.5, 6.5, 4}),
                        {.image = Image({40, 84}, green), .pivot = {20, 84}, .at = {6.75, 6.75, 0}}};
    for (const int hero : {0, 2}) model.billboards[hero].silhouette = cyan;
    World world = world_of(model);
    EXPECT_TRUE(shows(world, model, {{4, 4}, 1, {560, 400}}));
}

TEST_F(Silhouettes, NeedNoHeightsAndKeepToHalfOpaquePixels) {
    Image hero({8, 12}, red);
    for (int x = 0; x < 8; ++x) hero[{x, 0}].a = 100;
    workspace.write("hero.png", hero);
    workspace.write("bush.png", Image({64, 64}, green));
    for (const std::string rule : {"solid", "screen_row"}) {
        World world = world_of("depth: " + rule + R"(
tiles: {bush: {image: bush.png}}
sprites: {hero: {image: hero.png}}
tilemaps: [{kind: upright, cells: bush}])");
        const auto count_at = [&](float x, Colour silhouette) {
            const std::array sprites{
                Sprite{.sprite = must(world.sprite("hero")), .at = {x, x, 0}, .silhouette = silhouette}};
            return count_of(draw(world, {{0, 0}, 1, {200, 200}}, sprites), cyan);
        };
        EXPECT_EQ(count_at(0.25, cyan), 8 * 11);
        EXPECT_EQ(count_at(0.75, cyan), 0);
        EXPECT_EQ(count_at(0.25, transparent), 0);
    }
}

TEST_F(Silhouettes, TakeTheSameDrawCallsHoweverMany) {
    World world = world_of(small_scene);
    const auto batches_with = [&](int count) {
        Frame& frame = world.begin_frame({{1, 1}, 1, {200, 200}});
        for (int index = 0; index < count; ++index)
            frame.add({.sprite = must(world.sprite("pawn")),
                       .at = {static_cast<float>(index) / 50, 0.5, 0},
                       .silhouette = index % 2 == 0 ? cyan : transparent});
        return must(frame.build()).batches.size();
    };
    EXPECT_EQ(batches_with(100), batches_with(1));
}

TEST_F(Silhouettes, AreSavedWithTheirObject) {
    World world = world_of(small_scene);
    const ObjectId pawn = must(world.objects().find("pawn"));
    Sprite style = must(must(world.objects().get(pawn)).sprite);
    style.silhouette = cyan;
    must(world.objects().restyle(pawn, style));
    World other = must(World::create(world.pack()));
    must(other.restore_edits(must(world.save_edits())));
    EXPECT_EQ(must(must(other.objects().get(pawn)).sprite).silhouette, cyan);
}

}  // namespace
}  // namespace laige::test
