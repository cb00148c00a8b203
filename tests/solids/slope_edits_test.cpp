#include <gmock/gmock.h>

#include "solids/solid_stage.hpp"

namespace laige::test {
namespace {

constexpr TilemapId land{0};

class SlopeEdits : public SolidStage {
protected:
    /// Across the borders of four chunks.
    Model hills() {
        Model model = rugged(2, {-4, -4});
        model.settings = "chunk_size: 8";
        return model;
    }

    void edit_at_random(World& world, Model& model, int count) {
        for (; count > 0; --count) {
            const glm::ivec2 at(maker.between(-4, 3), maker.between(-4, 3));
            Column& column = model.grounds[0].columns[{at.x, at.y}];
            column = {column.paint, maker.between(0, 3), any_slope(2)};
            must(world.edit(land, at, {.height = column.height, .slope = column.slope}));
        }
    }

    World meadow() {
        std::string rows;
        for (int row = 0; row < 12; ++row) rows += "turf turf turf turf turf turf turf turf turf turf turf turf,";
        return world_of("tiles: {turf: {top: art/turf.png}}\ntilemaps: [{cells: [" + rows + "]}]");
    }

    static int corner_of(World& world, glm::ivec2 cell, int x, int y) {
        const Cell found = must(world.cell(land, cell));
        return found.height + found.slope.at(x, y);
    }

    /// Each cell that has the point has it at that height.
    static void expect_corners(World& world, const std::function<int(glm::ivec2)>& height_of) {
        for (int index = 0; index < 12 * 12 * 4; ++index) {
            const glm::ivec2 cell(index / 4 % 12, index / 48);
            const glm::ivec2 corner(index & 1, index >> 1 & 1);
            ASSERT_EQ(corner_of(world, cell, corner.x, corner.y), height_of(cell + corner)) << cell.x << ',' << cell.y;
        }
    }

    const Camera camera{{0.013, 0.031}, 1, {560, 400}};
};

TEST_F(SlopeEdits, EqualAFreshBakeAtEveryTurnThatWasSeen) {
    Model model = peopled(hills());
    World world = world_of(model);
    for (int round = 0; round < 3; ++round) {
        edit_at_random(world, model, round == 0 ? 0 : 12);
        World fresh = world_of(model);
        for (const int turn : {0, 1, 2, 3})
            EXPECT_TRUE(same(draw(world, at_turn(turn, camera)), draw(fresh, at_turn(turn, camera)), workspace))
                << turn;
    }
}

TEST_F(SlopeEdits, AreSavedAndRestoredAlsoWhereThePackHasNoSlopes) {
    for (Model model : {hills(), maker.terrain(0, 2, false, {-4, -4})}) {
        World world = world_of(model);
        edit_at_random(world, model, 30);
        World other = must(World::create(world.pack()));
        must(other.restore_edits(must(world.save_edits())));
        for (const auto& [cell, column] : model.grounds[0].columns)
            EXPECT_EQ(must(other.cell(land, {cell.first, cell.second})).slope, column.slope);
        EXPECT_TRUE(same(draw(other, camera), draw(world, camera), workspace));
    }
}

TEST_F(SlopeEdits, AHeightAndItsSlopeComeBothFromTheSaveOrBothFromAnUpdate) {
    const auto strip = [&](const std::string& shape) {
        return world_of("chunk_size: 8\ntiles: {t: {top: art/turf.png}}\ntilemaps: [{origin: [6, 0], cells: t t t t, " +
                        shape + "}]");
    };
    for (const char* shape : {"heights: 0", "slopes: . . . 0011"}) {
        World old = strip(shape);
        must(old.edit(land, {7, 0}, {.slope = Slope(0, 2, 2, 0)}));
        must(old.edit(land, {8, 0}, {.height = 2}));
        World updated = strip("heights: 5, slopes: 1100 1100 1100 1100");
        must(updated.restore_edits(must(old.save_edits())));
        for (const int x : {6, 7, 8, 9}) {
            const Cell cell = must(updated.cell(land, {x, 0}));
            const Cell own = must(old.cell(land, {x, 0}));
            const bool edited = x == 7 || x == 8;
            EXPECT_EQ(cell.height, edited ? own.height : 5) << x;
            EXPECT_EQ(cell.slope, edited ? own.slope : Slope(1, 1, 0, 0)) << x;
        }
    }
}

TEST_F(SlopeEdits, OneThatWasUndoneLeavesNoTraceInASave) {
    World world = meadow();
    must(world.edit(land, {1, 1}, {.height = 2}));
    const auto saved = must(world.save_edits());
    for (const Slope slope : {Slope(0, 1, 1, 0), Slope()}) must(world.edit(land, {2, 2}, {.slope = slope}));
    EXPECT_EQ(must(world.save_edits()), saved);
}

TEST_F(SlopeEdits, SurviveASmallCacheAndReleasedChunks) {
    Model model = hills();
    World world =
        must(World::create(workspace.bake(scene_of(model, workspace)), {.cached_chunks = 1, .max_edited_chunks = 2}));
    const Slope baked = model.grounds[0].columns[{-1, -1}].slope;
    must(world.edit(land, {-1, -1}, {.slope = Slope(9, 0, 0, 0)}));
    must(world.edit(land, {0, 0}, {.slope = model.grounds[0].columns[{0, 0}].slope = Slope(0, 8, 0, 0)}));
    EXPECT_EQ(world.edit(land, {0, -1}, {.slope = Slope(7, 0, 0, 0)}).error().code, ErrorCode::budget);
    must(world.edit(land, {-1, -1}, {.slope = baked}));
    must(world.edit(land, {0, -1}, {.slope = model.grounds[0].columns[{0, -1}].slope = Slope(7, 0, 0, 0)}));
    for (const auto& [cell, column] : model.grounds[0].columns)
        EXPECT_EQ(must(world.cell(land, {cell.first, cell.second})).slope, column.slope);
}

TEST_F(SlopeEdits, GoByRectanglesAndIntoSnapshots) {
    World world = meadow();
    const Snapshot before = must(world.snapshot());
    const std::array slopes{Slope(0, 1, 1, 0), Slope(), Slope(2, 0, 0, 0), Slope(0, 0, 0, 3)};
    must(world.write_cells(land, {{3, 4}, {2, 2}}, {.slopes = slopes}));
    std::array<Slope, 4> read{};
    must(world.read_cells(land, {{3, 4}, {2, 2}}, {.slopes = read}));
    EXPECT_EQ(read, slopes);
    const Snapshot after = must(world.snapshot());
    EXPECT_EQ(after.slope(land, {3, 5}), slopes[2]);
    EXPECT_EQ(before.slope(land, {3, 5}), Slope());
    EXPECT_EQ(after.changes_since(before), (std::vector<glm::ivec2>{{3, 4}, {3, 5}, {4, 5}}));
}

TEST_F(SlopeEdits, ATilesOwnSlopeGoesWithTheTile) {
    World world = world_of(R"(
tiles: {turf: {top: art/turf.png}, ramp: {top: art/slab.png, slope: [0, 2, 2, 0]}}
tilemaps: [{cells: turf, slopes: '0001'}, {kind: overlay, cells: turf}]
objects: [{name: mark, at: [0.5, 0]}])");
    const ObjectId mark = must(world.objects().find("mark"));
    EXPECT_EQ(must(world.objects().get(mark)).at.z, 0);
    must(world.edit(land, {0, 0}, {.tile = must(world.tile("ramp"))}));
    EXPECT_EQ(must(world.cell(TilemapId{1}, {0, 0})).slope, Slope(0, 2, 2, 0));
    EXPECT_EQ(must(world.objects().get(mark)).at.z, 1);
    must(world.edit(land, {0, 0}, {.tile = must(world.tile("turf"))}));
    EXPECT_EQ(must(world.cell(land, {0, 0})).slope, Slope(0, 0, 0, 1));
}

TEST_F(SlopeEdits, ARefusedOneChangesNothing) {
    World world = meadow();
    for (const Slope slope : {Slope(0, 10, 0, 0), Slope(-1, 0, 0, 0), Slope(256, 0, 0, 0)})
        EXPECT_EQ(world.edit(land, {1, 1}, {.height = 3, .slope = slope}).error().code, ErrorCode::invalid);
    EXPECT_EQ(must(world.cell(land, {1, 1})).height, 0);
    World by_rows = world_of("depth: screen_row\ntiles: {turf: {top: art/turf.png}}\ntilemaps: [{cells: turf}]");
    EXPECT_THAT(by_rows.edit(land, {0, 0}, {.slope = Slope(1, 0, 0, 0)}).error().message, testing::HasSubstr("solid"));
    EXPECT_FALSE(by_rows.raise_land(land, {}, 1));
}

TEST_F(SlopeEdits, AnEditsFileSetsThemInTheBake) {
    const std::string scene = "tiles: {turf: {top: art/turf.png}}\ntilemaps: [{cells: turf turf, base: 0, slopes: ";
    workspace.write(
        "edits.yaml",
        "- {tilemap: ground, cell: [1, 0], slope: [0, 1, 1, 0]}\n- {tilemap: ground, cell: [0, 0], tile: turf}");
    EXPECT_EQ(workspace.bytes_of(scene + "'2000 .'}]\nedits: edits.yaml"), workspace.bytes_of(scene + "'2000 0110'}]"));
}

TEST_F(SlopeEdits, RaisingACornerMakesAPyramid) {
    World world = meadow();
    const CellRect changed = must(world.raise_land(land, {{6, 5}}, 3));
    EXPECT_EQ(changed.corner, glm::ivec2(3, 2));
    EXPECT_EQ(changed.size, glm::ivec2(6, 6));
    expect_corners(world,
                   [](glm::ivec2 at) { return std::max(0, 3 - std::max(std::abs(at.x - 6), std::abs(at.y - 5))); });
}

TEST_F(SlopeEdits, LoweringACellMakesAPitWithALevelFloor) {
    World world = meadow();
    must(world.raise_land(land, {{4, 4}, {1, 1}}, -2));
    expect_corners(
        world, [](glm::ivec2 at) { return std::min(0, std::max({4 - at.x, at.x - 5, 4 - at.y, at.y - 5, 0}) - 2); });
}

TEST_F(SlopeEdits, RaisingLevelsACellFirstAndLeavesCliffs) {
    World world = meadow();
    must(world.edit(land, {5, 4}, {.height = 4}));
    must(world.raise_land(land, {{4, 4}}, 1));
    must(world.raise_land(land, {{4, 4}, {1, 1}}, 1));
    EXPECT_EQ(must(world.cell(land, {4, 4})).height, 1);
    EXPECT_EQ(must(world.cell(land, {4, 4})).slope, Slope());
    EXPECT_EQ(must(world.cell(land, {5, 4})).height, 4);
    EXPECT_EQ(must(world.cell(land, {5, 4})).slope, Slope());
    EXPECT_EQ(must(world.cell(land, {5, 5})).slope, Slope(1, 0, 0, 0));
}

TEST_F(SlopeEdits, OneStepMovesNoCornerFurtherAmongCliffs) {
    Model model = hills();
    World world = world_of(model);
    const auto corners = [&] {
        std::vector<int> heights(std::size_t{8} * 8 * 4);
        for (int index = 0; index < std::ssize(heights); ++index)
            heights[index] = corner_of(world, {index / 4 % 8 - 4, index / 32 - 4}, index & 1, index >> 1 & 1);
        return heights;
    };
    for (int stroke = 0; stroke < 1000; ++stroke) {
        edit_at_random(world, model, 2);
        const std::vector<int> before = corners();
        const int step = stroke % 2 * 2 - 1;
        must(world.raise_land(land, {{maker.between(-4, 3), maker.between(-4, 3)}, glm::ivec2(stroke % 3)}, step));
        for (std::size_t index = 0; const int height : corners())
            ASSERT_THAT(height - before[index++], testing::AnyOf(0, step)) << stroke;
    }
}

}  // namespace
}  // namespace laige::test
