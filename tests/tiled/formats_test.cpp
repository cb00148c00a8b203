#include <algorithm>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "laige/scene.hpp"
#include "support/process.hpp"
#include "tiled/map_workspace.hpp"

namespace laige::test {
namespace {

TEST(TiledFormats, EveryEncodingGivesOnePack) {
    const MapWorkspace workspace;
    const auto pack_of = [&](const std::string& data) {
        workspace.write("map.tmx",
                        tmx(isometric, sheet_tileset() + R"(<layer width="2" height="2">)" + data + "</layer>"));
        return workspace.bake_files({"map.tmx"});
    };
    const auto want = pack_of("<data encoding=\"csv\">\r\n1,0,\r\n2684354563,4\r\n</data>");
    EXPECT_EQ(pack_of(R"(<data><tile gid="1"/><tile/><tile gid="2684354563"/><tile gid="4"/></data>)"), want);
    for (const char* method : {"", "zlib", "gzip", "zstd"})
        EXPECT_EQ(pack_of(base64_data({1, 0, 0xA0000003, 4}, method)), want) << method;
}

TEST(TiledFormats, TiledsOwnJsonGivesThePackOfTheTmx) {
    const MapWorkspace workspace;
    const std::string properties =
        R"(<properties><property name="n" type="int" value="-3"/><property name="f" type="float" value="2"/>
        <property name="b" type="bool" value="true"/><property name="s">two
lines</property></properties>)";
    const std::string tileset = replaced(
        sheet_tileset("", R"(<tileoffset x="1" y="2"/><tile id="0" type="lava">)" + properties +
                              R"(<objectgroup><object id="1"><polygon points="0,0 1,2 3,0"/></object></objectgroup>
        <animation><frame tileid="1" duration="70"/><frame tileid="0" duration="9"/></animation></tile>)"),
        R"(sheet.png")", R"(sheet.png" trans="282878")");
    const std::string rest =
        R"(<group name="g" opacity="0.5" offsetx="4"><imagelayer name="sky" repeatx="1" parallaxy="0.5">
        <image source="post.png"/></imagelayer><objectgroup name="o" draworder="index">)" +
        properties +
        R"(<object id="2" gid="2147483649" x="5" y="9" width="8" height="8" rotation="10"/><object id="3"><point/></object>
        <object id="4" width="3" height="3"><ellipse/></object><object id="5"><polyline points="0,0 4.5,4"/></object>
        <object id="6" width="3" height="3"><text>Hi</text></object></objectgroup></group>)";
    const std::string packed =
        R"(<layer name="z" width="3" height="3">)" + base64_data({1, 2, 3, 4, 0, 0, 1, 2, 3}, "zlib") + "</layer>";
    for (const std::string& layer : {tile_layer(), packed}) {
        for (const char* infinite : {"", R"( infinite="1")"}) {
            workspace.write("map.tmx",
                            tmx(isometric + infinite, fmt::format("{}{}{}{}", properties, tileset, layer, rest)));
            workspace.run_tiled({"tiled", "--export-map", "json", "map.tmx", "map.tmj"});
            EXPECT_EQ(workspace.bake_files({"map.tmj"}), workspace.bake_files({"map.tmx"})) << layer << infinite;
        }
    }
}

TEST(TiledFormats, ClassesAndListsGetDottedNamesInBothSyntaxes) {
    MapWorkspace workspace;
    World world = workspace.load(tmx(isometric, R"(<properties><property name="stats" type="class"><properties>
        <property name="hp" type="int" value="9"/></properties></property><property name="loot" type="list">
        <item value="key"/><item type="list"><item type="bool" value="true"/></item></property></properties>)"));
    EXPECT_EQ(world.properties().number("stats.hp"), 9);
    EXPECT_EQ(world.properties().text("loot.0"), "key");
    EXPECT_TRUE(world.properties().flag("loot.1.0"));
    workspace.write("map.json", R"({"orientation": "isometric", "tilewidth": 64, "tileheight": 32, "properties": [
        {"name": "stats", "type": "class", "value": {"hp": 9}}, {"name": "loot", "type": "list", "value": [
        {"type": "string", "value": "key"}, {"type": "list", "value": [{"type": "bool", "value": true}]}]}]})");
    EXPECT_EQ(workspace.bake_files({"map.json"}), workspace.bake_files({"map.tmx"}));
}

TEST(TiledFormats, JsonTilesetsAndTemplatesAreReadAndAreSources) {
    MapWorkspace workspace;
    // In the form that Tiled wrote before 1.2.
    workspace.write("props.tsj",
                    R"({"name": "props", "tiles": {"0": {"image": "post.png"}}, "tileproperties": {"0": {"hp": 4}}})");
    workspace.write("post.tj",
                    R"({"type": "template", "tileset": {"firstgid": 1, "source": "props.tsj"}, "object": {"gid": 1}})");
    const std::string map = tmx(isometric, R"(<objectgroup><object template="post.tj"/></objectgroup>)");
    EXPECT_EQ(workspace.picture(map), must(read_image(workspace / "post.png")));
    EXPECT_EQ(must(workspace.load(map).objects().get(ObjectId{0})).properties.number("hp"), 4);
    Diagnostics diagnostics;
    const Scene scene = read_scene(workspace / "scene.yaml", diagnostics);
    for (const char* name : {"map.tmx", "post.tj", "props.tsj", "post.png"})
        EXPECT_EQ(std::ranges::count(scene.sources, workspace / name), 1) << name;
}

TEST(TiledFormats, TheProgramRendersAMapDirectly) {
    MapWorkspace workspace;
    const Image want = workspace.picture(tmx(isometric, sheet_tileset() + tile_layer()));
    ASSERT_EQ(run_laige(workspace, {"render", "map.tmx", "-o", "map.png"}).status, 0);
    EXPECT_EQ(must(read_image(workspace / "map.png")), want);
}

TEST(TiledFormats, AKeyMayBeRepeatedWithTheSameValue) {
    const MapWorkspace workspace;
    const auto write_map = [&](const std::string& more) {
        workspace.write("map.tmj", R"({"orientation": "isometric", "tilewidth": 64, "tileheight": 32, "size": [1, 2],
            "layers": [{"type": "objectgroup", "objects": [{"x": 3}]}])" +
                                       more + "}");
    };
    write_map("");
    const auto want = workspace.bake_files({"map.tmj"});
    for (const char* repeat : {R"(, "orientation": "isometric")", R"(, "tilewidth": 64.0)", R"(, "size": [1, 2])",
                               R"(, "layers": [{"objects": [{"x": 3}], "type": "objectgroup"}])"}) {
        write_map(repeat);
        EXPECT_EQ(workspace.bake_files({"map.tmj"}), want) << repeat;
    }
    for (const char* change : {R"(, "tilewidth": 32)", R"(, "layers": [{"type": "objectgroup"}])"}) {
        write_map(change);
        EXPECT_THAT(workspace.errors_of("map: map.tmj"), testing::HasSubstr("twice, with different values"));
    }
}

}  // namespace
}  // namespace laige::test
