#include <gmock/gmock.h>

#include "support/model.hpp"
#include "support/stage.hpp"

namespace laige::test {
namespace {

using testing::HasSubstr;

constexpr TilemapId floor_map{0};
constexpr int sheet_frames = 100;

/// Seen from above with steps of no height to speak of, so that each cell's middle shows its own frame.
class Joins : public Stage {
protected:
    Joins() {
        Image sheet({sheet_frames * 4, 4}, black);
        for (int i = 0; i < std::ssize(sheet.pixels); ++i)
            sheet.pixels[i] = {static_cast<std::uint8_t>(i % sheet.size.x / 4 * 2), 0, 255};
        workspace.write("art/set.png", sheet);
    }

    static std::string scene_with(const std::string& keys, const std::string& tilemaps = "[{name: floor}]") {
        return "projection: {preset: top_down, tile: [8, 8], step: 0.25}\nchunk_size: 8\ntiles:\n  turf: {top: "
               "art/turf.png}\n"
               "  slab: {top: art/slab.png}\n  road: {top: art/set.png, grid: [4, 4], " +
               keys + "}\ntilemaps: " + tilemaps + "\n";
    }

    /// The frame that each cell from -12 to 11 shows; -1 if it is not of the set.
    static Raster<int> frames_of(World& world) {
        const Image picture = draw(world, {{0, 0}, 1, {192, 192}});
        Raster<int> frames({24, 24}, -1);
        for (int i = 0; i < 24 * 24; ++i) {
            if (const Colour colour = picture[glm::ivec2(i % 24, i / 24) * 8 + 4]; colour.b == 255)
                frames.pixels[i] = colour.r / 2;
        }
        return frames;
    }

    using Joined = std::function<bool(const Cell& road, const Cell& other)>;
    using Numbering = int (*)(const std::array<bool, 8>& sides);

    /// Even rounds change tiles, and odd ones heights too. After the first two, the cell is at a corner of a chunk.
    static void edit_one_cell(World& world, TilemapId roads, int round, Maker& maker) {
        const auto point = [&](int low, int high) {
            return glm::ivec2{maker.between(low, high), maker.between(low, high)};
        };
        const glm::ivec2 corner = point(-1, 1) * 8;
        const glm::ivec2 at = round < 2 ? point(-12, 11) : corner - point(0, 1);
        const TileId tile{std::min(maker.between(-1, round < 2 ? 8 : 2), 2)};
        if (round % 2 == 0 || roads == floor_map) must(world.edit(roads, at, {.tile = tile}));
        if (round % 2 == 0) return;
        must(world.edit(floor_map, at, {.height = maker.between(0, 5) / 3}));
        if (roads != floor_map) must(world.edit(floor_map, at, {.tile = TileId{0}}));
    }

    /// Edits at random, and after each round holds every road to its neighbours.
    static void expect_frames(World& world, TilemapId roads, Numbering number, const Joined& joined) {
        constexpr std::array<glm::ivec2, 8> sides{
            {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
        const TileId road = must(world.tile("road"));
        Maker maker(7);
        for (int round = 0; round < 24; ++round) {
            for (int count = round < 2 ? 1500 : 1; count > 0; --count) edit_one_cell(world, roads, round, maker);
            const Raster<int> frames = frames_of(world);
            for (int i = 0; i < 24 * 24; ++i) {
                const glm::ivec2 at(i % 24 - 12, i / 24 - 12);
                const Cell cell = must(world.cell(roads, at));
                std::array<bool, 8> joins{};
                for (std::size_t side = 0; side < 8; ++side)
                    joins[side] = joined(cell, must(world.cell(roads, at + sides[side])));
                ASSERT_EQ(frames.pixels[i], cell.tile == road ? number(joins) : -1)
                    << round << ": " << at.x << ", " << at.y;
            }
        }
    }

    static bool alike(const Cell& road, const Cell& other) { return road.tile == other.tile; }

    static int by_edges(const std::array<bool, 8>& s) {
        return int{s[0]} + 2 * int{s[2]} + 4 * int{s[4]} + 8 * int{s[6]};
    }

    static int by_corners(const std::array<bool, 8>& s) {
        int frame = 0;
        for (std::size_t corner = 0; corner < 4; ++corner)
            frame += s[2 * corner] && s[2 * corner + 1] && s[(2 * corner + 2) % 8] ? 1 << corner : 0;
        return frame;
    }

    static int by_blob(const std::array<bool, 8>& s) {
        // The usual numbers of a blob set's 47 pieces.
        constexpr std::array pieces{0,   1,   4,   5,   7,   16,  17,  20,  21,  23,  28,  29,  31,  64,  65,  68,
                                    69,  71,  80,  81,  84,  85,  87,  92,  93,  95,  112, 113, 116, 117, 119, 124,
                                    125, 127, 193, 197, 199, 209, 213, 215, 221, 223, 241, 245, 247, 253, 255};
        int piece = 0;
        for (int side = 0; side < 4; ++side)
            piece += ((by_edges(s) >> side & 1) + 2 * (by_corners(s) >> side & 1)) << 2 * side;
        return static_cast<int>(std::ranges::find(pieces, piece) - pieces.begin());
    }
};

TEST_F(Joins, EachKindOfSetShowsTheFrameForItsNeighbours) {
    for (const auto& [kind, number] :
         {std::pair<std::string, Numbering>("edges", by_edges), {"corners", by_corners}, {"blob", by_blob}}) {
        SCOPED_TRACE(kind);
        World world = world_of(scene_with("join: " + kind));
        expect_frames(world, floor_map, number, alike);
    }
}

TEST_F(Joins, ATileMayJoinOthersAndEmptyCells) {
    World world = world_of(scene_with("join: blob, joins: [slab, .]"));
    expect_frames(world, floor_map, by_blob,
                  [](const Cell& /*road*/, const Cell& other) { return other.tile != TileId{0}; });
    world = world_of(scene_with("join: edges, joins: '*'"));
    expect_frames(world, floor_map, by_edges,
                  [](const Cell& /*road*/, const Cell& other) { return other.tile != no_tile; });
}

TEST_F(Joins, ATileJoinsOneThatHasVariants) {
    World world = world_of(replaced(scene_with("join: blob, joins: slab"), "art/slab.png",
                                    "[art/slab.png, art/turf.png], variants: [1, 1]"));
    expect_frames(world, floor_map, by_blob,
                  [](const Cell& road, const Cell& other) { return alike(road, other) || other.tile == TileId{1}; });
}

TEST_F(Joins, ATileMayJoinByHeight) {
    World world = world_of(scene_with("join: blob, same_height: true"));
    expect_frames(world, floor_map, by_blob, [](const Cell& road, const Cell& other) {
        return alike(road, other) && road.height == other.height;
    });
    world = world_of(scene_with("join: edges, same_height: or_lower"));
    expect_frames(world, floor_map, by_edges, [](const Cell& road, const Cell& other) {
        return alike(road, other) && other.height <= road.height;
    });
}

TEST_F(Joins, LipsOnAnOverlayFollowTheGroundsHeights) {
    World world =
        world_of(scene_with("join: blob, joins: ['*', .], same_height: or_higher", "[{name: floor}, {kind: overlay}]"));
    expect_frames(world, TilemapId{1}, by_blob,
                  [](const Cell& lip, const Cell& other) { return other.height >= lip.height; });
}

TEST_F(Joins, VariantsGoByTheirWeightsAndTheCellAlone) {
    World world = world_of(scene_with("variants: [6, 3, 1]"));
    const TileId road = must(world.tile("road"));
    must(world.write_cells(floor_map, {{-12, -12}, {24, 24}}, {.tiles = {&road, 1}}));
    const Raster<int> frames = frames_of(world);
    for (const auto& [frame, share] : {std::pair(0, 0.6), std::pair(1, 0.3), std::pair(2, 0.1)})
        EXPECT_NEAR(static_cast<double>(std::ranges::count(frames.pixels, frame)) / (24 * 24), share, 0.05);

    World joined = world_of(replaced(scene_with("join: edges, variants: [6, 3, 1]"), "chunk_size: 8", ""));
    must(joined.write_cells(floor_map, {{-13, -13}, {26, 26}}, {.tiles = {&road, 1}}));
    Raster<int> want = frames;
    for (int& frame : want.pixels) frame = 16 * frame + 15;
    EXPECT_EQ(frames_of(joined), want);
}

TEST_F(Joins, OnePieceMayHaveVariantsAndAnAnimationCountsWholeSets) {
    World world = world_of(scene_with("join: edges, variants: {15: {15: 1, 19: 1}}, frames: [0, 2], ticks: 5"));
    const TileId road = must(world.tile("road"));
    must(world.write_cells(floor_map, {{-12, -12}, {24, 24}}, {.tiles = {&road, 1}}));
    const Raster<int> first = frames_of(world);
    EXPECT_EQ((first[{0, 0}]), 2 + 4);
    EXPECT_EQ(std::ranges::count(first.pixels, 15) + std::ranges::count(first.pixels, 19), 22 * 22);
    EXPECT_GT(std::ranges::count(first.pixels, 19), 200);
    world.tick(5);
    Raster<int> want = first;
    for (int& frame : want.pixels) frame += 2 * 20;
    EXPECT_EQ(frames_of(world), want);
}

TEST_F(Joins, ToGamesAndSavesItIsOneTile) {
    World world = world_of(scene_with("join: blob", "[{name: floor, cells: [road road, road turf]}]"));
    EXPECT_EQ(world.tiles().size(), 3U);
    EXPECT_EQ(world.name(must(world.cell(floor_map, {0, 0})).tile), "road");
    EXPECT_EQ(world.edit(floor_map, {0, 0}, {.tile = TileId{3}}).error().code, ErrorCode::not_found);
    EXPECT_EQ((frames_of(world)[{12, 12}]), 7);
}

TEST_F(Joins, MistakesAreNamed) {
    EXPECT_THAT(workspace.errors_of(scene_with("join: edge")), HasSubstr("edges"));
    EXPECT_THAT(workspace.errors_of(scene_with("join: edges, joins: slap")), HasSubstr("slab"));
    EXPECT_THAT(workspace.errors_of(scene_with("joins: slab")), HasSubstr("needs 'join'"));
    EXPECT_THAT(workspace.errors_of(scene_with("join: edges, ticks: 4")), HasSubstr("list its 'frames'"));
    EXPECT_THAT(workspace.errors_of(scene_with("join: edges, variants: {16: {0: 1}}")), HasSubstr("from 0 to 15"));
    const std::string short_sheet = workspace.errors_of(scene_with("join: blob, rect: [0, 0, 64, 4]"));
    EXPECT_THAT(short_sheet, HasSubstr("needs frame 46"));
    EXPECT_EQ(short_sheet.find("needs frame"), short_sheet.rfind("needs frame")) << short_sheet;
}

}  // namespace
}  // namespace laige::test
