#include <fmt/format.h>
#include <gmock/gmock.h>

#include "solids/solid_stage.hpp"

namespace laige::test {
namespace {

using testing::HasSubstr;

class Turns : public SolidStage {
protected:
    static glm::dvec2 moved(glm::dvec2 point, int turn) {
        return turn == 0 ? point : moved({-point.y, point.x}, turn - 1);
    }

    const Camera on_pixels{{4, 4}, 1, {560, 400}};
};

TEST_F(Turns, ShowHillsBridgesAndPeopleFromEachSide) {
    Model model = peopled(rugged());
    Ground& deck = model.grounds.emplace_back();
    deck.base = 7;
    for (int x = 0; x < 8; ++x) deck.columns[{x, 5}] = {1, 8};
    World world = world_of(model);
    for (const int turn : {1, 2, 3, 0}) {
        EXPECT_TRUE(shows(world, model, at_turn(turn))) << turn;
        expect_picks(world, model, at_turn(turn));
    }
}

TEST_F(Turns, PreDrawnBlocksKeepTheirOrderAcrossChunks) {
    for (const int highest : {0, 3}) {
        Model model = maker.terrain(0, highest, true, {-4, -4});
        // Pre-drawn art does not turn. Level ground is drawn without a depth buffer if its base allows.
        for (Paint& paint : model.paints) paint.top = Image({1, 1}, maker.colour());
        const std::string scene = scene_of(model, workspace);
        World world = world_of(highest == 0 ? replaced(scene, "base: -1", "base: 0") : scene);
        for (const int turn : {1, 2, 3})
            EXPECT_TRUE(shows(world, model, at_turn(turn, {{0, 0}, 1, {560, 400}}))) << turn;
    }
}

TEST_F(Turns, UnderScreenRowARaisedCellCoversThoseBehindIt) {
    World world = world_of(R"(
depth: screen_row
tiles: {t: {top: art/turf.png}, s: {top: art/slab.png}}
tilemaps: [{cells: [t t t, t s t, t t t], heights: [0 0 0, 0 1 0, 0 0 0]}])");
    for (int turn = 0; turn < 4; ++turn)
        EXPECT_EQ(count_of(draw(world, at_turn(turn, {{1.5, 1.5}, 1, {200, 120}})), grey, 0), 64 * 32 / 2) << turn;
}

TEST_F(Turns, ArtForEachTurnHasThatTurnsShape) {
    for (const bool as_tiles : {true, false}) {
        const Model model = furnished(Solid::Art::picture_for_each_turn, as_tiles);
        World world = world_of(model);
        for (const int turn : {1, 2, 3}) EXPECT_TRUE(shows(world, model, at_turn(turn, on_pixels))) << turn;
    }
}

TEST_F(Turns, OnePictureIsMirroredAndMovedToWhereItsBoxesAre) {
    for (const bool as_tiles : {true, false}) {
        Model model = furnished(Solid::Art::picture, as_tiles);
        // A mirror would exchange the two walls' textures. The stairs look different from behind.
        for (Paint& paint : model.paints) {
            paint.top = Image({1, 1}, maker.colour());
            paint.left = paint.right = Image({1, 1}, maker.colour());
        }
        model.solids = {model.solids[0], model.solids[1], model.solids[3]};
        World world = world_of(model);
        for (const int turn : {1, 2, 3}) EXPECT_TRUE(shows(world, model, at_turn(turn, on_pixels))) << turn;
        for (const TurnRecord& record : world.pack().tables().turns)
            EXPECT_TRUE(std::ranges::all_of(record.turns, &TurnedFrame::fits));
    }
}

TEST_F(Turns, ThePackSaysWhichTurnsOnePictureCannotShow) {
    const auto fits_of = [&](const std::string& keys) {
        const Pack pack = workspace.bake("tiles: {thing: {image: art/pawn.png, " + keys + "}}");
        const auto& turns = pack.tables().turns.at(0).turns;
        return std::array{turns[0].fits, turns[1].fits, turns[2].fits};
    };
    // Of a ramp that rises towards -y, the mirror rises towards -x, which is where three turns take it.
    EXPECT_EQ(fits_of("slope: [1, 1, 0, 0]"), (std::array{false, false, true}));
    EXPECT_EQ(fits_of("boxes: [[[0, 0, 0], [1, 0.5, 2]], [[0, 0.5, 0], [1, 1, 1]]]"), (std::array{false, false, true}));
    EXPECT_EQ(fits_of("slope: [1, 1, 0, 0], turns: [art/turf.png, art/slab.png, mirror]"),
              (std::array{true, true, true}));
}

TEST_F(Turns, AnOblongFootprintIsMirroredOnOddTurns) {
    Image hall({40, 20}, green);
    for (int y = 0; y < 20; ++y) hall[{0, y}] = red;
    workspace.write("hall.png", hall);
    for (const std::string footprint : {"[2, 1]", "[2, 2]"}) {
        World world = world_of("sprites: {hall: {image: hall.png, footprint: " + footprint +
                               "}}\nobjects: [{sprite: hall, at: [0, 0]}]");
        for (int turn = 0; turn < 4; ++turn) {
            const bool mirrored = turn % 2 == 1 && footprint == "[2, 1]";
            EXPECT_EQ(corner_of(draw(world, at_turn(turn, {{0, 0}, 1, {60, 60}})), red).x, mirrored ? 49 : 10);
        }
    }
}

TEST_F(Turns, EqualAWorldWhosePointsWereMoved) {
    Image walker({8, 48}, {});
    for (int index = 0; Colour & pixel : walker.pixels)
        pixel = {static_cast<std::uint8_t>(index++ / 96 * 60), 20, 200, 255};
    workspace.write("walker.png", walker);
    const auto scene_at = [&](int turn) {
        const auto point = [&](double x, double y) {
            return fmt::format("{}, {}", moved({x, y}, turn).x, moved({x, y}, turn).y);
        };
        return fmt::format(R"(
sprites:
  walker: {{image: walker.png, grid: [8, 12], ticks: 5, directions: 4}}
  pawn: {{image: art/pawn.png}}
parallax:
  - {{name: far, image: art/slab.png, factor: 0.5, offset: [{}], scale: 9, layer: background}}
  - {{name: near, factor: [-0.25, 0.5], center: [{}], layer: 0}}
objects:
  - {{sprite: walker, at: [{}], direction: [{}]}}
  - {{sprite: walker, at: [{}, 3], path: {{points: [[{}, 1]]}}}}
  - {{sprite: pawn, at: [{}]}}
  - {{sprite: pawn, at: [{}], parallax: near, tint: '#80ffff'}}
  - {{sprite: pawn, at: [{}, 40]}}
emitters: [{{sprite: pawn, at: [{}], burst: 1, tint: '#ff80ff'}}]
)",
                           point(1, 2), point(1, 0), point(2, 1), point(0, 1), point(3, 3), point(3, 5),
                           point(2.125, 0.9375), point(4, 1), point(22, 22), point(0, 3));
    };
    World world = world_of(scene_at(0));
    world.tick(25);
    for (const int turn : {1, 2, 3}) {
        World other = world_of(scene_at(turn));
        other.tick(25);
        EXPECT_TRUE(same(draw(world, at_turn(turn, {{2, 2}, 1, {300, 200}})),
                         draw(other, {moved({2, 2}, turn), 1, {300, 200}}), workspace));
    }
}

TEST_F(Turns, ASolidSpriteWithDirectionsShowsTheTurnedOneAsItIsDrawn) {
    Image cart({40, 80}, green);
    for (int y = 0; y < 80; ++y) cart[{y / 20 * 4, y}] = red;
    workspace.write("cart.png", cart);
    for (const std::string shape : {"footprint: [2, 1]", "boxes: [[[0, -0.3, 0], [2, 0.3, 1]]]"}) {
        World world = world_of("sprites: {cart: {image: cart.png, grid: [40, 20], ticks: 5, directions: 4, " + shape +
                               "}}\nobjects: [{sprite: cart, at: [0, 0], direction: +x}]");
        for (int turn = 0; turn < 4; ++turn)
            EXPECT_EQ(corner_of(draw(world, at_turn(turn, {{0, 0}, 1, {60, 60}})), red).x, 10 + 4 * turn) << shape;
    }
}

TEST_F(Turns, APreDrawnJoiningTileFitsItsNeighboursOnScreen) {
    Image pieces({8 * 47, 8}, {});
    for (int index = 0; index < 8 * 47 * 8; ++index)
        pieces.pixels[index] = {static_cast<std::uint8_t>(index / 8 % 47 * 5),
                                static_cast<std::uint8_t>(index % 8 * 30), 0};
    workspace.write("pieces.png", pieces);
    const auto world_at = [&](const std::string& keys, int turn) {
        World world = world_of("tiles: {road: {image: pieces.png, grid: [8, 8], pivot: [4, 4], " + keys +
                               "}}\ntilemaps: [{kind: upright, cells: road, origin: [90, 90]}]");
        for (int place = 0; place < 36; ++place) {
            const glm::ivec2 cell = glm::floor(moved(glm::dvec2(glm::ivec2(place % 6, place / 6)) - 2.5, turn));
            if (place * place % 7 != 2) must(world.edit(TilemapId{0}, cell, {must(world.tile("road"))}));
        }
        return world;
    };
    for (const char* keys : {"join: blob", "join: blob, boxes: [[[0, 0.4, 0], [1, 0.6, 1]]]"}) {
        World world = world_at(keys, 0);
        for (const int turn : {1, 2, 3}) {
            World other = world_at(keys, turn);
            const Camera camera{{0, 0}, 1, {400, 220}};
            EXPECT_TRUE(same(draw(world, at_turn(turn, camera)), draw(other, camera), workspace)) << keys << turn;
        }
    }
}

TEST_F(Turns, FindEveryObjectInViewAmongMany) {
    std::string objects;
    std::vector<glm::vec3> places;
    for (int index = 0; index < 1500; ++index) {
        const glm::vec3& at = places.emplace_back(maker.between(-60, 60), maker.between(-60, 60),
                                                  maker.between(0, 1) * maker.between(0, 30));
        objects += fmt::format("- {{sprite: pawn, at: [{}, {}, {}]}}\n", at.x, at.y, at.z);
    }
    const std::string art = "sprites: {pawn: {image: art/pawn.png}}\n";
    World world = world_of(art + "objects:\n" + objects);
    World empty = world_of(art);
    std::vector<Sprite> sprites;
    sprites.reserve(places.size());
    for (const glm::vec3 at : places) sprites.push_back({.sprite = must(empty.sprite("pawn")), .at = at});
    for (const int turn : {1, 2, 3}) {
        const Camera camera = at_turn(turn, {{11, -23}, 1, {600, 300}});
        const Image want = draw(empty, camera, sprites);
        EXPECT_GT(count_of(want, red), 500);
        EXPECT_TRUE(same(draw(world, camera), want, workspace));
    }
}

TEST_F(Turns, KeysViewsAndTheRigAreThoseOfTheTurnedPosition) {
    World world = world_of(small_scene);
    world.camera().set_turn(5);
    world.camera().jump_to({1, 1});
    world.camera().follow({0.5, 0.5, 2});
    const Camera camera = world.camera().view({200, 200});
    ASSERT_EQ(camera.turn, 1);
    const View view(world.projection(), camera);
    EXPECT_EQ(view.world_to_screen({0.5, 0.5, 2}), glm::dvec2(100, 100));
    EXPECT_EQ(view.world_to_screen({1.5, 0.5, 2}), glm::dvec2(68, 116));
    EXPECT_EQ(view.grid_pick(view.world_to_screen({7.5, -2.5, 0})), glm::ivec2(7, -3));
    Frame& frame = world.begin_frame(camera);
    must(frame.build());
    const Hit hit = must(frame.pick(view.world_to_screen({2.5, 0.5, 1})));
    EXPECT_EQ(hit.cell, glm::ivec2(2, 0));
    EXPECT_EQ(hit.key, depth_key(-0.5F, 2.5F, 0, 0));
}

TEST_F(Turns, AreRefusedByNameWhereTheyCannotBeShown) {
    for (const auto& [settings, cause] : {std::pair("projection: {preset: top_down, tile: [32, 32]}", "top_down"),
                                          {"projection: {axes: {x: [44, 14], y: [-20, 14]}}", "uneven shear"},
                                          {"turns: false", "turns: false"}}) {
        World world = world_of(settings);
        EXPECT_THAT(world.begin_frame(at_turn(1)).build().error().message, HasSubstr(cause));
        EXPECT_THAT(world.supports_turns().error().message, HasSubstr(cause));
        EXPECT_THAT(workspace.errors_of(settings + std::string("\ncamera: {turn: 2}")), HasSubstr(cause));
    }
    EXPECT_FALSE(world_of(small_scene).begin_frame(at_turn(4)).build());
}

}  // namespace
}  // namespace laige::test
