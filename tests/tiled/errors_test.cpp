#include <gmock/gmock.h>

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
    EXPECT_THAT(refusal_of(sheet_tileset() + "\n" + tile_layer(R"(mode="multiply")")),
                StartsWith("map.tmx:3:1: error: the blend mode 'multiply'"));
    EXPECT_THAT(refusal_of(sheet_tileset(R"(tilerendersize="grid")") + tile_layer()),
                HasSubstr("tilerendersize 'grid'"));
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

}  // namespace
}  // namespace laige::test
