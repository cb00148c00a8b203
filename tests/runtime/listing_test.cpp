#include <random>
#include <set>

#include <gmock/gmock.h>

#include "laige/world.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;

TEST(Listing, GivesOneScenesTilemapsTilesAndSprites) {
    const SmallWorkspace workspace;
    workspace.write("first.yaml", small_scene);
    workspace.write("second.yaml", R"(
tiles: {sand: {top: art/turf.png}, rock: {top: art/slab.png}}
sprites: {crab: {image: art/pawn.png}, gull: {image: art/slab.png}}
tilemaps: [{name: beach, cells: sand, layer: -3}, {name: prints, kind: overlay, cells: rock, layer: 4}])");
    const auto bytes = workspace.bake_files({"first.yaml", "second.yaml"});
    const World world = must(World::create(must(Pack::from_memory(bytes)), {.scene = "second"}));
    EXPECT_THAT(world.tiles(), ElementsAre(FieldsAre(TileId{0}, "sand"), FieldsAre(TileId{1}, "rock")));
    EXPECT_THAT(world.sprites(), ElementsAre(FieldsAre(SpriteId{1}, "crab"), FieldsAre(SpriteId{2}, "gull")));
    EXPECT_THAT(world.tilemaps(), ElementsAre(FieldsAre(TilemapId{0}, "beach", TilemapKind::ground, -3, false),
                                              FieldsAre(TilemapId{1}, "prints", TilemapKind::overlay, 4, true)));
}

std::optional<glm::ivec4> box_of(World& world) {
    const auto extent = must(world.extent(TilemapId{0}));
    return extent ? std::optional(glm::ivec4(extent->low, extent->high)) : std::nullopt;
}

TEST(Extent, IsTheBoxOfTheTilesThroughEdits) {
    SmallWorkspace workspace;
    World world = must(World::create(workspace.bake(R"(
chunk_size: 8
tiles: {t: {top: art/turf.png}}
tilemaps: [{origin: [-1, 2], cells: . t t, heights: 5 0 0}, {name: far, origin: [90, 90], cells: t}])")));
    std::vector<glm::ivec2> tiles{{0, 2}, {1, 2}};
    const auto expected = [&] {
        std::set<int> xs;
        std::set<int> ys;
        for (const glm::ivec2 tile : tiles) {
            xs.insert(tile.x);
            ys.insert(tile.y);
        }
        return glm::ivec4(*xs.begin(), *ys.begin(), *xs.rbegin(), *ys.rbegin());
    };
    std::mt19937 random(1);
    for (int added = 0; added < 60; ++added) {
        ASSERT_EQ(box_of(world), expected());
        const auto near = [&] { return static_cast<int>(random() % (2 * added + 1)) - added; };
        const glm::ivec2 at{near(), near()};
        tiles.push_back(at);
        must(world.edit(TilemapId{0}, at, {.tile = TileId{0}}));
    }
    while (!tiles.empty()) {
        ASSERT_EQ(box_of(world), expected());
        const glm::ivec2 last = tiles.back();
        std::erase(tiles, last);
        must(world.edit(TilemapId{0}, last, {.tile = no_tile}));
    }
    EXPECT_EQ(box_of(world), std::nullopt);
    for (int i = 0; i < 64; ++i) must(world.edit(TilemapId{0}, {i % 8 - 8, i / 8}, {.tile = TileId{0}}));
    EXPECT_EQ(box_of(world), glm::ivec4(-8, 0, -1, 7)) << "one full chunk";
}

TEST(Extent, ReadsOnlyChunksOnTheEdge) {
    const SmallWorkspace workspace;
    // Tiles on a diagonal. The file ends with the block of the last chunk, and that of the middle one comes before.
    std::string scene = "chunk_size: 8\ntiles: {t: {top: art/turf.png}}\ntilemaps:\n  - cells:\n";
    for (int y = 0; y < 24; ++y) {
        scene += "    - ";
        for (int x = 0; x < 24; ++x) scene += x == y && x % 8 == 3 ? " t" : " .";
        scene += "\n";
    }
    auto bytes = workspace.bytes_of(scene);
    const std::size_t last_block = must(Pack::from_memory(bytes)).tables().chunks.at(2).block.size;
    bytes[bytes.size() - last_block - 1] ^= std::byte{1};
    World world = must(World::create(must(Pack::from_memory(bytes))));
    EXPECT_EQ(box_of(world), glm::ivec4(3, 3, 19, 19));
    EXPECT_FALSE(world.cell(TilemapId{0}, {11, 11}));

    bytes.back() ^= std::byte{1};
    EXPECT_EQ(must(World::create(must(Pack::from_memory(bytes)))).extent(TilemapId{0}).error().code,
              ErrorCode::damaged);
}

}  // namespace
}  // namespace laige::test
