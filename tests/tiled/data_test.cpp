#include "tiled/map_workspace.hpp"

namespace laige::test {
namespace {

/// In the projection's pixels, as seen from the pixel `pan`.
PixelBox seen_box(World& world, glm::dvec2 pan = {}) {
    const PixelBox box = drawn_box(draw(world, {world.projection().to_ground(pan), 1, {400, 400}}));
    return {box.min - 200.0, box.max - 200.0};
}

glm::dvec2 movement(const std::string& layers, glm::dvec2 pan) {
    MapWorkspace workspace;
    World world = workspace.load(tmx(isometric, sheet_tileset() + layers));
    return seen_box(world).min - seen_box(world, pan).min;
}

TEST(TiledPlacement, ATileObjectHangsFromItsBottomCentre) {
    MapWorkspace workspace;
    World world = workspace.load(
        tmx(isometric, sheet_tileset() + R"(<objectgroup><object name="a" gid="1" x="64" y="32"/></objectgroup>)"));
    EXPECT_EQ(object_named(world, "a").at, glm::vec3(2, 1, 0));
    EXPECT_EQ(seen_box(world).min, glm::dvec2(32 - 40, 48 - 64));
    EXPECT_EQ(seen_box(world).max, glm::dvec2(32 + 40, 48));
}

TEST(TiledPlacement, ATileSitsOnItsCellsBottomLeftCornerAndThenMovesByItsOffset) {
    MapWorkspace workspace;
    World world = workspace.load(tmx(isometric, sheet_tileset("", R"(<tileoffset x="-8" y="4"/>)") + lone_tile(1)));
    EXPECT_EQ(seen_box(world).min.x, -32 - 8);
    EXPECT_EQ(seen_box(world).max.y, 32 + 4);
}

TEST(TiledPlacement, FlagsTurnATileClockwiseAndTheHexagonalOneIsIgnored) {
    MapWorkspace workspace;
    const auto picture = [&](std::uint32_t gid) {
        return workspace.picture(tmx(isometric, sheet_tileset() + lone_tile(gid)));
    };
    const Image plain = picture(1);
    Image turned({64, 80}, transparent);
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 80; ++x) turned[{63 - y, x}] = plain[{x, y}];
    }
    EXPECT_EQ(picture(0xA0000001), turned);
    EXPECT_EQ(picture(0x10000001), plain);
}

TEST(TiledPlacement, ANegativeChunkIsDrawnAndPicked) {
    std::string cells;
    for (int i = 0; i < 255; ++i) cells += "0,";
    MapWorkspace workspace;
    World world = workspace.load(
        tmx(isometric + R"( infinite="1")",
            sheet_tileset() + R"(<layer><data encoding="csv"><chunk x="-16" y="-16" width="16" height="16">)" + cells +
                "1</chunk></data></layer>"));
    EXPECT_EQ(seen_box(world).min, glm::dvec2(-32, -64));
    Frame& frame = world.begin_frame({{-0.5, -0.5}, 1, {100, 100}});
    must(frame.build());
    EXPECT_EQ(must(frame.pick({50, 50})).cell, glm::ivec2(-1, -1));
}

TEST(TiledParallax, FactorsMultiplyThroughGroups) {
    const std::string half = R"(parallaxx="0.5" parallaxy="0.5")";
    EXPECT_EQ(movement("<group " + half + ">" + lone_tile(1, half) + "</group>", {100, 0}), glm::dvec2(25, 0));
}

TEST(TiledParallax, AForegroundMovesFaster) {
    EXPECT_EQ(movement(lone_tile(1, R"(parallaxx="1.25" parallaxy="1.25")"), {100, 0}), glm::dvec2(125, 0));
}

TEST(TiledParallax, EachAxisOfTheScreenHasItsFactorOnEachTypeOfLayer) {
    for (const std::string& layer :
         {lone_tile(1, R"(parallaxx="0.5")"),
          std::string(R"(<objectgroup parallaxx="0.5"><object gid="1"/></objectgroup>)"),
          std::string(R"(<imagelayer parallaxx="0.5"><image source="post.png"/></imagelayer>)")})
        EXPECT_EQ(movement(layer, {100, 100}), glm::dvec2(50, 100)) << layer;
}

TEST(TiledParallax, LayersLineUpAtTheOrigin) {
    MapWorkspace workspace;
    // The top corner of the map is 96 pixels from the left of Tiled's picture.
    World world = workspace.load(tmx(isometric + R"( parallaxoriginx="116" parallaxoriginy="10")",
                                     sheet_tileset() + lone_tile(1, R"(parallaxx="0.5" parallaxy="0.5")")));
    EXPECT_EQ(seen_box(world, {20, 10}).min, glm::dvec2(-32 - 20, -32 - 10));
}

TEST(TiledAnimation, FramesKeepTheirTimesForAThousandLoops) {
    const std::string tileset = sheet_tileset("", R"(<tile id="0"><animation><frame tileid="1" duration="70"/>
        <frame tileid="2" duration="125"/><frame tileid="3" duration="33"/></animation></tile>)");
    MapWorkspace workspace;
    World world = workspace.load(
        tmx(orthogonal, tileset + lone_tile(1) + R"(<objectgroup><object gid="1" x="-80"/></objectgroup>)"));
    // At 60 ticks a second, a thousand loops of 228 ms are 13680 ticks.
    for (const std::uint32_t skipped : {0, 13680 - 15}) {
        world.tick(skipped);
        for (const int tile : {1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 3, 3, 1}) {
            EXPECT_EQ(count_of(draw(world, {{}, 1, {160, 160}}), quarter_colour(tile, 0)), 2 * 40 * 32)
                << world.ticks();
            world.tick();
        }
    }
}

TEST(TiledData, ShapesAndTextAreKeptAndNotDrawn) {
    MapWorkspace workspace;
    World world = workspace.load(tmx(isometric, R"(<objectgroup name="marks">
        <object id="7" name="area" class="trap" x="32" y="64" width="96" height="16"/>
        <object name="pond" width="32" height="32"><ellipse/></object><object name="spawn"><point/></object>
        <object name="road"><polyline points="0,0 64,-32"/></object>
        <object name="turned" width="32" height="64" rotation="180"/>
        <object name="pill" width="64" height="32"><capsule/></object>
        <object name="sign" width="9" height="9"><text>Keep out</text></object></objectgroup>)"));
    EXPECT_FALSE(must(world.bounds()));
    const Object area = object_named(world, "area");
    EXPECT_EQ(area.type, "trap");
    EXPECT_EQ(area.at, glm::vec3(1, 2, 0));
    EXPECT_EQ(area.size, glm::vec2(3, 0.5));
    EXPECT_EQ(area.properties.number("tiled.id"), 7);
    EXPECT_EQ(area.properties.text("tiled.layer"), "marks");
    EXPECT_EQ(object_named(world, "pond").outline, Outline::ellipse);
    EXPECT_EQ(object_named(world, "spawn").outline, Outline::point);
    EXPECT_EQ(object_named(world, "road").points.back().at, glm::vec3(2, -1, 0));
    EXPECT_EQ(object_named(world, "turned").points[2].at, glm::vec3(-1, -2, 0));
    EXPECT_EQ(object_named(world, "pill").points.front().at, glm::vec3(2, 0.5, 0));
    EXPECT_EQ(object_named(world, "sign").properties.text("tiled.text"), "Keep out");
}

TEST(TiledData, AnObjectInheritsFromItsTemplateAndThenItsTile) {
    MapWorkspace workspace;
    workspace.write("art.tsx",
                    sheet_tileset("", R"(<tile id="0" type="crate"><properties><property name="a" value="tile"/>
        <property name="b" value="tile"/><property name="c" value="tile"/></properties>
        <objectgroup><object x="2" width="5" height="6"/></objectgroup></tile>)"));
    workspace.write("box.tx",
                    R"(<template><tileset firstgid="1" source="art.tsx"/><object name="box" gid="1"><properties>
        <property name="a" value="template"/><property name="b" value="template"/></properties></object></template>)");
    World world = workspace.load(tmx(
        isometric,
        R"(<tileset firstgid="1" source="art.tsx"/>)" + lone_tile(1) +
            R"(<objectgroup><object template="box.tx"><properties><property name="a" value="own"/></properties></object></objectgroup>)"));
    const Object box = object_named(world, "box");
    EXPECT_EQ(box.type, "crate");
    EXPECT_EQ(box.properties.text("a"), "own");
    EXPECT_EQ(box.properties.text("b"), "template");
    EXPECT_EQ(box.properties.text("c"), "tile");
    EXPECT_EQ(world.properties(must(world.tile("art:0"))).number("tiled.shapes.0.width"), 5);
    EXPECT_FALSE(world.tile("art:1"));
}

}  // namespace
}  // namespace laige::test
