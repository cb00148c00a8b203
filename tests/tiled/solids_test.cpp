#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tiled/map_workspace.hpp"

namespace laige::test {
namespace {

using testing::HasSubstr;

constexpr std::uint32_t flipped_x = 0x80000000;

std::string properties(const std::string& name, const std::string& value) {
    return fmt::format(R"(<properties><property name="{}" value="{}"/></properties>)", name, value);
}

class TiledSolids : public testing::Test {
protected:
    TiledSolids() { workspace.write("tall.png", Image({64, 96}, {9, 9, 9, 255})); }

    /// One tile in cell (0, 0), or in `layer`. `inner` goes into the tile, and `shared` into its tileset.
    static std::string map_of(const std::string& inner, const std::string& shared = "",
                              const std::string& layer = lone_tile(1)) {
        return tmx(isometric, fmt::format(R"(<tileset firstgid="1" name="art" tilewidth="64" tileheight="96">{}
<tile id="0"><image source="tall.png"/>{}</tile></tileset>{})",
                                          shared, inner, layer));
    }

    static float top_at(World& world, double x, double y, float below = 99) {
        return must(world.surface_height({x, y, below})).value_or(-1);
    }

    /// Along the cell's far right edge, a quarter deep, as Tiled's isometric grid counts: 32 units to a cell.
    const std::string grid = R"(<grid orientation="isometric" width="64" height="32"/>)";
    static std::string strip(const std::string& inner = "") {
        return R"(<objectgroup><object x="0" y="0" width="32" height="8">)" + inner + "</object></objectgroup>";
    }

    MapWorkspace workspace;
};

TEST_F(TiledSolids, BoxesComeFromAPropertyOrFirstFromTheSceneAndFlipWithTheTile) {
    const std::string own = properties("laige.boxes", "[[[0, 0, 0], [1, 0.25, 3]]]");
    World world = workspace.load(map_of(own));
    EXPECT_EQ(top_at(world, 0.9, 0.1), 3);
    EXPECT_EQ(top_at(world, 0.1, 0.9), -1);
    world = workspace.load(map_of(own, "", lone_tile(1 | flipped_x)));
    EXPECT_EQ(top_at(world, 0.9, 0.1), -1);
    EXPECT_EQ(top_at(world, 0.1, 0.9), 3);
    world = workspace.load(map_of(own), "map: {file: map.tmx, tiles: {'art:0': {boxes: [[[0, 0, 0], [1, 1, 2]]]}}}");
    EXPECT_EQ(top_at(world, 0.9, 0.1), 2);
}

TEST_F(TiledSolids, APersonIsHiddenBehindTheBoxAndWholeBeforeIt) {
    const auto shown_at = [&](const std::string& inner, glm::vec3 at) {
        World world = workspace.load(map_of(inner), "map: map.tmx\nsprites: {dot: {image: dot.png}}");
        const std::array sprites{Sprite{.sprite = must(world.sprite("dot")), .at = at}};
        return count_of(draw(world, {{0, 0}, 1, {200, 200}}, sprites), {255, 0, 0, 255});
    };
    workspace.write("dot.png", Image({4, 8}, {255, 0, 0, 255}));
    // Before the wall, and yet behind the middle of its cell.
    const glm::vec3 at(0.25, 0.5, 0);
    EXPECT_EQ(shown_at("", at), 0);
    EXPECT_EQ(shown_at(properties("laige.boxes", "[[[0, 0, 0], [1, 0.25, 3]]]"), at), 32);
    EXPECT_EQ(shown_at(properties("laige.boxes", "[[[0, 0.75, 0], [1, 1, 3]]]"), at), 0);
}

TEST_F(TiledSolids, ACollisionShapeWithAHeightIsABox) {
    const std::string polygon =
        R"(<objectgroup><object x="32" y="64"><polygon points="0,0 32,16 24,20 -8,4"/></object></objectgroup>)";
    const std::string three = properties("laige.height", "3");
    for (const auto& [map, scene] : std::vector<std::pair<std::string, std::string>>{
             {map_of(strip(three), grid), "map: map.tmx"},
             {map_of(three + strip(), grid), "map: map.tmx"},
             {map_of(polygon, three), "map: map.tmx"},
             {map_of(polygon), "map: {file: map.tmx, tiles: {art: {height: 3}}}"}}) {
        World world = workspace.load(map, scene);
        EXPECT_EQ(top_at(world, 0.95, 0.2), 3) << map;
        EXPECT_EQ(top_at(world, 0.95, 0.3), -1) << map;
        EXPECT_EQ(top_at(world, 1.05, 0.2), -1) << map;
    }
    World world = workspace.load(map_of(strip(), grid));
    EXPECT_EQ(top_at(world, 0.5, 0.1), -1) << "it has no height";
    world = workspace.load(map_of("", three));
    EXPECT_EQ(top_at(world, 0.5, 0.5), -1) << "a tileset's height is for its tiles that have shapes";
    world = workspace.load(map_of(three));
    EXPECT_EQ(top_at(world, 0.5, 0.9), 3) << "a tile's own fills the cell";
}

TEST_F(TiledSolids, ATileObjectHasItsTilesBoxesWhereItsPictureIs) {
    // An object hangs from the foot of its picture, which is the front corner of the cell that it looks to be on.
    World world = workspace.load(map_of(strip(properties("laige.height", "3")), grid,
                                        R"(<objectgroup><object gid="1" x="96" y="64"/></objectgroup>)"));
    EXPECT_EQ(top_at(world, 2.9, 1.2), 3);
    EXPECT_EQ(top_at(world, 2.9, 1.3), -1);
    EXPECT_EQ(top_at(world, 3.1, 1.2), -1);
}

TEST_F(TiledSolids, ASlopeMakesARampOfAGroundTile) {
    const std::string layer = R"(name="floor")";
    for (const std::string slope : {"0220", "220", "[0, 2, 2, 0]"}) {
        World world = workspace.load(map_of(properties("laige.slope", slope), "", lone_tile(1, layer)),
                                     "map: {file: map.tmx, layers: {floor: ground}}");
        EXPECT_EQ(must(world.ground_surface({0.75, 0.25})), 1.5) << slope;
    }
    World world =
        workspace.load(map_of("", "", lone_tile(1 | flipped_x, layer)),
                       "map: {file: map.tmx, layers: {floor: ground}, tiles: {'art:0': {slope: [0, 2, 2, 0]}}}");
    EXPECT_EQ(must(world.ground_surface({0.75, 0.25})), 0.5);
}

TEST_F(TiledSolids, FaultsAreNamed) {
    EXPECT_THAT(workspace.refusal(map_of(properties("laige.boxes", "[0, 0, 1]"))), HasSubstr("a list of boxes"));
    EXPECT_THAT(workspace.refusal(map_of(properties("laige.slope", "steep"))), HasSubstr("four whole numbers"));
    const auto refusal_of = [&](const std::string& tiles) {
        return workspace.refusal(map_of(""), "map: {file: map.tmx, tiles: " + tiles + "}");
    };
    EXPECT_THAT(refusal_of("{walls: {height: 1}}"), HasSubstr("neither one of the map's tilesets"));
    EXPECT_THAT(refusal_of("{'art:7': {height: 1}}"), HasSubstr("has no tile 7"));
    EXPECT_THAT(refusal_of("{'art:0': {height: 1, slope: [0, 1, 1, 0]}}"), HasSubstr("one of"));
}

}  // namespace
}  // namespace laige::test
