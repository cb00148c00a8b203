#include <fmt/format.h>
#include <gmock/gmock.h>

#include "solids/solid_stage.hpp"

namespace laige::test {
namespace {

using testing::HasSubstr;
using Slopes = SolidStage;

const std::string one_texture =
    "background: '#000000'\ntiles: {turf: {top: art/turf.png}, slab: {top: art/slab.png}}\n";

TEST_F(Slopes, CliffsAndSlopesMixAtAnyZoom) {
    const Model model = peopled(rugged());
    World world = world_of(model);
    for (const double zoom : {1.0, 1.7, 3.0})
        EXPECT_TRUE(shows(world, model, {{3.313, 4.127}, zoom, {401, 333}})) << zoom;
    expect_picks(world, model, over_all);
}

TEST_F(Slopes, SteepFacesTurnAwayOrStandOnEdge) {
    EXPECT_TRUE(is_true(rugged(5)));
}

TEST_F(Slopes, OneThatIsSeenEdgeOnIsPickedNowhere) {
    for (const Slope slope : {Slope{0, 2, 2, 0}, Slope{0, 0, 2, 2}, Slope{0, 1, 2, 1}}) {
        Model model = maker.terrain(0, 0);
        model.grounds[0].columns[{3, 3}].slope = slope;
        World world = world_of(model);
        expect_picks(world, model, over_all);
    }
}

TEST_F(Slopes, HoldInOtherProjections) {
    for (const auto& [x, y] :
         {std::pair(glm::dvec2(44, 14), glm::dvec2(-20, 14)), {{48, 0}, {0, 36}}, {{-32, 16}, {32, 16}}}) {
        Model model = rugged();
        model.axis_x = x;
        model.axis_y = y;
        EXPECT_TRUE(is_true(model)) << x.x;
    }
}

TEST_F(Slopes, HaveNoCracksAtAnyZoomOrTurn) {
    Model model = rugged(3, {-4, -4});
    model.settings += "\nchunk_size: 8";
    World world = world_of(model);
    for (int step = 0; step < 24; ++step) {
        const double zoom = 0.31 * std::pow(1.17, step);
        // All of this view is on the land.
        const Camera camera{{0.013 * step, -0.3}, zoom, glm::min(glm::dvec2(160, 60) * zoom, 300.0)};
        EXPECT_EQ(count_of(draw(world, at_turn(step % 4, camera)), backdrop, 12), 0) << zoom;
    }
}

TEST_F(Slopes, AHillRaisedInPreDrawnTilesHasNoCracks) {
    for (const int walls : {0, 16}) {
        workspace.write("tile.png", diamond_of(green, walls));
        World world = world_of(R"(
background: '#ff00ff'
chunk_size: 8
tiles: {t: {image: tile.png, pivot: [32, 16]}}
tilemaps: [{cells: t}])");
        must(world.write_cells(TilemapId{0}, {{-8, -8}, {24, 24}}, {.tiles = std::array{TileId{0}}}));
        const Camera camera{{1.5, 1.5}, 2, {500, 280}};
        draw(world, camera);
        // The hill's foot is on the borders of two other chunks.
        must(world.raise_land(TilemapId{0}, {{1, 1}, {1, 1}}, 1));
        for (int turn = 0; turn < 4; ++turn) {
            const Image picture = draw(world, at_turn(turn, {camera.center, 2 - 0.2 * turn, camera.viewport}));
            EXPECT_EQ(count_of(picture, backdrop, 12), 0) << walls << ' ' << turn;
        }
    }
}

TEST_F(Slopes, PreDrawnTilesOnThemAreOpaqueWhenShrunkAndWhenOffTheirCells) {
    workspace.write("tile.png", diamond_of(green));
    for (const int pivot : {16, 11}) {
        World world = world_of(fmt::format(
            "background: '#ff00ff'\ntiles: {{t: {{image: tile.png, pivot: [32, {}]}}}}\ntilemaps: [{{cells: t}}]",
            pivot));
        must(world.write_cells(TilemapId{0}, {{-40, -40}, {80, 80}}, {.tiles = std::array{TileId{0}}}));
        must(world.raise_land(TilemapId{0}, {}, 30));
        for (const double zoom : {0.07, 0.3, 0.5, 1.5}) {
            const Image picture = draw(world, {{0, 0}, zoom, {60, 30}});
            EXPECT_LE(std::ranges::max(picture.pixels, {}, &Colour::r).r, 1.4 * green.r + 2) << pivot << ' ' << zoom;
        }
    }
}

TEST_F(Slopes, TranslucentGroundBesideOneIsDrawnOnce) {
    workspace.write("ice.png", diamond_of({255, 255, 255, 128}));
    World world =
        world_of("background: '#000000'\ntiles: {t: {image: ice.png}}\ntilemaps: [{cells: t t, slopes: 1001 .}]");
    EXPECT_EQ(count_of(draw(world, {{1.5, 0.5}, 1, {16, 8}}), {128, 128, 128}, 1), 16 * 8);
}

TEST_F(Slopes, ARampThatIsOnlyATopGetsItsWallFromItsSide) {
    workspace.write("top.png", Image({4, 4}, green));
    World world = world_of(R"(
tiles: {t: {image: top.png, pivot: [2, 18], slope: [0, 2, 2, 0], side: [art/slab.png, art/slab.png]}}
tilemaps: [{cells: t}])");
    EXPECT_EQ(count_of(draw(world, {{0.375, 0.625}, 1, {6, 6}}), grey, 0), 6 * 6);
}

TEST_F(Slopes, ATinySpriteOnOneIsSelectedAtOnce) {
    Image ring({64, 64}, transparent);
    ring[{0, 0}] = ring[{63, 63}] = red;
    workspace.write("ring.png", ring);
    World world = world_of(one_texture + R"(sprites: {ring: {image: ring.png, pivot: [32, 32]}}
tilemaps: [{cells: turf, slopes: '0110'}]
objects: [{sprite: ring, at: [0.5, 0.5], facing: ground, scale: 0.00001}])");
    Frame& frame = world.begin_frame({{0.5, 0.5}, 1, {100, 100}});
    must(frame.build());
    EXPECT_EQ(frame.pick_all({0, 0}, {99, 99}, {.tiles = false}).size(), 1U);
}

TEST_F(Slopes, AFarViewShowsNoCliffsOnThemAndNoBackgroundThroughItsEdge) {
    workspace.write("cliff.png", Image({1, 1}, {0, 0, 255}));
    World world = world_of(
        "background: '#ff0000'\ntiles: {t: {top: art/turf.png, side: cliff.png}}\ntilemaps: [{cells: t, base: -400}]");
    must(world.write_cells(TilemapId{0}, {{-150, -150}, {301, 301}}, {.tiles = std::array{TileId{0}}}));
    must(world.raise_land(TilemapId{0}, {}, 60));
    EXPECT_EQ(count_of(draw(world, {{0, 0}, 0.02, {80, 40}}), green, green.g / 6), 80 * 40);
    // The last patches along x have only some of their cells.
    EXPECT_EQ(count_of(draw(world, {{251, 100}, 0.02, {20, 20}}), {0, 0, 255}, 2), 20 * 20);
}

TEST_F(Slopes, ARaisedWedgeHasAWallBeneathItThatLeavesItsPictureAlone) {
    // A ramp that rises along x, whose left wall is red.
    Image wedge({64, 48}, transparent);
    for (int place = 0; Colour & pixel : wedge.pixels) {
        const glm::dvec2 at = glm::dvec2(glm::ivec2(place % 64, place / 64)) - glm::dvec2(31.5, 31.5);
        if (at.y < 16 - std::abs(at.x) / 2 && at.y > -16 - std::min(at.x, 0.0) / 2)
            pixel = at.x < 0 && at.y > 0 ? red : green;
        ++place;
    }
    workspace.write("wedge.png", wedge);
    for (const char* side : {"", ", side: art/slab.png"}) {
        World world = world_of(fmt::format(
            "background: '#ff00ff'\ntiles: {{t: {{image: wedge.png, pivot: [32, 32], slope: [0, 1, 1, 0]{}}}}}\n"
            "tilemaps: [{{cells: t, heights: 3}}]",
            side));
        const auto around = [&](glm::dvec3 point) {
            return draw(world, {glm::dvec2(point) - point.z / 2, 6, {24, 24}});
        };
        EXPECT_EQ(count_of(around({0.75, 1, 3.3}), red, 0), 24 * 24) << side;
        for (const double z : {0.4, 0.9, 1.5, 2.6, 3.0})
            EXPECT_EQ(count_of(around({0.25, 1, z}), backdrop, 12), 0) << side << z;
    }
}

TEST_F(Slopes, ATileThatJoinsAtItsOwnHeightGoesOverThemAndNotOverCliffs) {
    Image pieces({16, 1}, red);
    pieces[{2 + 8, 0}] = green;
    workspace.write("pieces.png", pieces);
    World world = world_of(R"(
tiles: {turf: {top: art/turf.png}, road: {top: pieces.png, grid: [1, 1], join: edges, same_height: true}}
relief: 0
tilemaps:
  - {cells: turf turf turf turf turf, heights: 0 0 1 1 2, slopes: . 0110 . . .}
  - {kind: overlay, cells: road road road road road})");
    const Camera camera{{2, 0}, 1, {300, 200}};
    const Image picture = draw(world, camera);
    const auto colour_at = [&](glm::dvec3 point) {
        return picture[glm::ivec2(View(world.projection(), camera).world_to_screen(point))];
    };
    EXPECT_EQ(colour_at({1.5, 0.5, 0.5}), green);
    EXPECT_EQ(colour_at({2.5, 0.5, 1}), green);
    EXPECT_EQ(colour_at({3.1, 0.5, 1}), red);
}

TEST_F(Slopes, PreDrawnRampsHideAndCarryPeople) {
    Model model = maker.terrain(0, 0, true);
    for (int index = 0;
         const Slope slope : {Slope(1, 1, 0, 0), Slope(1, 0, 0, 1), Slope(0, 1, 1, 0), Slope(0, 0, 1, 0)}) {
        model.paints.push_back(maker.paint(true));
        model.paints.back().slope = slope;
        for (int y = index % 2; y < 8; y += 2) model.grounds[0].columns[{2 * index, y}] = {3 + index, 0, slope};
        ++index;
    }
    model = peopled(model);
    World world = world_of(model);
    const Camera on_pixels{{4, 4}, 1, {560, 400}};
    EXPECT_TRUE(shows(world, model, on_pixels));
    expect_picks(world, model, on_pixels);
}

TEST_F(Slopes, AFlatPreDrawnTileIsLaidOnTheSlopeOfItsCell) {
    Model model = rugged();
    for (Paint& paint : model.paints) {
        const Image plain({1, 1}, maker.colour());
        paint = {plain, plain, plain, true};
    }
    // Only the shading of its walls is left to laige.
    for (auto& [cell, column] : model.grounds[0].columns) {
        const auto height = [](int x, int y) { return (x / 2 + y / 3) % 2; };
        const auto [x, y] = cell;
        column = {column.paint, 0, {height(x, y), height(x + 1, y), height(x + 1, y + 1), height(x, y + 1)}};
    }
    World world = world_of(model);
    const Camera inside{{4, 4}, 1, {200, 90}};
    EXPECT_TRUE(matches(draw(world, inside), cast_rays(model, inside).picture, workspace));
}

TEST_F(Slopes, FeetLieOnTheHillside) {
    Model model = rugged();
    for (auto& [cell, column] : model.grounds[0].columns) column = {column.paint, cell.first, {0, 1, 1, 0}};
    for (const glm::dvec2 at : {glm::dvec2(3.5, 2.5), glm::dvec2(5.25, 6.5), glm::dvec2(1.9375, 4)}) {
        model.billboards.push_back(maker.figure({at, at.x}));
        model.billboards.back().follows_ground = true;
        model.billboards.back().is_behind = [](const Seen&) { return false; };
    }
    EXPECT_TRUE(is_true(model));
}

TEST_F(Slopes, LevelGroundBelowAHillClipsNoFeet) {
    World world = world_of(one_texture + R"(
sprites: {pawn: {image: art/pawn.png, pivot: [4, 6]}}
tilemaps:
  - cells: [turf turf turf turf, turf turf turf turf, turf turf turf turf, turf turf turf turf]
    corner_heights: [0 0 0 0 0, 0 0 0 0 0, 0 0 1 0 0, 0 0 0 0 0, 0 0 0 0 0])");
    for (const glm::vec2 at : {glm::vec2(2.45, 2.5), {2.95, 2}, {2, 2.9}, {1.5, 2.45}}) {
        Frame& frame = world.begin_frame({at, 2, {240, 200}});
        frame.add({.sprite = must(world.sprite("pawn")), .at = {at, must(world.ground_surface(at))}});
        EXPECT_EQ(count_of(draw(world, frame), red), 16 * 24) << at.x;
    }
}

TEST_F(Slopes, AWalkerKeepsItsFeetBetweenTicksAndOnWholePixels) {
    World world = world_of(one_texture + R"(
sprites: {pawn: {image: art/pawn.png, pivot: [4, 6]}}
tilemaps: [{cells: [turf turf turf, turf turf turf], corner_heights: [0 1 2 3, 0 1 2 3, 0 1 2 3]}]
objects: [{sprite: pawn, at: [0.6, 1], path: {points: [[2.4, 1]], speed: 0.037}}]
camera: {center: [1.5, 1], zoom: 2})");
    for (int tick = 0; tick < 20; ++tick) {
        world.tick();
        EXPECT_EQ(count_of(draw(world, world.begin_frame(world.camera().view({240, 200}, 0.4), 0.4)), red), 16 * 24)
            << tick;
    }
}

TEST_F(Slopes, AnOverlayCoversItsSlopeExactlyAndWaterStaysLevel) {
    const std::string ground = one_texture + "relief: 0\ntilemaps:\n- {cells: turf, slopes: '0201'}\n";
    const Camera camera{{0.513, 0.531}, 2, {200, 200}};
    World bare = world_of(ground);
    World paved = world_of(ground + "- {kind: overlay, cells: slab}");
    const int top = count_of(draw(bare, camera), green, 0);
    EXPECT_GT(top, 2000);
    EXPECT_EQ(count_of(draw(paved, camera), grey, 0), top);
    EXPECT_EQ(count_of(draw(paved, camera), green, 0), 0);

    World flooded = world_of(
        one_texture + "relief: 0\ntilemaps:\n- {cells: turf, slopes: '2002'}\n- {kind: water, cells: slab, lift: 1}");
    // It covers the lower half of the cell: half of a diamond of 128 by 64.
    EXPECT_NEAR(count_of(draw(flooded, camera), grey, 0), 2048, 40);
    EXPECT_EQ(must(flooded.height_at(TilemapId{1}, {0.1, 0.5})), 1);
}

TEST_F(Slopes, ASpriteOnTheGroundFollowsEachPlaneBeneathIt) {
    // As large as four tiles, less a little.
    workspace.write("mat.png", Image({88, 88}, red));
    const std::string hill = R"(
relief: 0
sprites: {mat: {image: mat.png, pivot: [44, 44]}}
tilemaps: [{cells: [turf turf turf turf, turf slab slab turf, turf slab slab turf, turf turf turf turf],
            corner_heights: [0 0 0 0 0, 0 1 1 0 0, 0 1 2 1 0, 0 0 1 0 0, 0 0 0 0 0]}]
)";
    World bare = world_of(one_texture + hill);
    World world =
        world_of(one_texture + hill + "objects: [{name: mat, sprite: mat, at: [2, 2], facing: ground, scale: 1.0285}]");
    for (int turn = 0; turn < 4; ++turn) {
        const Camera camera = at_turn(turn, {{2.013, 2.031}, 1, {300, 220}});
        Image want = draw(bare, camera);
        std::ranges::replace(want.pixels, grey, red);
        Frame& frame = world.begin_frame(camera);
        EXPECT_TRUE(matches(draw(world, frame), want, workspace)) << turn;
        for (glm::ivec2 pixel(150, 40); pixel.y < 160; pixel += glm::ivec2(pixel.y % 2, 7)) {
            const auto hit = frame.pick(glm::dvec2(pixel) + 0.5);
            EXPECT_EQ(hit && hit->kind == HitKind::object, want[pixel] == red) << turn << " " << pixel.y;
            EXPECT_EQ(frame.pick_all(pixel, pixel, {.tiles = false}).empty(), want[pixel] != red)
                << turn << " " << pixel.y;
        }
    }
}

TEST_F(Slopes, AreShadedByTheirGradientOnScreenAndLevelCellsAreNot) {
    const auto top_of = [&](const std::string& slope, const std::string& settings = "", int turn = 0) {
        World world = world_of(one_texture + settings + "\ntilemaps: [{cells: slab, slopes: '" + slope + "'}]");
        const double height = must(must(world.height_at(TilemapId{0}, {0.5, 0.5})));
        const glm::dvec2 middle = 0.5 - world.projection().at_turn(turn).ray() * height;
        return draw(world, at_turn(turn, {middle, 1, {1, 1}})).pixels[0].r;
    };
    EXPECT_EQ(top_of("1111"), grey.r);
    EXPECT_EQ(top_of("1001", "relief: 0"), grey.r);
    // Facing right is darkest, as for walls; then left; and facing away is lit.
    EXPECT_LT(top_of("1001"), top_of("1100") - 5);
    EXPECT_LT(top_of("1100"), grey.r - 5);
    EXPECT_GT(top_of("0110"), grey.r + 5);
    EXPECT_LT(top_of("1001", "relief: 2"), top_of("1001") - 5);
    EXPECT_EQ(top_of("0110", "", 2), top_of("1001"));
}

TEST_F(Slopes, HeightsFollowThemForQueriesObjectsAndEmitters) {
    const Model model = rugged(3);
    World world = world_of(model);
    for (const auto& [cell, column] : model.grounds[0].columns) {
        const glm::dvec2 within(maker.between(0, 15) / 16.0, maker.between(0, 15) / 16.0);
        const glm::vec2 at = within + glm::dvec2(cell.first, cell.second);
        const double want = height_in(column, within);
        EXPECT_NEAR(must(must(world.height_at(TilemapId{0}, at))), want, 1e-5);
        EXPECT_NEAR(must(world.ground_surface(at)), want, 1e-5);
        EXPECT_EQ(must(world.ground_height(at)), column.height);
        EXPECT_NEAR(must(world.objects().get(must(world.objects().spawn({.at = at})))).at.z, want, 1e-5);
    }
    World smoky = world_of(one_texture + R"(
sprites: {pawn: {image: art/pawn.png}}
tilemaps: [{cells: turf, heights: 1, slopes: '0220'}]
emitters: [{sprite: pawn, at: [0.25, 0.5], burst: 1}])");
    smoky.tick();
    EXPECT_EQ(smoky.particles()[0].at.z, 1.5);
}

TEST_F(Slopes, ComeFromGridsCornersAndPicturesAlike) {
    const auto pack_of = [&](const std::string& keys) {
        return workspace.bytes_of(one_texture + "tilemaps: [{cells: turf turf, " + keys + "}]");
    };
    const auto want = pack_of("heights: 1 2, slopes: '0110 0011'");
    Image corners({3, 2}, {});
    for (int index = 0; const int level : {1, 2, 2, 1, 2, 3}) {
        const auto shade = static_cast<std::uint8_t>(level);
        corners.pixels[index++] = {shade, shade, shade, 255};
    }
    workspace.write("corners.png", corners);
    workspace.write("slopes.csv",
                    "\xEF\xBB\xBF"
                    "110,11.0\r\n");
    EXPECT_EQ(pack_of("heights: 1 2, slopes: {file: slopes.csv}"), want);
    const auto cornered = pack_of("heights: 1 2, slopes: '0110 0010'");
    EXPECT_EQ(pack_of("corner_heights: [1 2 2, 1 2 3]"), cornered);
    EXPECT_EQ(pack_of("corner_heights: {file: corners.png}"), cornered);
}

TEST_F(Slopes, FaultsAreNamed) {
    for (const auto& [scene, message] : std::vector<std::pair<std::string, std::string>>{
             {"tilemaps: [{cells: turf, slopes: '11101'}]", "four digits"},
             {"tilemaps: [{cells: turf, slopes: '0110 .'}]", "'slopes' has 2 columns"},
             {"tilemaps: [{cells: turf turf, corner_heights: [0 0, 0 0]}]", "one more of each"},
             {"tilemaps: [{cells: turf, corner_heights: [0 0, 0 10]}]", "10 steps apart"},
             {"tilemaps: [{cells: turf, heights: 1, corner_heights: [0 0, 0 1]}]", "takes the place of"},
             {"tilemaps: [{cells: turf, kind: overlay, slopes: '0110'}]", "follows the ground"},
             {"tilemaps: [{cells: turf, kind: water, heights: 0, slopes: '0110'}]", "always level"},
             {"depth: screen_row\ntilemaps: [{cells: turf, slopes: '0110'}]", "depth: solid"}})
        EXPECT_THAT(workspace.errors_of(one_texture + scene), HasSubstr(message)) << scene;
}

}  // namespace
}  // namespace laige::test
