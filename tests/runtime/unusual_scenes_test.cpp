#include <fmt/format.h>

#include "support/stage.hpp"

// Scenes that are valid and rare, each at a limit of how frames are meshed or the atlas is laid out.
namespace laige::test {
namespace {

using UnusualScene = Stage;

std::string square_of(const std::string& entry, int side) {
    std::string grid;
    for (int i = 0; i < side * side; ++i) grid += entry + (i % side == side - 1 ? '\n' : ' ');
    return grid;
}

TEST_F(UnusualScene, AGlassRoofListedBeforeTheFloorStillCoversIt) {
    World world = world_of(R"(
background: "#000000"
tiles: {turf: {top: art/turf.png}, slab: {top: art/slab.png}}
tilemaps:
  - {name: roof, cells: [slab], heights: 2, base: 2, tint: "#ffffff80"}
  - {origin: [-2, -2], cells: [turf turf turf, turf turf turf, turf turf turf]}
)");
    const Colour seen = colour_at(world, 0, -16);
    EXPECT_NEAR(seen.r, (green.r + grey.r) / 2.0, 1);
    EXPECT_NEAR(seen.b, (green.b + grey.b) / 2.0, 1);
}

TEST_F(UnusualScene, EveryPageOfAFullTextureHasItsMipmaps) {
    constexpr int pages = 256;
    std::string scene = "atlas: {page_size: 32}\nsprites:\n";
    const auto colour_of = [](int page) { return Colour{static_cast<std::uint8_t>(page), 90, 200, 255}; };
    for (int page = 0; page < pages; ++page) {
        workspace.write(fmt::format("{}.png", page), Image({28, 28}, colour_of(page)));
        scene += fmt::format("  s{0}: {{image: {0}.png, pivot: [14, 14]}}\n", page);
    }
    World world = world_of(scene);
    ASSERT_EQ(world.pack().tables().textures.front().pages.count, pages);
    Renderer renderer = renderer_for(world.pack());
    for (int page = 0; page < pages; page += 51) {
        Frame& frame = world.begin_frame({{0, 0}, 0.25, {1, 1}});
        frame.add({.sprite = must(world.sprite(fmt::format("s{}", page)))});
        EXPECT_TRUE(close_to(draw(renderer, frame).pixels.front(), colour_of(page))) << page;
    }
}

TEST_F(UnusualScene, TwoCellsAtTheEndsOfTheWorldAreBothFound) {
    World world = world_of(R"(
chunk_size: 8
tiles: {turf: {top: art/turf.png}}
tilemaps: [{origin: [-32000, -32000], cells: [turf]}]
)");
    must(world.edit(TilemapId{0}, {32000, 32000}, {.tile = TileId{0}}));
    const DrawList list = must(world.begin_frame({{0, 0}, 1.0 / 2048, {2048, 1024}}).build());
    std::vector<double> places;
    for (const Batch& batch : list.batches) {
        for (const Instance& quad : list.instances_of(batch)) places.push_back(list.position_of(quad).x);
    }
    EXPECT_EQ(places, (std::vector<double>{-32000, 32000}));
}

TEST_F(UnusualScene, ATowerKeepsItsHeightInAFarView) {
    workspace.write("ground.txt", square_of("turf", 300));
    workspace.write("tower.png", Image({128, 1024}, red));
    World world = world_of(R"(
tiles: {turf: {top: art/turf.png}, tower: {image: tower.png, pivot: [64, 1024]}}
tilemaps:
  - {cells: {file: ground.txt}}
  - {kind: upright, origin: [150, 150], cells: [tower]}
)");
    const Image picture = draw(world, {{150.5, 150.5}, 1.0 / 32, {100, 100}});
    for (int y = 20; y < 46; ++y) EXPECT_TRUE(close_to(picture[{50, y}], red)) << y;
    EXPECT_TRUE(close_to(picture[{50, 14}], green));
}

TEST_F(UnusualScene, ATilemapThatStopsDriftingLooksAsIfItNeverHad) {
    Image drawn({64, 32}, transparent);
    for (int i = 0; i < 64 * 32; ++i) {
        if (std::abs(2 * (i % 64) - 63) + 2 * std::abs(2 * (i / 64) - 31) < 64) drawn.pixels[i] = red;
    }
    workspace.write("drawn.png", drawn);
    const std::string scene = R"(
filter: linear
tiles: {drawn: {image: drawn.png}}
tilemaps: [{name: deck, kind: overlay, cells: [drawn drawn, drawn drawn]}]
parallax: [{name: drift, tilemap: deck, factor: 0.5}]
)";
    const Camera camera{{1, 1}, 1.3, {200, 120}};
    World world = world_of(scene);
    draw(world, camera);
    const ParallaxId drift = must(world.parallax("drift"));
    Parallax still = must(world.definition(drift));
    still.factor = {0, 0};
    must(world.replace(drift, still));
    World never = world_of(replaced(scene, "factor: 0.5", "factor: 0"));
    EXPECT_TRUE(same(draw(world, camera), draw(never, camera), workspace));
}

TEST_F(UnusualScene, HidingADistantTilemapRebuildsNoMesh) {
    workspace.write("drawn.png", Image({64, 32}, red));
    World world = world_of(R"(
tiles: {turf: {top: art/turf.png}, drawn: {image: drawn.png}}
tilemaps:
  - {cells: [turf drawn, drawn turf]}
  - {name: distant, origin: [500, 500], cells: [turf]}
)");
    const Camera camera{{1, 1}, 1, {200, 120}};
    EXPECT_GT(must(world.begin_frame(camera).build()).stats.built_meshes, 0U);
    must(world.show(TilemapId{1}, false));
    EXPECT_EQ(must(world.begin_frame(camera).build()).stats.built_meshes, 0U);
}

}  // namespace
}  // namespace laige::test
