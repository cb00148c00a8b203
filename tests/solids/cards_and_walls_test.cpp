#include "solids/solid_stage.hpp"

namespace laige::test {
namespace {

class CardsAndWalls : public SolidStage {
protected:
    Billboard wide(glm::dvec2 at, int width, std::function<bool(const Seen&)> is_behind) {
        return {.image = Image({width, 50}, maker.colour()),
                .pivot = {width / 2, 47},
                .at = {at, 0},
                .is_behind = std::move(is_behind)};
    }

    static bool is_wall(const Seen& seen) { return seen.solid >= 0; }
    static bool is_cliff(const Seen& seen) { return seen.height > 0; }
    static bool is_nothing(const Seen& /*seen*/) { return false; }

    const Camera camera{{4, 4}, 1, {560, 400}};
};

TEST_F(CardsAndWalls, AWideCardIsWhollyBehindAThinWallOrWhollyBeforeIt) {
    for (const bool as_tiles : {true, false}) {
        for (int turn = 0; turn < 4; ++turn) {
            Model model = walled(as_tiles);
            const bool seen_from_behind = turn == 1 || turn == 2;
            model.billboards = {wide({2.5, 2.9375}, 64, seen_from_behind ? is_nothing : is_wall),
                                wide({5.5, 3.1875}, 100, seen_from_behind ? is_wall : is_nothing)};
            World world = world_of(model);
            EXPECT_TRUE(shows(world, model, at_turn(turn, camera))) << turn;
            expect_picks(world, model, at_turn(turn, camera));
        }
    }
}

TEST_F(CardsAndWalls, HoweverWideItIs) {
    Model model = walled();
    model.billboards = {wide({4, 1.5}, 220, is_wall)};
    EXPECT_TRUE(is_true(model, camera));
    model.billboards = {wide({4, 3.1875}, 220, is_nothing)};
    EXPECT_TRUE(is_true(model, camera));
}

TEST_F(CardsAndWalls, ACliffIsAWallAndFollowsEdits) {
    Model model = maker.terrain(0, 0);
    model.billboards = {wide({4.875, 4.5}, 64, is_cliff)};
    World world = world_of(model);
    EXPECT_TRUE(shows(world, model, camera));
    for (const int height : {2, 1, 0}) {
        for (int y = 0; y < 8; ++y)
            must(world.edit(TilemapId{0}, {5, y}, {.height = model.grounds[0].columns[{5, y}].height = height}));
        EXPECT_TRUE(shows(world, model, camera)) << height;
    }
}

TEST_F(CardsAndWalls, AnEdgeIsACliffIfEitherOfItsEndsIsRaised) {
    Model model = maker.terrain(0, 0);
    model.billboards = {wide({0, 0}, 64, is_nothing)};
    World world = world_of(model);
    const ObjectId card = world.objects().all().front();
    const auto is_stopped = [&](int turn) {
        const DrawList list = must(world.begin_frame(at_turn(turn, camera)).build());
        return std::ranges::any_of(list.parts, [](const FramePart& part) { return part.stance != Stance(); });
    };
    for (const glm::ivec2 raised : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
        const auto rise = [&](int x, int y) { return raised == glm::ivec2(x, y) ? 3 : 0; };
        must(world.edit(TilemapId{0}, {4, 4}, {.slope = Slope(rise(0, 0), rise(1, 0), rise(1, 1), rise(0, 1))}));
        for (int way = 0; way < 8; ++way) {
            const int turn = way / 2;
            const int axis = way % 2;
            // The card is just behind the cell, and its side runs to the middle of the far edge.
            const bool ascends = world.projection().at_turn(turn).nearer()[axis] > 0;
            glm::vec3 at(4.5, 4.5, 0);
            at[axis] = ascends ? 3.75F : 5.25F;
            must(world.objects().move(card, at, Move::jump));
            EXPECT_EQ(is_stopped(turn), raised[axis] == (ascends ? 0 : 1)) << raised.x << raised.y << ' ' << way;
        }
    }
}

TEST_F(CardsAndWalls, UprightTilesAndFootprintsCountToo) {
    workspace.write("tree.png", Image({128, 30}, red));
    workspace.write("hall.png", Image({136, 400}, grey));
    const std::string tree = "tiles: {turf: {top: art/turf.png}, tree: {image: tree.png, pivot: [64, 30]}}\n";
    const auto shown = [&](const std::string& scene, double right) {
        World world = world_of(tree + scene);
        return colour_at(world, right, 0) == red;
    };
    // The tree is on cell (0, 0), and all from x = 1 on is solid.
    const std::string cliff =
        "tilemaps: [{origin: [0, -3], cells: [. turf, . turf, . turf, turf turf], heights: [0 4, 0 4, 0 4, 0 4]}, "
        "{kind: upright, cells: tree}]";
    const std::string hall = R"(sprites: {hall: {image: hall.png, pivot: [68, 200], footprint: [0.25, 4]}}
objects: [{sprite: hall, at: [1.125, -1, 0]}]
tilemaps: [{kind: upright, cells: tree}])";
    for (const std::string& scene : {cliff, hall}) {
        EXPECT_TRUE(shown(scene, -50));
        EXPECT_FALSE(shown(scene, 60));
    }
}

}  // namespace
}  // namespace laige::test
