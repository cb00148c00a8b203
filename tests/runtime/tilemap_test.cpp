#include <bit>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "laige/world.hpp"
#include "support/model.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

constexpr TilemapId ground{0};

/// Each batch's pass and quads in order.
std::vector<std::pair<Pass, std::array<std::byte, sizeof(Instance)>>> quads_of(const DrawList& list) {
    std::vector<std::pair<Pass, std::array<std::byte, sizeof(Instance)>>> quads;
    for (const Batch& batch : list.batches) {
        for (const Instance& quad : list.instances_of(batch)) {
            quads.emplace_back(batch.pass, std::bit_cast<std::array<std::byte, sizeof(Instance)>>(quad));
        }
    }
    return quads;
}

RC_GTEST_PROP(Tilemap, AnyEditsEqualAFreshBake, (unsigned seed, bool by_rows)) {
    static Workspace workspace;
    Maker maker(seed);
    Model model = maker.terrain(0, maker.between(0, 3), false, {-4, -4});
    model.settings = by_rows ? "chunk_size: 8\ndepth: screen_row" : "chunk_size: 8";
    model.grounds[0].layer = maker.between(-3, 3);
    model.paints[1].pre_drawn = seed % 2 == 0;
    if (seed % 3 == 0) std::tie(model.axis_x, model.axis_y) = std::pair(glm::dvec2(32, 0), glm::dvec2(0, 16));
    // One cached chunk makes nearly every step evict another.
    World edited = must(World::create(workspace.bake(scene_of(model, workspace)), {.cached_chunks = 1}));

    const Camera camera{{maker.between(-8, 8), maker.between(-8, 8)}, 1, {700, 500}};
    auto& columns = model.grounds[0].columns;
    for (int count = *rc::gen::inRange(0, 200); count > 0; --count) {
        // Frames in between make the kept tiles follow the edits.
        if (maker.between(0, 2) == 0) must(edited.begin_frame(camera).build());
        const glm::ivec2 at(maker.between(-12, 12), maker.between(-12, 12));
        const Column column{maker.between(0, 2), maker.between(-3, 5)};
        const bool present = columns.contains({at.x, at.y});
        if (const int kind = maker.between(0, 3); kind == 0 && columns.size() > 1) {
            must(edited.edit(ground, at, {.tile = no_tile, .height = 0}));
            columns.erase({at.x, at.y});
        } else if (kind == 1 && present) {
            must(edited.edit(ground, at, {.height = column.height}));
            columns[{at.x, at.y}].height = column.height;
        } else {
            must(edited.edit(ground, at, {.tile = static_cast<TileId>(column.paint), .height = column.height}));
            columns[{at.x, at.y}] = column;
        }
    }

    World fresh = must(World::create(workspace.bake(scene_of(model, workspace))));
    for (int i = 0; i < 26 * 26; ++i) {
        const glm::ivec2 at(i % 26 - 13, i / 26 - 13);
        const Cell cell = must(edited.cell(ground, at));
        const auto column = columns.find({at.x, at.y});
        const Column want = column == columns.end() ? Column{-1, 0} : column->second;
        const glm::vec2 centre = glm::vec2(at) + 0.5F;
        RC_ASSERT(cell == must(fresh.cell(ground, at)));
        RC_ASSERT(cell.tile == static_cast<TileId>(want.paint) && cell.height == want.height);
        RC_ASSERT(cell.key ==
                  depth_key(seed % 3 == 0 ? 0 : centre.x, centre.y, by_rows ? want.height : 0, model.grounds[0].layer));
    }
    const bool same_frame =
        quads_of(must(edited.begin_frame(camera).build())) == quads_of(must(fresh.begin_frame(camera).build()));
    RC_ASSERT(same_frame);
}

RC_GTEST_PROP(Tilemap, ManyHeightsAtOnceEqualOneAtATime, (unsigned seed)) {
    static SmallWorkspace workspace;
    static const Pack pack =
        workspace.bake("depth: screen_row\nchunk_size: 8\n" + replaced(small_scene, "version: 1", ""));
    Maker maker(seed);
    std::vector<HeightEdit> edits(static_cast<std::size_t>(maker.between(0, 150)));
    std::map<std::pair<int, int>, int> want;
    for (HeightEdit& edit : edits) {
        edit = {{maker.between(-1, 3), maker.between(-1, 2)}, maker.between(-2, 4)};
        want[{edit.at.x, edit.at.y}] = edit.height;
    }
    edits.push_back({{0, 0}, 2048});
    edits.push_back({{0, 0}, 9});
    World world = must(World::create(pack));
    RC_ASSERT(!world.set_heights(ground, edits));
    for (const auto& [at, height] : want) {
        const Cell cell = must(world.cell(ground, {at.first, at.second}));
        RC_ASSERT(cell.height == height);
        RC_ASSERT(cell.key ==
                  depth_key(static_cast<float>(at.first + 0.5), static_cast<float>(at.second + 0.5), height, 0));
    }
}

class TilemapTest : public testing::Test {
protected:
    World world_with(const WorldOptions& options = {}, const std::string& scene = small_scene) {
        return must(World::create(workspace.bake(scene), options));
    }

    SmallWorkspace workspace;
};

TEST_F(TilemapTest, GrowsInAnyDirectionUpToItsCap) {
    World world = world_with({.max_new_chunks = 3});
    for (const glm::ivec2 at : {glm::ivec2(-1, 0), glm::ivec2(min_cell), glm::ivec2(max_cell)}) {
        must(world.edit(ground, at, {.tile = TileId{1}, .height = 4}));
        EXPECT_EQ(must(world.cell(ground, at)).height, 4);
    }
    const auto refused = world.edit(ground, {0, -1}, {.tile = TileId{1}});
    ASSERT_FALSE(refused);
    EXPECT_EQ(refused.error().code, ErrorCode::budget);
    EXPECT_EQ(must(world.cell(ground, {0, -1})).tile, no_tile);
    EXPECT_TRUE(world.edit(ground, {-16, 15}, {.tile = TileId{0}})) << "a new chunk's other cells are free";
    EXPECT_TRUE(world.edit(ground, {500, 500}, {.tile = no_tile})) << "clearing nothing needs no chunk";
}

TEST_F(TilemapTest, PastTheEditCapEarlierEditsStay) {
    World world =
        world_with({.max_edited_chunks = 1}, replaced(small_scene, "    cells:", "    origin: [15, 0]\n    cells:"));
    must(world.edit(ground, {15, 0}, {.height = 9}));
    const auto refused = world.edit(ground, {16, 0}, {.height = 9});
    ASSERT_FALSE(refused);
    EXPECT_EQ(refused.error().code, ErrorCode::budget);
    EXPECT_EQ(must(world.cell(ground, {15, 0})).height, 9);
    EXPECT_EQ(must(world.cell(ground, {16, 0})).height, 0);
}

TEST_F(TilemapTest, ARefusedEditChangesNothing) {
    World world = world_with();
    const Cell before = must(world.cell(ground, {1, 1}));
    EXPECT_FALSE(world.edit(ground, {1, 1}, {.tile = TileId{0}, .height = 2048}));
    EXPECT_FALSE(world.edit(ground, {1, 1}, {.tile = TileId{2}, .height = 5}));
    EXPECT_FALSE(world.edit(TilemapId{1}, {1, 1}, {.height = 5}));
    EXPECT_FALSE(world.edit(ground, {32767, 0}, {.height = 5}));
    EXPECT_EQ(must(world.cell(ground, {1, 1})), before);
}

TEST_F(TilemapTest, AClearedCellKeepsItsHeight) {
    World world = world_with();
    must(world.edit(ground, {1, 1}, {.tile = no_tile}));
    EXPECT_EQ(must(world.ground_height({1.5, 1.5})), 0);
    must(world.edit(ground, {1, 1}, {.tile = TileId{0}}));
    EXPECT_EQ(must(world.ground_height({1.5, 1.5})), 2);
}

TEST_F(TilemapTest, AnOverlayFollowsTheFirstGroundThatHasTheCell) {
    const std::string more =
        "  - {name: deck, heights: 7, base: 6, cells: [turf turf, turf turf]}\n"
        "  - {name: path, kind: overlay, cells: [slab slab, slab slab]}\nobjects:";
    World world = world_with({}, "depth: screen_row\n" + replaced(small_scene, "objects:", more));
    const TilemapId path = must(world.tilemap("path"));
    EXPECT_EQ(must(world.cell(path, {1, 1})).height, 2);
    EXPECT_EQ(must(world.cell(path, {0, 1})).height, 7);
    must(world.edit(ground, {1, 1}, {.height = 5}));
    EXPECT_EQ(must(world.cell(path, {1, 1})).key, depth_key(1.5F, 1.5F, 5, 0));
    const auto refused = world.edit(path, {1, 1}, {.height = 1});
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().message, testing::HasSubstr("follows the ground"));
}

TEST_F(TilemapTest, OnlyChunksInViewAreDecoded) {
    std::string rows;
    for (int cell = 0; cell < 256 * 256; ++cell) rows += cell % 256 == 255 ? "turf\n" : "turf,";
    workspace.write("wide.csv", rows);
    World world = world_with({}, "tiles: {turf: {top: art/turf.png}}\ntilemaps: [{cells: {file: wide.csv}}]");
    const Camera camera{{136, 136}, 1, {128, 64}};
    const DrawList first = must(world.begin_frame(camera).build());
    EXPECT_EQ(first.stats.built_meshes, 1U);
    EXPECT_EQ(first.stats.decoded_chunks, 3U) << "that one, and the two down to which its walls would run";
    EXPECT_EQ(must(world.begin_frame(camera).build()).stats.decoded_chunks, 0U);
}

}  // namespace
}  // namespace laige::test
