#include <array>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "laige/scene.hpp"
#include "tiled/map_workspace.hpp"

namespace laige::test {
namespace {

constexpr Colour grass{0, 200, 0, 255};
constexpr Colour water{0, 0, 200, 255};
const std::string square_grid = R"(orientation="orthogonal" tilewidth="12" tileheight="12")";

/// The thirds of a tile that Tiled's eight places are in, from the top and clockwise.
constexpr std::array<glm::ivec2, 8> thirds{{{1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}, {0, 0}}};

/// Each tile of the sheet shows its own number: it has water in the thirds of the places that are set in it.
Image sheet_of_all_patterns() {
    Image sheet({16 * 12, 16 * 12}, grass);
    for (int tile = 0; tile < 256; ++tile) {
        for (int pixel = 0; pixel < 8 * 16; ++pixel) {
            if ((tile >> pixel / 16 & 1) == 0) continue;
            sheet[12 * glm::ivec2(tile % 16, tile / 16) + 4 * thirds.at(pixel / 16) +
                  glm::ivec2(pixel % 4, pixel / 4 % 4)] = water;
        }
    }
    return sheet;
}

/// `places` are those that the set has, and `wet` those with water.
std::string wang_tile(int wet, int places) {
    std::string numbers;
    for (int place = 0; place < 8; ++place)
        numbers += fmt::format("{}{}", place == 0 ? "" : ",", (places >> place & 1) * (1 + (wet >> place & 1)));
    return fmt::format(R"(<wangtile tileid="{}" wangid="{}"/>)", wet, numbers);
}

std::string wang_set(const std::string& type, const std::string& tiles) {
    return fmt::format(R"(<wangsets><wangset name="shore" type="{}" tile="-1">
        <wangcolor name="Grass" color="#00ff00" tile="-1" probability="1"/>
        <wangcolor name="Water" color="#0000ff" tile="-1" probability="1"><properties>
        <property name="depth" type="int" value="3"/></properties></wangcolor>{}</wangset></wangsets>)",
                       type, tiles);
}

std::string whole_set(const std::string& type, int places) {
    std::string tiles;
    for (int wet = 0; wet < 256; ++wet) tiles += (wet & ~places) == 0 ? wang_tile(wet, places) : "";
    return wang_set(type, tiles);
}

std::string map_with(const std::string& sets, const std::string& cells = "1,1,1,1,1,1,1,1,1",
                     const std::string& grid = square_grid) {
    return tmx(grid, fmt::format(R"(<tileset firstgid="1" name="art" tilewidth="12" tileheight="12">
        <image source="patterns.png"/>{}</tileset>{})",
                                 sets, tile_layer("name='floor'", cells)));
}

class TiledTerrains : public testing::Test {
protected:
    TiledTerrains() { workspace.write("patterns.png", sheet_of_all_patterns()); }

    Scene read(const std::string& map, const std::string& text = "map: map.tmx") const {
        workspace.write("map.tmx", map);
        workspace.write("scene.yaml", text);
        Diagnostics diagnostics;
        Scene scene = read_scene(workspace / "scene.yaml", diagnostics);
        EXPECT_EQ(diagnostics.report(), "");
        return scene;
    }

    static std::string names_in(const Scene& scene) {
        std::string names;
        for (const TileDefinition& tile : scene.tiles) names += tile.name + " ";
        return names;
    }

    /// Paints the cells that `rows` marks with the terrain's first letter.
    static void paint(World& world, const std::string& terrain, const std::vector<std::string>& rows) {
        for (int cell = 0; cell < 9; ++cell) {
            if (rows.at(cell / 3).at(cell % 3) == terrain.front())
                must(world.edit(TilemapId{0}, {cell % 3, cell / 3}, {.tile = must(world.tile(terrain))}));
        }
    }

    /// For each of the nine cells, the places at which its picture has water.
    static std::vector<int> wet_places(World& world) {
        const Image picture = draw(world, {{1.5, 1.5}, 1, {36, 36}});
        std::vector<int> cells(9);
        for (int index = 0; index < 9 * 8; ++index) {
            const int cell = index / 8;
            const glm::ivec2 pixel = 12 * glm::ivec2(cell % 3, cell / 3) + 4 * thirds.at(index % 8) + 2;
            cells[cell] |= picture[pixel] == water ? 1 << index % 8 : 0;
        }
        return cells;
    }

    MapWorkspace workspace;
};

TEST_F(TiledTerrains, EachTerrainIsATileAfterTheMapsOwnAndGivesWayToTheScenesNames) {
    const std::string map = map_with(whole_set("corner", 0xAA));
    EXPECT_EQ(names_in(read(map)), "art:0 Grass Water ");
    EXPECT_EQ(names_in(read(map, "map: {file: map.tmx, terrains: false}")), "art:0 ");
    EXPECT_EQ(names_in(read(map, "map: map.tmx\ntiles: {Water: {image: post.png}}")), "art:0 Water Grass Water#2 ");
    const World world = workspace.load(map);
    EXPECT_EQ(world.properties(must(world.tile("Water"))).number("depth"), 3);
}

TEST_F(TiledTerrains, APaintedEdgeSetRunsToItsNeighboursAndToTheMapsOwnTiles) {
    // The map's own river end, in the top row, is open downwards.
    World world = workspace.load(map_with(whole_set("edge", 0x55), "1,17,1,1,1,1,1,1,1"));
    paint(world, "Water", {"...", "WWW", "..W"});
    EXPECT_THAT(wet_places(world), testing::ElementsAre(0, 16, 0, 4, 1 + 4 + 64, 16 + 64, 0, 0, 1));
    EXPECT_EQ(world.name(must(world.cell(TilemapId{0}, {1, 0})).tile), "art:16");
}

TEST_F(TiledTerrains, APaintedCornerSetFillsTheCornersThatItsCellsSurround) {
    World world = workspace.load(map_with(whole_set("corner", 0xAA)));
    paint(world, "Water", {"WW.", "WWW", ".WW"});
    EXPECT_THAT(wet_places(world), testing::ElementsAre(8, 32, 0, 2, 8 + 128, 32, 0, 2, 128));
}

TEST_F(TiledTerrains, APaintedMixedSetHasEdgesAndCorners) {
    World world = workspace.load(map_with(whole_set("mixed", 0xFF)));
    paint(world, "Water", {"WW.", "WWW", "..."});
    EXPECT_THAT(wet_places(world),
                testing::ElementsAre(4 + 8 + 16, 16 + 32 + 64, 0, 1 + 2 + 4, 1 + 4 + 64 + 128, 64, 0, 0, 0));
}

TEST_F(TiledTerrains, WhereTwoPaintedTerrainsMeetOneDrawsTheBorder) {
    World world = workspace.load(map_with(whole_set("corner", 0xAA)), "map: map.tmx\ntiles: {post: {image: post.png}}");
    for (const char* terrain : {"Grass", "Water"}) paint(world, terrain, {"GGG", "GGW", "GWW"});
    EXPECT_EQ(wet_places(world)[4], 0);
    paint(world, "Water", {"...", ".W.", "..."});
    EXPECT_EQ(wet_places(world)[4], 8);
}

TEST_F(TiledTerrains, TilesTurnToMakeTheShapesThatASetLacks) {
    World world = workspace.load(
        map_with("<transformations rotate='1'/>" + wang_set("corner", wang_tile(0, 0xAA) + wang_tile(2, 0xAA))));
    paint(world, "Water", {"WW.", "WW.", "..."});
    EXPECT_THAT(wet_places(world), testing::ElementsAre(8, 32, 0, 2, 128, 0, 0, 0, 0));
}

TEST_F(TiledTerrains, ProbabilitiesWeighTheVariantsAndTheyAnimate) {
    std::string tiles;
    for (const int id : {0, 1, 2}) tiles += fmt::format(R"(<wangtile tileid="{}" wangid="0,2,0,2,0,2,0,2"/>)", id);
    World world = workspace.load(map_with(R"(<tile id="0" probability="3"/><tile id="2" probability="0"/>
        <tile id="1"><animation><frame tileid="255" duration="100"/><frame tileid="0" duration="100"/></animation></tile>)" +
                                          wang_set("corner", tiles)));
    for (int cell = 0; cell < 900; ++cell)
        must(world.edit(TilemapId{0}, {cell % 30, cell / 30}, {.tile = must(world.tile("Water"))}));
    const auto wet_pixels = [&] { return count_of(draw(world, {{15, 15}, 1, {360, 360}}), water); };
    constexpr int of_one_tile = 8 * 16;
    EXPECT_EQ(wet_pixels() % of_one_tile, 0);
    EXPECT_NEAR(wet_pixels(), 225 * of_one_tile, 50 * of_one_tile);
    world.tick(6);
    EXPECT_EQ(wet_pixels(), 0);
}

TEST_F(TiledTerrains, TheyAreNoPartOfTheMapsDigest) {
    workspace.write("map.tmx", map_with(whole_set("corner", 0xAA)));
    const auto digest_with = [&](const char* terrains) {
        const Pack pack =
            workspace.bake(fmt::format("map: {{file: map.tmx, terrains: {}}}\ntiles: {{post: {{image: "
                                       "post.png}}}}\ntilemaps: [{{name: own, cells: post}}]",
                                       terrains));
        return pack.tables().scenes.front().map_digest;
    };
    EXPECT_EQ(digest_with("true"), digest_with("false"));
}

TEST_F(TiledTerrains, JsonAndTheTerrainTypesOfOlderMapsGiveTheSamePack) {
    workspace.write("map.tmx",
                    map_with(wang_set("corner", wang_tile(0, 0xAA) + wang_tile(2, 0xAA) + wang_tile(40, 0xAA))));
    const auto want = workspace.bake_files({"map.tmx"});
    workspace.run_tiled({"tiled", "--export-map", "json", "map.tmx", "map.tmj"});
    EXPECT_EQ(workspace.bake_files({"map.tmj"}), want);
    workspace.write("map.tmx", map_with(R"(<terraintypes><terrain name="Grass"/><terrain name="Water"><properties>
        <property name="depth" type="int" value="3"/></properties></terrain></terraintypes>
        <tile id="0" terrain="0,0,0,0"/><tile id="2" terrain="0,1,0,0"/><tile id="40" terrain="0,0,1,1"/>)"));
    EXPECT_EQ(workspace.bake_files({"map.tmx"}), want);
}

TEST_F(TiledTerrains, ASetThatCannotBeUsedIsPassedOver) {
    for (const std::string& sets :
         {wang_set("corner", R"(<wangtile tileid="0" wangid="0x10101010"/>)"),
          wang_set("corner", R"(<wangtile tileid="0" wangid="0,9,0,1,0,1,0,1"/>)"),
          wang_set("corner", wang_tile(0, 0xAA) + R"(<wangtile tileid="999" wangid="0,2,0,1,0,1,0,1"/>)"),
          wang_set("edge", "")}) {
        const Scene scene = read(map_with(sets));
        EXPECT_EQ(names_in(scene), "art:0 ") << sets;
        EXPECT_TRUE(scene.variant_art.empty());
    }
    const Scene unused = read(replaced(map_with(whole_set("edge", 0x55), "0,0,0,0,0,0,0,0,0"), "patterns", "gone"));
    EXPECT_EQ(names_in(unused), "");
    EXPECT_THAT(unused.sources, testing::Not(testing::Contains(workspace / "gone.png")));
}

TEST_F(TiledTerrains, OfSeveralTerrainsEachIsSetAgainstTheOneThatItHasMostBordersWith) {
    const Scene scene = read(map_with(wang_set("corner", R"(<wangcolor name="Sand"/>
        <wangtile tileid="1" wangid="0,3,0,1,0,1,0,1"/><wangtile tileid="2" wangid="0,3,0,2,0,2,0,2"/>
        <wangtile tileid="3" wangid="0,3,0,3,0,2,0,2"/><wangtile tileid="4" wangid="0,3,0,1,0,2,0,2"/>)")));
    ASSERT_EQ(names_in(scene), "art:0 Grass Water Sand ");
    std::vector<std::pair<int, int>> variants;
    for (const TileVariant& variant : scene.tiles.back().join.variants)
        variants.emplace_back(variant.joined, must(scene.variant_art[variant.art].image.images[0].rect).corner.x / 12);
    EXPECT_THAT(variants, testing::ElementsAre(std::pair(2, 2), std::pair(10, 3)));
}

TEST_F(TiledTerrains, OnADiamondAMirrorSwapsTheAxes) {
    const std::string sets = "<transformations hflip='1'/>" + wang_set("edge", wang_tile(1, 0x55));
    const Scene scene = read(map_with(sets, "1,1,1,1,1,1,1,1,1", isometric));
    const auto& variants = scene.tiles.back().join.variants;
    ASSERT_EQ(variants.size(), 2U);
    EXPECT_EQ(variants[1].joined, 64);
    EXPECT_TRUE(scene.variant_art[variants[1].art].image.images[0].flip_x);
}

}  // namespace
}  // namespace laige::test
