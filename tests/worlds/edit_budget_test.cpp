#include "support/model.hpp"
#include "worlds/colony.hpp"

namespace laige::test {
namespace {

using EditBudget = Stage;

std::string long_strip() {
    std::string row;
    for (int x = 0; x < 8 * 20; ++x) row += "turf ";
    return "chunk_size: 8\n" + replaced(colony_scene, "{name: ground}", "{name: ground, cells: " + row + "}");
}

TEST_F(EditBudget, AnEditThatChangesNothingHoldsNone) {
    World world = world_of(long_strip(), {.max_edited_chunks = 0});
    const TileId turf = must(world.tile("turf"));
    must(world.edit(colony_ground, {3, 0}, {.tile = turf, .height = 0, .tint = white}));
    must(world.edit(colony_ground, {-99, 0}, {.tile = no_tile}));
    must(world.set_heights(colony_ground, std::array{HeightEdit{{50, 0}, 0}}));
    must(world.write_cells(colony_ground, {{0, 0}, {160, 1}}, {.tiles = {&turf, 1}}));
    EXPECT_EQ(world.edit(colony_ground, {3, 0}, {.height = 1}).error().code, ErrorCode::budget);
}

TEST_F(EditBudget, AnEditThatIsUndoneHoldsNone) {
    World world = world_of(long_strip(), {.max_edited_chunks = 2});
    must(world.edit(colony_ground, {159, 0}, {.height = 7}));
    for (int x = -150; x < 150; x += 8) {
        must(world.edit(colony_ground, {x, 0}, {.height = 3, .tint = red}));
        EXPECT_EQ(world.edit(colony_ground, {x, 40}, {.height = 1}).error().code, ErrorCode::budget);
        must(world.edit(colony_ground, {x, 0}, {.height = 0, .tint = white}));
    }
    EXPECT_EQ(must(world.cell(colony_ground, {159, 0})).height, 7);
}

TEST_F(EditBudget, PicturesAndObjectsFollowChunksThatAreGivenBack) {
    const Pack pack = workspace.bake(long_strip());
    World tight = must(World::create(pack, {.cached_chunks = 2, .max_edited_chunks = 3}));
    World roomy = must(World::create(pack));
    const Camera camera{{4, 0}, 1, {400, 200}};
    Maker maker(3);
    for (int round = 0; round < 40; ++round) {
        const glm::ivec2 at = round % 4 == 0 ? glm::ivec2(0) : glm::ivec2(maker.between(-12, 20), maker.between(-9, 9));
        const Cell before = must(roomy.cell(colony_ground, at));
        for (const CellEdit& edit : {CellEdit{TileId{1}, 4}, CellEdit{before.tile, before.height}}) {
            must(tight.edit(colony_ground, at, edit));
            must(roomy.edit(colony_ground, at, edit));
            if (maker.between(0, 2) == 0) {
                ASSERT_TRUE(same(draw(tight, camera), draw(roomy, camera), workspace)) << round;
            }
        }
    }
}

TEST_F(EditBudget, AGeneratedWorldFitsTheDefaults) {
    for (const std::string size : {"chunk_size: 8\n", "", "chunk_size: 64\n"}) {
        World world = world_of(size + colony_scene);
        const TileId turf = must(world.tile("turf"));
        for (const TilemapId tilemap : {colony_ground, colony_plants}) {
            must(world.write_cells(tilemap, {{0, 0}, {512, 512}}, {.tiles = {&turf, 1}}));
            EXPECT_EQ(must(must(world.extent(tilemap))).high, glm::ivec2(511));
        }
        EXPECT_EQ(colour_at(world, 0, 500 * 8), green);
    }
}

}  // namespace
}  // namespace laige::test
