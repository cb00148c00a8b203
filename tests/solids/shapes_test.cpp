#include "solids/solid_stage.hpp"

namespace laige::test {
namespace {

using Shapes = SolidStage;

/// Art is whole texels, so it is true only where those are on pixels.
const Camera art_on_pixels{{4, 4}, 1, {560, 400}};

TEST_F(Shapes, TheBakerDrawsBoxesFromTexturesAtEveryTurn) {
    for (const bool as_tiles : {true, false}) {
        const Model model = furnished(Solid::Art::textures, as_tiles);
        World world = world_of(model);
        for (int turn = 0; turn < 4; ++turn) EXPECT_TRUE(shows(world, model, at_turn(turn, art_on_pixels))) << turn;
        expect_picks(world, model, at_turn(as_tiles ? 0 : 3, art_on_pixels));
    }
}

TEST_F(Shapes, PicturesTakeTheHeightsOfTheirBoxes) {
    EXPECT_TRUE(is_true(furnished(Solid::Art::picture), art_on_pixels));
}

TEST_F(Shapes, LevelGroundUnderManyIsPaintedOnlyWhereTheyAreNot) {
    const Model model = peopled(walled());
    World world = world_of(model);
    EXPECT_TRUE(shows(world, model, art_on_pixels));
    const DrawList list = must(world.begin_frame(art_on_pixels).build());
    EXPECT_EQ(list.batches[0].pass, Pass::height);
    EXPECT_TRUE(list.batches[1].pass == Pass::tested_colour && list.batches[1].opaque);
}

TEST_F(Shapes, AMaterialMayLetLevelGroundShowThroughThem) {
    workspace.write("red.png", Image({8, 8}, red));
    workspace.write("green.png", Image({8, 8}, green));
    World world = world_of(R"(
materials: {gone: {code: "vec4 material(vec4 colour) { return vec4(0.0); }"}}
tiles: {grass: {top: green.png}}
sprites: {crate: {top: red.png, side: red.png, boxes: [[[0, 0, 0], [1, 1, 1]]]}}
tilemaps: [{cells: [grass grass, grass grass]}]
objects: [{sprite: crate, at: [1, 1], material: gone}])");
    EXPECT_EQ((draw(world, Camera{{1.25, 1.25}, 1, {64, 64}})[{32, 32}]), green);
}

TEST_F(Shapes, AHeightMapNeedsNoBoxes) {
    const Model model = furnished(Solid::Art::height_map, false);
    World world = world_of(model);
    EXPECT_TRUE(shows(world, model, art_on_pixels));
    expect_picks(world, model, art_on_pixels);
}

TEST_F(Shapes, HoldWhenEnlargedAndShrunk) {
    Model model = furnished(Solid::Art::textures);
    World world = world_of(model);
    // No pixel of a person that is hidden in truth shows, and none is lost, but on the edges of texels.
    for (const double zoom : {0.6, 2.0, 2.5}) {
        const Camera camera{{4, 4}, zoom, {500, 300}};
        const Image got = draw(world, camera);
        const Image want = cast_rays(model, camera).picture;
        for (const Billboard& person : model.billboards) {
            const Colour colour = person.image.pixels[0];
            EXPECT_NEAR(count_of(got, colour, 0), count_of(want, colour, 0), 110 * zoom) << zoom;
        }
    }
}

TEST_F(Shapes, ArtOutsideEveryBoxTakesTheNearestHeight) {
    workspace.write("tower.png", Image({64, 120}, green));
    World world = world_of(R"(
sprites:
  tower: {image: tower.png, pivot: [32, 100], boxes: [[[-0.5, -0.5, 0], [0.5, 0.5, 2]]]}
objects: [{sprite: tower, at: [0, 0, 0]}])");
    Frame& frame = world.begin_frame({{0, 0}, 1, {200, 200}});
    must(frame.build());
    EXPECT_NEAR(must(frame.pick({100.5, 10.5})).point.z, 2, 1e-3);
    EXPECT_NEAR(must(frame.pick({100.5, 99.5})).point.z, 1, 0.04);
    EXPECT_NEAR(must(frame.pick({100.5, 119.5})).point.z, 0, 0.04);
}

TEST_F(Shapes, EachFrameOfAnAnimationIsSolid) {
    Image strip({8, 4}, green);
    for (int index = 0; index < 16; ++index) strip[{4 + index % 4, index / 4}] = grey;
    workspace.write("strip.png", strip);
    const std::string crate = "{top: strip.png, grid: [4, 4], ticks: 5, boxes: [[[0, 0, 0], [1, 1, 3]]]}";
    for (const std::string& thing :
         {"tiles: {crate: " + crate + "}\ntilemaps: [{kind: upright, cells: crate}]\nsprites: {",
          "objects: [{sprite: crate, at: [0, 0]}]\nsprites: {crate: " + crate + ", "}) {
        World world = world_of(thing + "pawn: {image: art/pawn.png}}");
        const std::array behind{Sprite{.sprite = must(world.sprite("pawn")), .at = {-0.2, -0.2, 0}}};
        for (const Colour colour : {green, grey}) {
            const Image picture = draw(world, {{0, 0}, 1, {120, 140}}, behind);
            EXPECT_EQ(count_of(picture, colour, 0), 1024);
            EXPECT_EQ(count_of(picture, red), 0);
            world.tick(5);
        }
    }
}

TEST_F(Shapes, TheHighestSurfaceBelowAPointIsOfGroundBridgesBoxesOrRoofs) {
    World world = world_of(R"(
tiles:
  turf: {top: art/turf.png}
  stairs: {top: art/slab.png, boxes: [[[0, 0, 0], [0.5, 1, 0.5]], [[0.5, 0, 0], [1.5, 1, 1.25]]]}
sprites:
  hut: {image: art/pawn.png, footprint: [1, 1, 3]}
  bench: {top: art/slab.png, boxes: [[[0, 0, 0], [1, 0.25, 0.75]]]}
tilemaps:
  - {cells: [turf turf turf turf turf turf], heights: [1 1 1 1 1 1], slopes: [0110 . . . . .]}
  - {name: deck, cells: [turf turf], base: 5, heights: 6}
  - {kind: upright, cells: [. stairs]}
objects:
  - {name: hut, sprite: hut, at: [3.5, 0.5]}
  - {sprite: bench, at: [4, 0], flip_x: true}
)");
    const auto below = [&](float x, float y, float z) { return must(world.surface_height({x, y, z})); };
    EXPECT_EQ(below(0.25, 0.5, 5), 1.25);
    EXPECT_EQ(below(0.25, 0.5, 6), 6);
    EXPECT_EQ(below(0.25, 0.5, 1), std::nullopt);
    EXPECT_EQ(below(1.25, 0.5, 2), 1.5);
    EXPECT_EQ(below(1.75, 0.5, 2), 1);
    EXPECT_EQ(below(2.25, 0.5, 3), 2.25);
    EXPECT_EQ(below(2.75, 0.5, 3), 1);
    EXPECT_EQ(below(3.5, 0.5, 9), 4);
    EXPECT_EQ(below(4.125, 0.75, 9), 1.75);
    EXPECT_EQ(below(4.75, 0.125, 9), 1);
    EXPECT_EQ(below(9, 9, 9), std::nullopt);
    const auto is_solid = [&](glm::vec3 point, float height = 0) { return must(world.is_solid(point, height)); };
    EXPECT_TRUE(is_solid({0.25, 0.5, 1.125}));
    EXPECT_FALSE(is_solid({0.25, 0.5, 1.25}, 3.75)) << "from the slope to the deck";
    EXPECT_TRUE(is_solid({0.25, 0.5, 1.25}, 4));
    EXPECT_TRUE(is_solid({2.25, 0.5, 2}));
    EXPECT_TRUE(is_solid({3.5, 0.5, 3.5}));
    EXPECT_FALSE(is_solid({4.75, 0.125, 1}, 9));
    must(world.objects().show(must(world.objects().find("hut")), false));
    EXPECT_EQ(below(3.5, 0.5, 9), 1);
}

TEST_F(Shapes, TheWallsOfAPitAreSolid) {
    World world = world_of("tiles: {turf: {top: art/turf.png}}\ntilemaps: [{cells: turf turf turf}]");
    must(world.edit(TilemapId{0}, {1, 0}, {.height = -3}));
    EXPECT_FALSE(must(world.is_solid({1.5, 0.5, -2.4}, 1.4F)));
    for (const float x : {0.9F, 2.1F}) EXPECT_TRUE(must(world.is_solid({x, 0.5, -2.4}, 1.4F)));
}

TEST_F(Shapes, AWalkerIsSolidAlongItsWayBeforeItIsDrawn) {
    World world = world_of(R"(
sprites:
  cart: {image: art/pawn.png, footprint: [2, 0.5, 1], clips: {go: {directions: {+x: 0, +y: {mirror: +x}, -x: 0, -y: 0}}}}
objects: [{sprite: cart, clip: go, at: [0, 0], path: {points: [[0, 9]], speed: 0.125}}])");
    world.tick(16);
    EXPECT_TRUE(must(world.is_solid({0, 2.8, 0.5}, 0)));
    EXPECT_FALSE(must(world.is_solid({0.8, 2, 0.5}, 0)));
}

}  // namespace
}  // namespace laige::test
