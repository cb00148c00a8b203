#include <fmt/format.h>

#include "support/model.hpp"
#include "worlds/colony.hpp"

namespace laige::test {
namespace {

CellRect random_rect(Maker& maker) {
    return {{maker.between(-20, 10), maker.between(-20, 10)}, {maker.between(0, 24), maker.between(0, 24)}};
}

glm::ivec2 cell_in(CellRect rect, std::size_t index) {
    return rect.corner + glm::ivec2(index % rect.size.x, index / rect.size.x);
}

/// None, one or one for each.
template <class T>
std::vector<T> random_values(Maker& maker, CellRect rect, const auto& make) {
    std::vector<T> values(std::array<std::size_t, 4>{0, 1, rect.area(), rect.area()}[maker.between(0, 3)]);
    std::ranges::generate(values, make);
    return values;
}

template <class T>
std::optional<T> value_at(const std::vector<T>& values, std::size_t index) {
    return values.empty() ? std::nullopt : std::optional(values[index % values.size()]);
}

void write_both_ways(World& by_rect, World& by_cell, TilemapId tilemap, Maker& maker) {
    const CellRect rect = random_rect(maker);
    const auto tiles = random_values<TileId>(maker, rect, [&] { return TileId{maker.between(-1, 1)}; });
    auto heights = random_values<int>(maker, rect, [&] { return maker.between(-2, 2); });
    if (tilemap == colony_plants) heights.clear();
    const auto tints = random_values<Colour>(maker, rect, [&] { return maker.between(0, 1) == 0 ? red : white; });
    must(by_rect.write_cells(tilemap, rect, {tiles, heights, tints}));
    for (std::size_t i = 0; i < rect.area(); ++i)
        must(by_cell.edit(tilemap, cell_in(rect, i), {value_at(tiles, i), value_at(heights, i), value_at(tints, i)}));
}

class Rects : public Stage, public testing::WithParamInterface<const char*> {};

TEST_P(Rects, AreTheSameAsTheirCellsOneByOne) {
    const Pack pack = workspace.bake(
        GetParam() + replaced(colony_scene, "{name: ground}", "{name: ground, cells: turf slab, heights: 1}"));
    World by_rect = must(World::create(pack));
    World by_cell = must(World::create(pack));
    Maker maker(5);
    const Camera camera{{0, 0}, 1, {500, 300}};
    for (int round = 0; round < 20; ++round) {
        const TilemapId tilemap{maker.between(0, 1)};
        write_both_ways(by_rect, by_cell, tilemap, maker);
        const CellRect rect = random_rect(maker);
        std::vector<TileId> tiles(rect.area());
        std::vector<int> heights(rect.area());
        std::vector<Colour> tints(rect.area(), black);
        must(by_rect.read_cells(tilemap, rect, {tiles, heights, tints}));
        for (std::size_t i = 0; i < rect.area(); ++i) {
            const Cell want = must(by_cell.cell(tilemap, cell_in(rect, i)));
            ASSERT_EQ(must(by_rect.cell(tilemap, cell_in(rect, i))), want);
            ASSERT_EQ(std::tie(tiles[i], heights[i], tints[i]), std::tie(want.tile, want.height, want.tint));
        }
        ASSERT_TRUE(same(draw(by_rect, camera), draw(by_cell, camera), workspace)) << round;
    }
}

INSTANTIATE_TEST_SUITE_P(Rule, Rects, testing::Values("depth: solid\n", "depth: screen_row\nchunk_size: 8\n"));

using RectsTest = Stage;

TEST_F(RectsTest, ARefusedWriteChangesNothing) {
    World world = world_of(colony_scene, {.max_new_chunks = 3});
    const auto untouched = must(world.save_edits());
    const std::array<TileId, 2> tiles{TileId{0}, TileId{2}};
    const std::array heights{1, 2048};
    const auto code_of = [&](TilemapId tilemap, CellRect rect, const CellValues& values) {
        return world.write_cells(tilemap, rect, values).error().code;
    };
    const CellValues turf{.tiles = std::span(tiles).first(1)};
    EXPECT_EQ(code_of(colony_ground, {{15, 15}, {2, 2}}, turf), ErrorCode::budget);
    EXPECT_EQ(code_of(colony_ground, {{0, 0}, {2, 1}}, {.tiles = tiles}), ErrorCode::not_found);
    EXPECT_EQ(code_of(colony_ground, {{0, 0}, {2, 1}}, {.heights = heights}), ErrorCode::invalid);
    EXPECT_EQ(code_of(colony_plants, {{0, 0}, {1, 1}}, {.heights = std::span(heights).first(1)}), ErrorCode::invalid);
    EXPECT_EQ(code_of(colony_ground, {{0, 0}, {3, 1}}, {.heights = heights}), ErrorCode::invalid);
    EXPECT_EQ(code_of(colony_ground, {{max_cell, 0}, {2, 1}}, turf), ErrorCode::invalid);
    EXPECT_EQ(code_of(colony_ground, {{0, 0}, {-1, 1}}, turf), ErrorCode::invalid);
    EXPECT_EQ(code_of(TilemapId{2}, {{0, 0}, {1, 1}}, turf), ErrorCode::not_found);
    EXPECT_EQ(must(world.save_edits()), untouched);
    must(world.write_cells(colony_ground, {{15, 15}, {18, 1}}, turf));
}

TEST_F(RectsTest, ATintReplacesTheScenesOnTilemapsOfEveryKindAndInPicks) {
    const Camera camera{{1, 1}, 1, {200, 200}};
    for (const std::string kind : {"ground", "overlay", "upright", "water"}) {
        const auto scene_tinted = [&](const std::string& tint) {
            return replaced(
                small_scene, "objects:",
                fmt::format("  - {{name: more, kind: {}, heights: 3, cells: turf slab, tint: '{}'}}\nobjects:", kind,
                            tint));
        };
        World world = world_of(scene_tinted("#20202040"));
        draw(world, camera);
        must(world.set_tint(TilemapId{1}, {255, 128, 64, 200}));
        World baked = world_of(scene_tinted("#ff8040c8"));
        EXPECT_TRUE(same(draw(world, camera), draw(baked, camera), workspace)) << kind;
        must(world.set_tint(TilemapId{1}, transparent));
        Frame& frame = world.begin_frame(camera);
        must(frame.build());
        EXPECT_FALSE(frame.pick({100, 36})) << kind;
    }
}

TEST_F(RectsTest, ATilemapsTintIsThatOfAFreshBake) {
    const Camera camera{{1, 1}, 1, {200, 200}};
    World world = world_of(small_scene);
    const Image plain = draw(world, camera);
    for (const auto& [tint, text] :
         {std::pair(Colour{255, 128, 0}, "#ff8000"), std::pair(Colour{0, 255, 255, 128}, "#00ffff80")}) {
        must(world.set_tint(TilemapId{0}, tint));
        World baked =
            world_of(replaced(small_scene, "    cells:", std::string("    tint: '") + text + "'\n    cells:"));
        EXPECT_TRUE(same(draw(world, camera), draw(baked, camera), workspace)) << text;
    }
    must(world.set_tint(TilemapId{0}, {128, 255, 0}));
    EXPECT_EQ(must(world.begin_frame(camera).build()).stats.built_meshes, 0U);
    EXPECT_TRUE(close_to(colour_at(world, 64, 32), {65, 130, 0}));
    must(world.set_tint(TilemapId{0}, white));
    EXPECT_TRUE(same(draw(world, camera), plain, workspace));
}

}  // namespace
}  // namespace laige::test
