#include <array>

#include <fmt/format.h>

#include "tiled/map_workspace.hpp"

namespace laige::test {
namespace {

std::string staggered(const char* axis, const char* index) {
    return fmt::format(R"(orientation="staggered" tilewidth="64" tileheight="32" staggeraxis="{}" staggerindex="{}")",
                       axis, index);
}

/// Each feature is tried on each kind of grid.
class LikeTiled : public testing::TestWithParam<std::string> {
protected:
    testing::AssertionResult holds(const std::string& parts, int allowed = 0) {
        return workspace.draws_like_tiled(tmx(GetParam(), parts), allowed);
    }

    testing::AssertionResult objects_hold(const std::string& objects, const std::string& tileset = sheet_tileset(),
                                          int allowed = 0) {
        return holds(tileset + tile_layer() + "<objectgroup>" + objects + "</objectgroup>", allowed);
    }

    MapWorkspace workspace;
};

std::string grid_name(const testing::TestParamInfo<std::string>& grid) {
    return std::array{"Isometric", "Orthogonal", "StaggeredRows", "StaggeredColumns"}.at(grid.index);
}

INSTANTIATE_TEST_SUITE_P(Grids, LikeTiled,
                         testing::Values(isometric, orthogonal, staggered("y", "odd"), staggered("x", "even")),
                         grid_name);

TEST_P(LikeTiled, EightFlipsWithATileOffset) {
    std::string cells;
    for (std::uint32_t flips = 0; flips < 8; ++flips) cells += fmt::format("{},", flips << 29 | (1 + flips % 4));
    EXPECT_TRUE(holds(sheet_tileset("", R"(<tileoffset x="-8" y="4"/>)") + tile_layer() + tile_layer("", cells + "0")));
}

TEST_P(LikeTiled, ChunksOnBothSidesOfZero) {
    const std::string layer = R"(<layer width="3" height="3"><data encoding="csv">
        <chunk x="-3" y="-2" width="3" height="2">1,2,3,4,1,2</chunk>
        <chunk x="0" y="-1" width="2" height="2">3,4,0,1</chunk></data></layer><layer width="3" height="3"><data encoding="csv"/></layer>)";
    EXPECT_TRUE(workspace.draws_like_tiled(tmx(GetParam() + R"( infinite="1")", sheet_tileset() + layer)));
}

TEST_P(LikeTiled, GroupsHandDownOffsetOpacityTintAndVisibility) {
    EXPECT_TRUE(
        holds(sheet_tileset() + tile_layer() + R"(<group offsetx="7" offsety="-9" opacity="0.8" tintcolor="#ff8080">)" +
              tile_layer(R"(offsetx="3" opacity="0.75" tintcolor="#80ffff")", "1,0,0,0,0,0,0,0,2") +
              R"(<objectgroup offsety="5"><object gid="3" x="96" y="32"/></objectgroup></group><group visible="0">)" +
              tile_layer(R"(offsetx="40")") + R"(<objectgroup><object gid="3"/></objectgroup></group>)"));
}

TEST_P(LikeTiled, ImageLayers) {
    EXPECT_TRUE(
        holds(sheet_tileset() + R"(<imagelayer offsetx="-30" offsety="-70"><image source="sheet.png"/></imagelayer>)" +
              tile_layer() +
              R"(<imagelayer opacity="0.5"><image source="post.png" trans="282878"/></imagelayer><imagelayer/>)"));
}

TEST_P(LikeTiled, ObjectsAreStretchedAndFlipped) {
    EXPECT_TRUE(objects_hold(R"(<object gid="2" x="64" y="32" width="160" height="128"/>
        <object gid="2147483651" x="32" y="96" width="80" height="128"/><object gid="1073741828" x="128" y="128"/>
        <object gid="536870913" x="0" y="160"/><object gid="1" visible="0"/>)",
                             sheet_tileset("", R"(<tileoffset x="-8" y="4"/>)")));
}

TEST_P(LikeTiled, ObjectsBetweenPixels) {
    EXPECT_TRUE(objects_hold(R"(<object gid="1" x="65" y="32"/><object gid="2" x="0.5" y="96"/>
        <object gid="3" x="120.3" y="120.7"/>)"));
}

TEST_P(LikeTiled, ObjectsTurnAboutTheirAnchor) {
    EXPECT_TRUE(objects_hold(R"(<object gid="2" x="64" y="32" width="80" height="64" rotation="90"/>
        <object gid="2147483651" x="32" y="64" width="80" height="64" rotation="30"/>)",
                             sheet_tileset("", R"(<tileoffset x="-8" y="4"/>)"), 150));
}

TEST_P(LikeTiled, ObjectsPaintDownTheScreenOrByIndex) {
    const std::string objects =
        R"(<object gid="1" x="0" y="60"/><object gid="2" x="16" y="24"/><object gid="3" x="32" y="24"/>)";
    // tmxrasterizer goes by y alone, which for these is also the editor's order.
    EXPECT_TRUE(objects_hold(objects));
    EXPECT_TRUE(holds(sheet_tileset() + R"(<objectgroup draworder="index">)" + objects + "</objectgroup>"));
}

TEST(TiledPicture, EachStagger) {
    MapWorkspace workspace;
    const std::string parts =
        sheet_tileset() + tile_layer() + R"(<objectgroup><object gid="1" x="9" y="70"/></objectgroup>)";
    EXPECT_TRUE(workspace.draws_like_tiled(tmx(staggered("y", "even"), parts)));
    EXPECT_TRUE(workspace.draws_like_tiled(tmx(staggered("x", "odd"), parts)));
}

TEST(TiledPicture, EachRenderOrder) {
    MapWorkspace workspace;
    for (const char* order : {"right-down", "right-up", "left-down", "left-up"}) {
        for (const std::string& grid : {orthogonal, isometric}) {
            EXPECT_TRUE(workspace.draws_like_tiled(
                tmx(fmt::format(R"({} renderorder="{}")", grid, order), sheet_tileset() + tile_layer())))
                << order;
        }
    }
}

TEST(TiledPicture, EachObjectAlignment) {
    MapWorkspace workspace;
    for (const char* place :
         {"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}) {
        EXPECT_TRUE(workspace.draws_like_tiled(tmx(
            isometric, sheet_tileset(fmt::format(R"(objectalignment="{}")", place)) + tile_layer() +
                           R"(<objectgroup><object gid="2" x="64" y="32" width="160" height="64"/></objectgroup>)")))
            << place;
    }
}

TEST(TiledPicture, MarginsAndAColourKey) {
    const std::string tileset =
        replaced(sheet_tileset(R"(margin="3" spacing="5")"), R"(sheet.png")", R"(spaced.png" trans="642878")");
    EXPECT_TRUE(MapWorkspace().draws_like_tiled(tmx(isometric, tileset + tile_layer())));
}

TEST(TiledPicture, AnExternalCollectionWithGapsAndATemplate) {
    MapWorkspace workspace;
    workspace.write("sets/props.tsx", R"(<tileset name="props" tilewidth="160" tileheight="128">
        <tile id="0"><image source="../post.png"/></tile><tile id="5"><image source="../sheet.png"/></tile></tileset>)");
    workspace.write("sets/post.tx", R"(<template><tileset firstgid="1" source="props.tsx"/>
        <object gid="1" width="48" height="80"/></template>)");
    EXPECT_TRUE(workspace.draws_like_tiled(
        tmx(isometric, sheet_tileset() + R"(<tileset firstgid="5" source="sets/props.tsx"/>)" +
                           tile_layer("", "10,5,1,0,5,0,2,0,5") +
                           R"(<objectgroup><object template="sets/post.tx" x="96" y="32"/>
                              <object template="sets/post.tx" x="32" y="96" width="24" height="80"/></objectgroup>)")));
}

TEST(TiledPicture, CellsWithOddSides) {
    MapWorkspace workspace;
    for (const glm::ivec2 cell : {glm::ivec2(65, 32), glm::ivec2(64, 33), glm::ivec2(67, 31)}) {
        const std::string grid =
            fmt::format(R"(orientation="isometric" tilewidth="{}" tileheight="{}")", cell.x, cell.y);
        const std::string tileset = replaced(sheet_tileset(), "80", std::to_string(cell.x));
        // The image and the objects pin the tiles to the rest of the picture.
        const std::string rest = R"(<imagelayer><image source="post.png"/></imagelayer>
            <objectgroup><object gid="1" x="41" y="0"/><object gid="2" x="100" y="130"/></objectgroup>)";
        EXPECT_TRUE(workspace.draws_like_tiled(tmx(grid, fmt::format("{}{}{}", tileset, tile_layer(), rest)))) << grid;
    }
}

TEST(TiledPicture, ATintsAlphaIsOpacity) {
    // Debian's Tiled draws this wrongly for a tile with no clear pixel, which later versions mend.
    MapWorkspace workspace;
    Image sheet = must(read_image(workspace / "sheet.png"));
    sheet[{40, 32}] = sheet[{120, 32}] = transparent;
    workspace.write("sheet.png", sheet);
    EXPECT_TRUE(workspace.draws_like_tiled(tmx(
        isometric,
        sheet_tileset() + tile_layer() + tile_layer(R"(tintcolor="#80ff8040" opacity="0.75")", "0,1,0,0,2,0,0,0,0"))));
}

// Debian's Tiled is older than the features below, so each is compared with an older way to the same picture.

TEST(TiledPicture, SubRectangles) {
    MapWorkspace workspace;
    const std::string collection = R"(<tileset firstgid="1" name="art">
        <tile id="2" x="0" y="64" width="80" height="64"><image source="sheet.png"/></tile></tileset>)";
    const std::string layer = tile_layer("", "3,0,0,0,3,0,0,0,0");
    EXPECT_EQ(workspace.picture(tmx(isometric, collection + layer)),
              workspace.picture(tmx(isometric, sheet_tileset() + layer)));
}

TEST(TiledPicture, AnObjectThatKeepsItsAspectIsCentredAndHasItsOwnOpacity) {
    MapWorkspace workspace;
    EXPECT_EQ(
        workspace.picture(tmx(
            orthogonal, sheet_tileset(R"(fillmode="preserve-aspect-fit")") + tile_layer() +
                            R"(<objectgroup><object gid="2" width="120" height="64" opacity="0.5"/></objectgroup>)")),
        workspace.picture(tmx(orthogonal, sheet_tileset() + tile_layer() +
                                              R"(<objectgroup opacity="0.5"><object gid="2" x="20"/></objectgroup>)")));
}

TEST(TiledPicture, ScreenAndMultiplyBlendEachTypeOfLayer) {
    MapWorkspace workspace;
    workspace.write("grey.png", Image({32, 32}, {128, 128, 128, 255}));
    const std::string floor =
        R"(<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="grey.png"/></tileset>)" + lone_tile(1);
    for (const auto& [mode, level] : {std::pair("screen", 192), {"multiply", 64}}) {
        for (const std::string& layer :
             {lone_tile(1, "mode='M'"), std::string("<objectgroup mode='M'><object gid='1' y='32'/></objectgroup>"),
              std::string("<imagelayer mode='M'><image source='grey.png'/></imagelayer>")}) {
            const auto grey = static_cast<std::uint8_t>(level);
            const Image got = workspace.picture(tmx(orthogonal, floor + replaced(layer, "M", mode)));
            EXPECT_EQ(count_of(got, {grey, grey, grey, 255}, 1), 32 * 32) << mode << layer;
        }
    }
}

TEST(TiledPicture, ATileOfTheGridsSizeIsDrawnAsAnObjectOfThatSizeIs) {
    MapWorkspace workspace;
    const std::string grid = R"(orientation="orthogonal" tilewidth="40" tileheight="128")";
    const std::string offset = R"(<tileoffset x="-8" y="4"/>)";
    const std::string mark = R"(<imagelayer offsetx="-50"><image source="post.png"/></imagelayer>)";
    for (std::uint32_t flips = 0; flips < 8; ++flips) {
        const std::uint32_t gid = flips << 29 | 2;
        const std::string object = fmt::format(
            R"({}<objectgroup><object gid="{}" y="128" width="40" height="128"/></objectgroup>)", mark, gid);
        ASSERT_TRUE(workspace.draws_like_tiled(tmx(grid, sheet_tileset("", offset) + object)));
        for (const std::string fill : {"", R"( fillmode="preserve-aspect-fit")"}) {
            EXPECT_EQ(workspace.picture(
                          tmx(grid, fmt::format("{}{}{}", sheet_tileset(R"(tilerendersize="grid")" + fill, offset),
                                                mark, lone_tile(gid)))),
                      workspace.picture(tmx(grid, sheet_tileset(fill, offset) + object)))
                << flips << fill;
        }
    }
}

TEST(TiledPicture, ATileFillsAnIsometricCellOrFitsInIt) {
    MapWorkspace workspace;
    const auto size_with = [&](const std::string& fill) {
        return workspace.picture(tmx(isometric, sheet_tileset("tilerendersize='grid' " + fill) + lone_tile(1))).size;
    };
    EXPECT_EQ(size_with(""), glm::ivec2(64, 32));
    EXPECT_EQ(size_with("fillmode='preserve-aspect-fit'"), glm::ivec2(40, 32));
}

TEST_P(LikeTiled, AFrameOfAnotherSizeIsStretchedToItsTiles) {
    workspace.write("box.png", Image({48, 120}, {1, 2, 3, 255}));
    const std::string tileset = R"(<tileset firstgid="5" name="props" tilewidth="48" tileheight="120">
        <tileoffset x="3" y="-2"/><tile id="0"><image source="box.png"/>
        <animation><frame tileid="1" duration="100"/><frame tileid="0" duration="100"/></animation></tile>
        <tile id="1"><image source="post.png"/></tile></tileset>)";
    EXPECT_TRUE(
        holds(sheet_tileset() + tileset + tile_layer("", "5,0,1,0,0,0,2684354565,0,0") +
              R"(<objectgroup><object gid="2147483653" x="128" y="128" width="48" height="120"/></objectgroup>)"));
}

TEST(TiledPicture, TheAddBlendModeAddsLight) {
    const std::string one = "1,0,0,0,0,0,0,0,0";
    const Image got = MapWorkspace().picture(
        tmx(isometric, sheet_tileset() + tile_layer("", one) + tile_layer(R"(mode="add")", one)));
    EXPECT_EQ(got.pixels.front(), (Colour{80, 80, 240, 255}));
}

TEST(TiledPicture, AnImageRepeatsAlongOneAxisOverTheBackground) {
    MapWorkspace workspace;
    World world = workspace.load(tmx(orthogonal + R"( backgroundcolor="#ff102030")",
                                     R"(<imagelayer repeatx="1"><image source="post.png"/></imagelayer>)"));
    const Image got = draw(world, {{50, 0}, 1, {240, 200}});
    EXPECT_EQ(count_of(got, quarter_colour(0, 0)), 120 * 20);
    EXPECT_EQ(count_of(got, {16, 32, 48, 255}), 240 * 160);
}

}  // namespace
}  // namespace laige::test
