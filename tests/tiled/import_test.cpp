#include <gmock/gmock.h>

#include "tiled/map_workspace.hpp"

namespace laige::test {
namespace {

std::string layered_map() {
    std::string parts = sheet_tileset();
    for (const char* name : {"sky", "floor", "paths", "walls", "collision", "roof"})
        parts += tile_layer(std::string("name='") + name + "'", middle_cell);
    return tmx(isometric, parts);
}

TEST(TiledImport, AGamesSpritesWalkAmongALayersWalls) {
    MapWorkspace workspace;
    World world =
        workspace.load(tmx(isometric, sheet_tileset() + tile_layer() + tile_layer("name='walls'", middle_cell)),
                       "map: map.tmx\nsprites: {post: {image: post.png}}");
    const auto seen_with_post_at = [&](float place) {
        Frame& frame = world.begin_frame({{1, 1}, 1, {100, 100}});
        frame.add({.sprite = must(world.sprite("post")), .at = {place, place, 0}, .layer = must(world.layer("walls"))});
        must(frame.build());
        return must(frame.pick({50, 50})).kind;
    };
    EXPECT_EQ(seen_with_post_at(1.25F), Hit::Kind::tile);
    EXPECT_EQ(seen_with_post_at(1.75F), Hit::Kind::sprite);
}

TEST(TiledImport, OnlyTilesThatAreUsedOrKeptAreBaked) {
    MapWorkspace workspace;
    const auto baked = [&](const std::string& tileset, const std::string& keep) {
        workspace.write("map.tmx", tmx(isometric, tileset + tile_layer("", middle_cell)));
        const Pack pack = workspace.bake("map: {file: map.tmx, keep: [" + keep + "]}");
        std::string names;
        for (const TileRecord& tile : pack.tables().tiles) names.append(pack.tables().text(tile.name)).append(" ");
        EXPECT_EQ(pack.tables().frames.size(), pack.tables().tiles.size());
        return names;
    };
    const std::string keeps = R"(<properties><property name="laige.keep" type="bool" value="true"/></properties>)";
    EXPECT_EQ(baked(sheet_tileset(), ""), "art:1 ");
    EXPECT_EQ(baked(sheet_tileset(), "'art:3', 'art:1', 'art:0dv'"), "art:1 art:3 art:0dv ");
    EXPECT_EQ(baked(sheet_tileset(), "art"), "art:1 art:0 art:2 art:3 ");
    EXPECT_EQ(baked(sheet_tileset("", keeps), ""), "art:1 art:0 art:2 art:3 ");
    EXPECT_EQ(baked(sheet_tileset("", "<tile id='2'>" + keeps + "</tile>"), ""), "art:1 art:2 ");
    for (const auto& [name, error] :
         {std::pair("arts", "unknown tileset 'arts'"), {"art:4", "has no tile 4"}, {"art:1x", "not '1x'"}}) {
        EXPECT_THAT(workspace.errors_of(std::string("map: {file: map.tmx, keep: ['") + name + "']}"),
                    testing::HasSubstr(error));
    }
}

TEST(TiledImport, AKeptTileCanBePlacedByAnEdit) {
    MapWorkspace workspace;
    World world = workspace.load(tmx(isometric, sheet_tileset() + tile_layer("", middle_cell)),
                                 "map: {file: map.tmx, keep: [art]}");
    must(world.edit(TilemapId{0}, {1, 1}, {.tile = must(world.tile("art:3"))}));
    EXPECT_EQ(count_of(draw(world, {{1.5, 1.5}, 1, {200, 200}}), quarter_colour(3, 0)), 40 * 32);
}

TEST(TiledImport, LayersWithAKindShareLayerZeroAndTheRestKeepTheirOrder) {
    MapWorkspace workspace;
    const World world = workspace.load(layered_map(), with_layers("floor: ground, walls: upright, collision: data"));
    std::vector<int> numbers;
    for (const char* name : {"sky", "floor", "paths", "walls", "roof"}) numbers.push_back(must(world.layer(name)));
    EXPECT_THAT(numbers, testing::ElementsAre(-1, 0, 0, 0, 1));
    EXPECT_EQ(world.pack().tables().tilemaps[index_of(must(world.tilemap("paths")))].kind, TilemapKind::overlay);
}

TEST(TiledImport, DataIsReadableAndNotDrawn) {
    MapWorkspace workspace;
    World world = workspace.load(
        tmx(isometric, sheet_tileset() + "<group name='logic'>" + tile_layer("name='collision'", middle_cell) +
                           "<objectgroup><object gid='1'/></objectgroup></group>"),
        with_layers("logic: data"));
    EXPECT_FALSE(must(world.bounds()));
    EXPECT_EQ(world.name(must(world.cell(must(world.tilemap("collision")), {1, 1})).tile), "art:1");
    EXPECT_EQ(world.objects().size(), 1U);
}

TEST(TiledImport, PropertiesSetWhatAScenesKeysSetAndGiveWayToThem) {
    MapWorkspace workspace;
    const std::string map = tmx(
        isometric, "<properties><property name='laige.step' type='int' value='20'/></properties>" + sheet_tileset() +
                       replaced(tile_layer(), "<data", R"(<properties><property name="laige.kind" value="ground"/>
            <property name="laige.height" type="int" value="3"/></properties><data)"));
    World world = workspace.load(map);
    EXPECT_EQ(world.projection().step(), 20);
    EXPECT_EQ(must(world.ground_height({0.5, 0.5})), 3);
    EXPECT_EQ(must(workspace.load(map, with_layers("floor: {height: 1}")).ground_height({0.5, 0.5})), 1);
    EXPECT_EQ(workspace.load(map, "map: map.tmx\nprojection: {tile: [64, 32], step: 8}").projection().step(), 8);
}

TEST(TiledImport, WrongNamesAreReported) {
    const MapWorkspace workspace;
    EXPECT_EQ(workspace.refusal(layered_map(), with_layers("wals: upright")),
              "scene.yaml:1:31: error: unknown layer 'wals'; did you mean 'walls'?\n");
    EXPECT_THAT(workspace.refusal(layered_map(), with_layers("walls: uprite")),
                testing::HasSubstr("did you mean 'upright'"));
    EXPECT_THAT(workspace.refusal(layered_map(), "map: map.tmx\ntilemaps: [{name: roof, cells: 'art:1'}]"),
                testing::HasSubstr("the map also has a layer named 'roof'"));
}

}  // namespace
}  // namespace laige::test
