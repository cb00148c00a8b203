#include <sstream>

#include <gmock/gmock.h>

#include "support/process.hpp"
#include "tiled/map_workspace.hpp"

namespace laige::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string refusal_of(const std::string& parts) {
    return MapWorkspace().refusal(tmx(isometric, parts));
}

std::string refusal_of_data(const std::string& data) {
    return refusal_of(sheet_tileset() + R"(<layer width="2" height="2">)" + data + "</layer>");
}

TEST(TiledErrors, WhatIsNotSupportedIsNamed) {
    const MapWorkspace workspace;
    EXPECT_THAT(workspace.refusal(tmx(R"(orientation="hexagonal")", "")),
                StartsWith("map.tmx:1:6: error: hexagonal maps are not"));
    EXPECT_THAT(workspace.refusal(tmx(R"(orientation="oblique")", "")), HasSubstr("oblique maps are not"));
    EXPECT_THAT(refusal_of(sheet_tileset() + "\n" + tile_layer(R"(mode="overlay")")),
                StartsWith("map.tmx:3:1: error: the blend mode 'overlay'"));
    EXPECT_THAT(refusal_of("<group mode='screen'/>"), HasSubstr("and groups 'normal'"));
    EXPECT_THAT(refusal_of("<imagelayer><image format='png'><data/></image></imagelayer>"),
                HasSubstr("embedded image"));
}

TEST(TiledErrors, BadTileDataIsExplained) {
    EXPECT_THAT(refusal_of_data("<data encoding='csv'>1,2,3</data>"),
                HasSubstr("has 3 cells, and its size of 2x2 needs 4"));
    EXPECT_THAT(refusal_of_data("<data encoding='csv'>1,2,x,4</data>"), HasSubstr("'x' at (0, 1)"));
    EXPECT_THAT(refusal_of_data("<data encoding='csv'>1,2,3,9</data>"), HasSubstr("'art' has no tile 8"));
    EXPECT_THAT(refusal_of_data("<data encoding='base64'>AA*A</data>"), HasSubstr("not base64"));
    EXPECT_THAT(refusal_of_data("<data encoding='base64' compression='lzma'>AAAA</data>"), HasSubstr("not 'lzma'"));
    EXPECT_THAT(refusal_of(tile_layer()), HasSubstr("gid 1 is in none of the tilesets"));
    for (const std::string method : {"zlib", "gzip", "zstd"}) {
        EXPECT_THAT(refusal_of_data(base64_data({1, 2}, method)), HasSubstr("has 2 cells"));
        EXPECT_THAT(refusal_of_data(base64_data(std::vector<std::uint32_t>(100'000), method)),
                    HasSubstr("too many cells"));
        EXPECT_THAT(refusal_of_data("<data encoding='base64' compression='" + method + "'>AAAA</data>"),
                    HasSubstr("damaged"));
    }
}

TEST(TiledErrors, LimitsHold) {
    std::string groups;
    for (int depth = 0; depth < 200; ++depth) groups.insert(0, "<group>").append("</group>");
    EXPECT_THAT(refusal_of(groups), HasSubstr("nests more than 64"));
    EXPECT_THAT(refusal_of("<layer width='60000' height='60000'><data>1</data></layer>"),
                HasSubstr("at most 67108864 cells"));
    EXPECT_THAT(refusal_of_data("<data><chunk x='40000' width='1' height='1'>1</chunk></data>"),
                HasSubstr("outside the world"));
    EXPECT_THAT(refusal_of("<objectgroup><object x='1e8'/></objectgroup>"), HasSubstr("leaves the world"));
    EXPECT_THAT(MapWorkspace().refusal(tmx(R"(orientation="isometric" tilewidth="9000" tileheight="9000")",
                                           sheet_tileset(R"(tilerendersize="grid")") + tile_layer())),
                HasSubstr("a tile is scaled to at most"));
    EXPECT_THAT(refusal_of("<imagelayer parallaxx='500'/>"), HasSubstr("parallax is too large"));
}

TEST(TiledErrors, FilesThatNameThemselvesOrAreMissing) {
    const MapWorkspace workspace;
    workspace.write("loop.tx", "<template><object template='loop.tx'/></template>");
    workspace.write("loop.tsx", "<tileset source='loop.tsx'/>");
    EXPECT_THAT(workspace.refusal(tmx(isometric, "<objectgroup><object template='loop.tx'/></objectgroup>")),
                StartsWith("loop.tx:1:19:"));
    EXPECT_THAT(workspace.refusal(tmx(isometric, "<tileset firstgid='1' source='loop.tsx'/>")),
                StartsWith("loop.tsx:1:10:"));
    EXPECT_THAT(refusal_of(replaced(sheet_tileset(), "sheet", "shet") + tile_layer()),
                HasSubstr("did you mean 'sheet.png'"));
}

TEST(TiledErrors, SyntaxAndValuesHaveAPlace) {
    const MapWorkspace workspace;
    EXPECT_THAT(refusal_of("<layer name=a/>"), StartsWith("map.tmx:2:13: error: this is not valid XML"));
    const auto json_refusal = [&](const std::string& text) {
        workspace.write("map.tmj", text);
        return workspace.errors_of("map: map.tmj");
    };
    EXPECT_THAT(json_refusal("{\"a\": 1,\n }"), StartsWith("map.tmj:2:2: error: this is not valid JSON"));
    EXPECT_THAT(json_refusal("{\"orientation\": \"isometric\",\n  \"tilewidth\": -4}"),
                StartsWith("map.tmj:2:3: error: 'tilewidth' must be"));
    EXPECT_EQ(json_refusal("\x89PNG"), "map.tmj:1:1: error: this is not valid JSON: invalid literal\n");
    EXPECT_THAT(json_refusal(R"({"type": "tileset"})"), HasSubstr("not a Tiled map"));
    EXPECT_THAT(json_refusal("{\"a\": " + std::string(1000, '[')), HasSubstr("nests more than 64"));
}

TEST(TiledErrors, AWorldIsRefusedForWhatItIs) {
    const MapWorkspace workspace;
    workspace.write("all.world", R"({"maps": [], "type": "world"})");
    workspace.write("old.json", R"({"maps": [{"fileName": "map.tmx", "x": 0, "y": 0}]})");
    for (const std::string name : {"all.world", "old.json"}) {
        EXPECT_THAT(workspace.errors_of("map: " + name), StartsWith(name + ":1:1: error: Tiled worlds are not"));
        for (const char* command : {"bake", "render"})
            EXPECT_THAT(run_laige(workspace, {command, name, "-o", "out.png"}).err, HasSubstr("Tiled worlds are not"));
    }
}

TEST(TiledErrors, OneImportReportsEachFaultOnceAndNothingThatFollowsFromIt) {
    const std::string report = refusal_of(sheet_tileset() + R"(
<tileset firstgid="10" source="gone.tsx"/>
<tileset firstgid="20" name="b" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>
<layer width="3" height="2"><data encoding="csv">9,10,11,20,21,9</data></layer>
<layer width="2" height="1" opacity="7"><data encoding="csv">1,2</data></layer>
<layer width="2" height="1"><data encoding="csv">1</data></layer>
<objectgroup mode="overlay">
<object template="gone.tx"/><object template="gone.tx"/><object gid="12"/><object gid="22"/>
<object x="left"/>
<object x="1e8"><properties>
<property name="a" type="int" value="x"/>
<property name="b" type="bool" value="x"/>
</properties></object></objectgroup>)");
    std::vector<int> lines;
    std::istringstream text(report);
    for (std::string line; std::getline(text, line);) lines.push_back(std::stoi(line.substr(line.find(':') + 1)));
    EXPECT_THAT(lines, testing::ElementsAre(3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13)) << report;
}

TEST(TiledErrors, AMapOfNothingButFaultsIsGivenUp) {
    std::string cells;
    for (int gid = 100; gid < 1100; ++gid) cells += std::to_string(gid) + ",";
    EXPECT_THAT(refusal_of(sheet_tileset() + "<layer width='1000' height='1'><data>" + cells + "</data></layer>"),
                testing::EndsWith("and 1 more errors\n"));
}

}  // namespace
}  // namespace laige::test
