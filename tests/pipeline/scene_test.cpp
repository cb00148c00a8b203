#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "laige/edits_file.hpp"
#include "laige/world.hpp"
#include "support/small_scene.hpp"

// What a scene's keys mean, and the many ways of writing the same scene.
namespace laige::test {
namespace {

const std::string inline_cells = "cells: |\n      turf turf slab\n      .    slab slab";
const std::string inline_heights = "heights: |\n      0 0 1\n      0 2 1";

std::string with_line_endings(std::string_view text, std::string_view ending) {
    std::string changed;
    for (const char letter : text) changed += letter == '\n' ? std::string(ending) : std::string(1, letter);
    return changed;
}

class SceneTest : public testing::Test {
protected:
    void expect_same(const std::string& scene) const { EXPECT_TRUE(workspace.bytes_of(scene) == clean) << scene; }
    void expect_same(std::string_view from, std::string_view to) const { expect_same(replaced(small_scene, from, to)); }
    World world_of(const std::string& scene) { return must(World::create(workspace.bake(scene))); }

    SmallWorkspace workspace;
    std::vector<std::byte> clean = workspace.bytes_of(small_scene);
};

TEST_F(SceneTest, EditorsHabitsChangeNothing) {
    expect_same("\xEF\xBB\xBF" + with_line_endings(small_scene, "\r\n"));
    expect_same(with_line_endings(small_scene, "  \n"));
    expect_same(with_line_endings(small_scene, "\r"));
    expect_same("---\n# caf\xE9\n" + small_scene + "...\n");
    expect_same(small_scene + "---\n");
    expect_same("art/pawn.png", R"(art\pawn.png)");
    expect_same("art/pawn.png", "./art/../art/pawn.png");
    expect_same("pivot: [4, 12]", "pivot: [+4.0, '12']");
    std::string wide = "\xFF\xFE";
    for (const char letter : small_scene) wide += {letter, '\0'};
    expect_same(wide);
}

TEST_F(SceneTest, DefaultsAreAsDocumented) {
    expect_same("version: 1\nprojection: {tile: [64, 32]}\n", "");
    expect_same("{tile: [64, 32]}", "{preset: dimetric, tile_width: 64, step: 16}\ndepth: solid\nfilter: nearest");
    expect_same(", pivot: [4, 12]", "");
    expect_same("name: ground", "kind: ground\n    layer: ground\n    origin: [0, 0]\n    base: 0");
    EXPECT_EQ(workspace.bake(replaced(small_scene, "0 2 1", "-9 -3 1")).tables().tilemaps[0].base, -3);
    const FrameRecord frame = workspace.bake("tiles: {t: {image: art/pawn.png}}").tables().frames[0];
    EXPECT_EQ(glm::vec2(frame.pivot_x, frame.pivot_y), glm::vec2(32, 12 - 16));
}

TEST_F(SceneTest, PresetsGiveTheirProjections) {
    const Projection isometric = world_of("projection: {preset: isometric, tile_width: 96}").projection();
    EXPECT_DOUBLE_EQ(isometric.axis_x().y, 48 / std::numbers::sqrt3);
    EXPECT_DOUBLE_EQ(isometric.step(), 48 / std::numbers::sqrt3);
    const Projection above = world_of("projection: {preset: top_down, tile: [16, 12]}").projection();
    EXPECT_EQ(above.to_pixels({1, 1, 1}), glm::dvec2(16, 6));
}

TEST_F(SceneTest, AnchorsAndMergesWork) {
    expect_same(
        "sprites:\n  pawn: {image: art/pawn.png,",
        "x-a: &a {image: art/pawn.png, pivot: [0, 0]}\nx-b: &b {image: missing.png}\nsprites:\n  pawn: {<<: [*a, *b],");
}

TEST_F(SceneTest, GridsMayBeWrittenInManyWays) {
    expect_same(inline_cells, "cells: [[turf, turf, slab], [~, slab, slab]]");
    expect_same(inline_cells, "cells:\n      - turf turf slab\n      - . slab slab");
    expect_same(inline_cells, R"(cells: "turf turf slab\n. slab slab")");
    expect_same(inline_cells, "cells: &grid |-\n      turf,\tturf; slab\n\n      , slab, slab");
    expect_same(inline_heights, "heights: |\n      . 0.0 +1\n      0 2 1");
}

TEST_F(SceneTest, GridFilesFromSpreadsheetsAndEditorsAreRead) {
    for (const char* text : {"turf,turf,slab\n,slab,slab", "\xEF\xBB\xBFturf;turf;slab\r\n;slab;slab\r\n\r\n",
                             "turf,turf,slab\r,slab,slab\r", "turf,turf,slab\r\r\n.,slab,slab\r\r\n",
                             "\"turf\",turf,\"slab\"\n\"\",slab,\"slab\"", "turf\tturf\tslab\n.\tslab\tslab\n",
                             "turf,turf,slab,\n.,slab,slab\n", "turf\tturf\tslab\r\n\tslab\tslab\r\n",
                             "sep=;\nturf;turf;slab\n;slab;slab", "turf,turf,slab,,\n,slab,slab,,\n,,,,\n"}) {
        SCOPED_TRACE(text);
        workspace.write("maps/cells.csv", text);
        expect_same(inline_cells, "cells: {file: maps/cells.csv}");
    }
}

TEST_F(SceneTest, ATileMayBeNamedByANumber) {
    World world = world_of("tiles: {7: {top: art/turf.png}, 16: {top: art/slab.png}}\ntilemaps: [{cells: 16 7.0}]");
    EXPECT_EQ(world.name(must(world.cell(TilemapId{0}, {0, 0})).tile), "16");
    EXPECT_EQ(world.name(must(world.cell(TilemapId{0}, {1, 0})).tile), "7");
}

TEST_F(SceneTest, HeightsMayComeFromAGreyscalePng) {
    const auto levels = [](std::uint8_t one, std::uint8_t two) {
        Image image({3, 2}, {0, 0, 0, 255});
        image[{2, 0}] = image[{2, 1}] = {one, one, one, 255};
        image[{1, 1}] = {two, two, two, 255};
        return image;
    };
    workspace.write("plain.png", levels(1, 2));
    expect_same(inline_heights, "heights: {file: plain.png}");
    workspace.write("full.PNG", levels(120, 255));
    expect_same(inline_heights, "heights: {file: full.PNG, range: [0, 2]}");
}

TEST_F(SceneTest, PropertiesKeepTheirTypes) {
    World world = world_of(replaced(small_scene, "[0.5, 0.5]",
                                    "[0, 0], properties: {hp: -10, speed: 1.5, boss: true, pin: '0042', id: "
                                    "123456789012345678901, loot: [{gem: no}]}"));
    const Properties pawn = must(world.objects().get(ObjectId{0})).properties;
    EXPECT_EQ(pawn["hp"], Property(std::int64_t{-10}));
    EXPECT_EQ(pawn["speed"], Property(1.5));
    EXPECT_EQ(pawn["boss"], Property(true));
    EXPECT_EQ(pawn["pin"], Property(std::string_view("0042")));
    EXPECT_EQ(pawn["id"], Property(std::string_view("123456789012345678901")));
    EXPECT_EQ(pawn["loot.0.gem"], Property(std::string_view("no")));
    EXPECT_EQ(pawn["mana"], Property());
}

TEST_F(SceneTest, EditsFilesKeepAnyName) {
    std::vector<Edit> edits;
    for (const char* name : {"turf", "null", "~", "16", "a, b: {c}", "# \"x\"\n", "héros", ""})
        edits.push_back({.tilemap = name, .cell = {-3, 4}, .tile = name, .height = -2});
    workspace.write("edits.yaml", format_edits(edits));
    Diagnostics diagnostics;
    const std::vector<Edit> read = read_edits(workspace / "edits.yaml", diagnostics);
    EXPECT_EQ(diagnostics.report(), "");
    const auto values = [](const Edit& edit) { return std::tie(edit.tilemap, edit.cell, edit.tile, edit.height); };
    EXPECT_TRUE(std::ranges::equal(read, edits, {}, values, values)) << format_edits(edits);
}

}  // namespace
}  // namespace laige::test
