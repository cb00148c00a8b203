#include <cmath>

#include <fmt/format.h>

#include "tiled/map_workspace.hpp"

namespace laige::test {
namespace {

/// A block that stands on its cell. Its upper outline dips by up to `wobble` pixels.
Image block_picture(glm::ivec2 cell, int walls, double wobble) {
    Image block({cell.x, cell.y + walls}, transparent);
    const glm::dvec2 middle = glm::dvec2(cell) / 2.0;
    for (int y = 0; y < block.size.y; ++y) {
        for (int x = 0; x < cell.x; ++x) {
            const double half = (middle.x - std::abs(x + 0.5 - middle.x)) / 2;
            const double down = y + 0.5 - middle.y;
            if (down > wobble * std::abs(std::sin(x / 7.0)) - half && down < walls + half)
                block[{x, y}] = down < half ? Colour{200, 180, 120} : Colour{120, 80, 40};
        }
    }
    return block;
}

TEST(TiledGround, ThingsStandOnRaisedGround) {
    MapWorkspace workspace;
    World world =
        workspace.load(tmx(isometric, sheet_tileset() + tile_layer() + tile_layer("name='walls'", middle_cell) +
                                          "<objectgroup name='props'><object gid='1' x='16' y='16'/></objectgroup>"),
                       with_layers("floor: {kind: ground, height: 2}, walls: upright, props: upright") +
                           "objects: [{name: spawn, at: [1.5, 1.5]}]");
    EXPECT_EQ(must(world.cell(must(world.tilemap("walls")), {1, 1})).height, 2);
    EXPECT_EQ(must(world.objects().get(ObjectId{0})).at.z, 2);
    EXPECT_EQ(must(world.objects().get(must(world.objects().find("spawn")))).at.z, 2);
}

TEST(TiledGround, AHeightTakesThePlaceOfTheOffsetThatShowedIt) {
    MapWorkspace workspace;
    const auto map = [](const std::string& offset) {
        return tmx(isometric, sheet_tileset() + tile_layer() + tile_layer("name='deck' " + offset, middle_cell));
    };
    const std::string scene = "map: {file: map.tmx, step: 40, layers: {deck: {kind: ground, height: 2}}}";
    const Image want = workspace.picture(map("offsety='-80'"));
    EXPECT_EQ(workspace.picture(map("offsety='-80'"), scene), want);
    EXPECT_EQ(workspace.picture(map(""), replaced(scene, "height: 2", "height: 2, base: 2")), want);
}

/// Three by three cells of floor.png, and a second layer with the middle one.
std::string map_of_floors(int thickness, const std::string& deck_attributes) {
    return tmx(isometric, fmt::format(R"(<tileset firstgid="1" name="art" tilewidth="64" tileheight="{}">
                                         <image source="floor.png"/></tileset>)",
                                      32 + thickness) +
                              tile_layer("name='floor'", "1,1,1,1,1,1,1,1,1") +
                              tile_layer("name='deck' " + deck_attributes, "0,0,0,0,1,0,0,0,0"));
}

/// Where the walls of a block three steps high on the middle cell are, they are picked, and are darker than its top.
void expect_block_in_the_middle(World& world) {
    const Camera camera{{1.5, 1.5}, 1, {200, 200}};
    const Image picture = draw(world, camera);
    Frame& frame = world.begin_frame(camera);
    must(frame.build());
    for (int y = 100 - 36; y < 100 + 4; ++y) {
        for (const auto& [x, face] : {std::pair(84, Face::left), {116, Face::right}}) {
            EXPECT_EQ(must(frame.pick({x, y})).face, face) << x << ", " << y;
            EXPECT_EQ((picture[{x, y}].a), 255) << x << ", " << y;
            EXPECT_LT((picture[{x, y}].r), 190) << x << ", " << y;
        }
    }
    EXPECT_EQ((picture[{100, 100 - 52}]), (Colour{200, 180, 120}));
}

TEST(TiledGround, AFlatFloorThatIsRaisedBecomesABlock) {
    MapWorkspace workspace;
    for (const int thickness : {0, 3}) {
        SCOPED_TRACE(thickness);
        workspace.write("floor.png", block_picture({64, 32}, thickness, 0));
        const std::string map = map_of_floors(thickness, "");
        World edited = workspace.load(map, with_layers("floor: ground, deck: data"));
        must(edited.edit(must(edited.tilemap("floor")), {1, 1}, {.height = 3}));
        expect_block_in_the_middle(edited);
        World imported = workspace.load(map, with_layers("floor: ground, deck: {kind: ground, height: 3}") +
                                                 "objects: [{name: on, at: [1.5, 1.5]}]");
        expect_block_in_the_middle(imported);
        EXPECT_EQ(object_named(imported, "on").at.z, 3);
    }
}

TEST(TiledGround, AFlatDeckThatIsShiftedUpStaysABridgeAndAWholeFloorGetsNoWalls) {
    MapWorkspace workspace;
    for (const int thickness : {0, 3}) {
        workspace.write("floor.png", block_picture({64, 32}, thickness, 0));
        const std::string map = map_of_floors(thickness, "offsety='-48'");
        const std::string scene = with_layers("floor: ground, deck: {kind: ground, height: 3}");
        EXPECT_TRUE(workspace.imports_like_tiled(map, scene)) << thickness;
        World world = workspace.load(map, scene + "objects: [{name: under, at: [1.5, 1.5]}]");
        EXPECT_EQ(object_named(world, "under").at.z, 0);
        EXPECT_TRUE(workspace.imports_like_tiled(
            map, with_layers("floor: {kind: ground, height: 1}, deck: {kind: ground, height: 4}")))
            << thickness;
    }
}

TEST(TiledGround, AHeightTakesThePlaceOfTheWallsOfBlocksThatStandOnTheirCells) {
    MapWorkspace workspace;
    workspace.write("block.png", block_picture({64, 32}, 16, 0));
    const std::string blocks =
        R"(<tileset firstgid="5" name="blocks" tilewidth="64" tileheight="48"><image source="block.png"/></tileset>)";
    const std::string cells = "0,0,0,0,5,0,0,0,0";
    const std::string map = tmx(isometric, sheet_tileset() + blocks + tile_layer() + tile_layer("name='first'", cells) +
                                               tile_layer("name='second' offsety='-16'", cells));
    const std::string scene = with_layers("first: {kind: ground, height: 1}, second: {kind: ground, height: 2}");
    ASSERT_TRUE(workspace.draws_like_tiled(map));
    EXPECT_EQ(workspace.picture(map, scene), workspace.picture(map));

    World world = workspace.load(map, scene);
    Frame& frame = world.begin_frame({{1.5, 1.5}, 1, {200, 200}});
    must(frame.build());
    EXPECT_EQ(must(frame.pick({100, 100 - 32})).height, 2);
    EXPECT_EQ(must(frame.pick({100, 100 - 32})).face, Face::top);
    EXPECT_EQ(must(frame.pick({90, 100 - 12})).face, Face::left);
}

/// Blocks with a gap in the middle, and posts over both, as tiles and as objects.
std::string map_of_blocks(const std::string& offset) {
    return tmx(R"(orientation="isometric" tilewidth="192" tileheight="96")",
               R"(<tileset firstgid="1" name="art"><tile id="0"><image source="block.png"/></tile>
                  <tile id="1"><image source="post.png"/></tile></tileset>
                  <imagelayer><image source="sheet.png"/></imagelayer>)" +
                   tile_layer("name='blocks'", "1,1,1,1,0,1,1,1,1") +
                   tile_layer("name='posts' " + offset, "2,0,0,0,2,0,0,2,0") +
                   fmt::format(R"(<objectgroup name="props" {}><object name="on" gid="2" x="240" y="48"/>
                       <object name="off" gid="2" x="144" y="144"/><object gid="2" x="-192" y="0"/></objectgroup>)",
                               offset));
}

TEST(TiledGround, WhatStandsOnBlocksOrBesideThemStaysWhereTiledDrawsIt) {
    MapWorkspace workspace;
    const std::string scene = with_layers("blocks: {kind: ground, height: 1}, posts: upright, props: upright");
    for (const double wobble : {0.0, 5.0}) {
        workspace.write("block.png", block_picture({192, 96}, 48, wobble));
        for (const char* offset : {"", "offsety='-48'"}) {
            SCOPED_TRACE(fmt::format("wobble {}, {}", wobble, offset));
            EXPECT_TRUE(workspace.imports_like_tiled(map_of_blocks(offset), scene));
        }
        World world = workspace.load(map_of_blocks("offsety='-48'"), scene);
        EXPECT_EQ(must(world.cell(must(world.tilemap("posts")), {1, 1})).height, 1);
        EXPECT_EQ(object_named(world, "on").at, glm::vec3(2.5, 0.5, 1));
        EXPECT_EQ(object_named(world, "off").at, glm::vec3(1.5, 1.5, 1));
    }
}

TEST(TiledGround, AnObjectOnATerraceThatAnOffsetShowsStandsOnItsTop) {
    MapWorkspace workspace;
    World world = workspace.load(
        tmx(isometric, sheet_tileset() + tile_layer() + tile_layer("name='deck' offsety='-32'", middle_cell) +
                           R"(<objectgroup name="props"><object name="on" x="16" y="16"/>
                              <object name="beside" x="80" y="16"/></objectgroup>)"),
        with_layers("floor: ground, deck: {kind: ground, height: 2}, props: upright"));
    EXPECT_EQ(object_named(world, "on").at, glm::vec3(1.5, 1.5, 2));
    EXPECT_EQ(object_named(world, "beside").at, glm::vec3(2.5, 0.5, 0));
}

TEST(TiledGround, WhatIsBesideADeckStaysOnTheFloorThatHasNoKind) {
    MapWorkspace workspace;
    World world =
        workspace.load(tmx(isometric, sheet_tileset() + tile_layer() + tile_layer("name='deck'", middle_cell) +
                                          lone_tile(1, "name='walls'")),
                       with_layers("deck: {kind: ground, height: 2}, walls: upright"));
    EXPECT_EQ(must(world.cell(must(world.tilemap("walls")), {0, 0})).height, 0);
}

/// A diamond that is opaque to its cell's edges and fades beyond them.
Image soft_floor(double feather) {
    Image floor({80, 48}, {0, 200, 0, 0});
    for (int y = 0; y < 48; ++y) {
        for (int x = 0; x < 80; ++x) {
            const double outside = std::abs(y + 0.5 - 24) + std::abs(x + 0.5 - 40) / 2 - 16;
            floor[{x, y}].a = static_cast<std::uint8_t>(255 * std::clamp(1 - outside / feather, 0.0, 1.0));
        }
    }
    return floor;
}

TEST(TiledGround, SoftFloorsShowNoLatticeAtAnyZoomWhereverTheyLieInTheirPictures) {
    MapWorkspace workspace;
    constexpr int side = 200;
    for (const auto& [feather, drop] : {std::pair(1.0, 8), {4.0, 8}, {1.0, 14}, {4.0, -6}, {8.0, 20}}) {
        workspace.write("floor.png", soft_floor(feather));
        World world = workspace.load(
            tmx(isometric,
                fmt::format(R"(<tileset firstgid="1" tilewidth="80" tileheight="48"><tileoffset x="-8" y="{0}"/>
                <image source="floor.png"/></tileset><layer width="{1}" height="{1}">{2}</layer>)",
                            drop, side, base64_data(std::vector<std::uint32_t>(std::size_t{side} * side, 1), "zlib"))));
        for (const double zoom : {0.015, 0.05, 0.13, 0.37, 0.5, 0.83, 1.0, 1.5, 2.0}) {
            EXPECT_EQ(count_of(draw(world, {{100.3, 100.1}, zoom, {64, 40}}), {0, 200, 0, 255}, 10), 64 * 40)
                << "feather " << feather << ", drop " << drop << ", zoom " << zoom;
        }
    }
}

}  // namespace
}  // namespace laige::test
