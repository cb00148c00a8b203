#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/pictures.hpp"
#include "support/process.hpp"
#include "support/ray_cast.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

using testing::HasSubstr;

class SceneEdits : public testing::Test {
protected:
    /// Makes random edits round the origin, in two files and in a running world, and compares every cell there.
    void expect_as_at_run_time(const std::string& scene) {
        World live = must(World::create(workspace.bake(scene)));
        const auto tilemaps = live.tilemaps();
        const auto tiles = live.tiles();
        for (const char* file : {"first.yaml", "second.yaml"}) {
            std::string text;
            for (int count = 0; count < 300; ++count)
                text += edit_at_random(live, tilemaps[below(tilemaps.size())], tiles[below(tiles.size())]);
            workspace.write(file, text);
        }
        World baked = must(World::create(workspace.bake(scene + "edits: [first.yaml, second.yaml]\n")));
        for (const ListedTilemap& tilemap : tilemaps) {
            const TilemapId twin = must(baked.tilemap(tilemap.name));
            for (int i = 0; i < side * side; ++i) {
                const glm::ivec2 at(corner + i % side, corner + i / side);
                const Cell want = must(live.cell(tilemap.id, at));
                const Cell got = must(baked.cell(twin, at));
                ASSERT_EQ(std::pair(baked.name(got.tile), got.height), std::pair(live.name(want.tile), want.height))
                    << tilemap.name << " at " << at.x << ", " << at.y;
            }
        }
        const Camera camera{{2, 2}, 0.75, {700, 500}};
        EXPECT_TRUE(same(draw(baked, camera), draw(live, camera), workspace));
    }

    std::string edit_at_random(World& world, const ListedTilemap& tilemap, const Listed<TileId>& tile) {
        const glm::ivec2 at{corner + below(side), corner + below(side)};
        std::string text = fmt::format("- {{tilemap: {}, cell: [{}, {}]", tilemap.name, at.x, at.y);
        CellEdit edit;
        if (!tilemap.follows_ground && below(2) == 0) {
            edit.height = below(9) - 5;
            text += fmt::format(", height: {}", *edit.height);
        }
        if (!edit.height || below(2) == 0) {
            edit.tile = below(3) == 0 ? no_tile : tile.id;
            text += edit.tile == no_tile ? ", tile: null" : fmt::format(", tile: '{}'", tile.name);
        }
        must(world.edit(tilemap.id, at, edit));
        return text + "}\n";
    }

    int below(std::size_t count) { return static_cast<int>(random() % count); }

    static constexpr int corner = -4;
    static constexpr int side = 14;
    std::minstd_rand random;
    SmallWorkspace workspace;
};

TEST_F(SceneEdits, ABakeWithThemEqualsTheRayCastOfTheEditedWorld) {
    Model model = Maker(1).terrain(0, 3);
    workspace.write("first.yaml", "- {tilemap: ground0, cell: [-1, 2], tile: paint0, height: 4}\n");
    workspace.write(
        "second.yaml",
        "- {tilemap: ground0, cell: [-1, 2], tile: paint1}\n- {tilemap: ground0, cell: [3, 3], tile: null}");
    World world =
        must(World::create(workspace.bake(scene_of(model, workspace) + "\nedits: [first.yaml, second.yaml]")));
    model.grounds[0].columns[{-1, 2}] = {1, 4};
    model.grounds[0].columns.erase({3, 3});
    const Camera camera{{3, 3}, 1, {640, 480}};
    EXPECT_TRUE(equals_truth(draw(world, camera), cast_rays(model, camera), workspace));
}

TEST_F(SceneEdits, TheyGiveWhatTheSameEditsDoAtRunTime) {
    Image shades({16, 1}, red);
    for (std::uint8_t level = 0; Colour & shade : shades.pixels) shade.g = level += 15;
    workspace.write("art/shades.png", shades);
    expect_as_at_run_time(R"(chunk_size: 8
tiles: {turf: {top: art/turf.png}, slab: {top: art/slab.png}, road: {top: art/shades.png, grid: [1, 1], join: edges}}
tilemaps:
  - {name: pit, origin: [-1, -1], cells: [turf . slab, slab turf .], heights: [-2 -7 1, 0 3 2]}
  - {name: level, origin: [5, 5], cells: [turf . slab, . turf .], heights: 2}
  - {name: deck, base: 3, cells: slab slab, heights: 4}
  - {name: path, kind: overlay, cells: [slab ., . turf]}
  - {name: empty}
)");
}

TEST_F(SceneEdits, AlsoOnAnImportedMap) {
    workspace.write("art/blocks.png", Image({128, 32}, green));
    workspace.write("map.tmx", R"(<map orientation="isometric" width="10" height="2" tilewidth="64" tileheight="32">
<tileset firstgid="1" name="b" tilewidth="64" tileheight="32"><image source="art/blocks.png"/></tileset>
<layer name="floor" width="10" height="2"><data encoding="csv">1,2,0,1,1,1,2,2,1,2,0,0,1,1,2,1,1,0,2,1</data></layer>
<layer name="bare" width="10" height="2"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer>
</map>)");
    expect_as_at_run_time("map: {file: map.tmx, layers: {floor: {kind: ground, height: 1}}}\n");
}

TEST_F(SceneEdits, FaultsAreNamedWhereTheyAre) {
    workspace.write("own.yaml",
                    "- {tilemap: grund, cell: [0, 0], tile: turf}\n- {tilemap: ground, cell: [0, 0], tile: truf}\n"
                    "- {tilemap: path, cell: [0, 0], height: 1}\n");
    const std::string errors = workspace.errors_of(
        replaced(small_scene, "objects:", "  - {name: path, kind: overlay, cells: slab}\nobjects:") +
        "edits: [own.yaml, onw.yaml, pending/later.yaml]\n");
    EXPECT_THAT(errors, HasSubstr("own.yaml:1:13: error: unknown tilemap 'grund'; did you mean 'ground'?"));
    EXPECT_THAT(errors, HasSubstr("own.yaml:2:41: error: unknown tile 'truf'; did you mean 'turf'?"));
    EXPECT_THAT(errors, HasSubstr("own.yaml:3:3: error: tilemap 'path' follows the ground"));
    EXPECT_THAT(errors, HasSubstr("scene.yaml:19:19: error: cannot read"));
    EXPECT_THAT(errors, HasSubstr("no such file; save it from `laige view`, or make an empty one"));
}

TEST_F(SceneEdits, TheirFilesAreSourcesAndMayBeEmpty) {
    workspace.write("own.yaml", "");
    EXPECT_EQ(workspace.bytes_of(small_scene), workspace.bytes_of(small_scene + "edits: own.yaml\n"));
    workspace.write("scene.yaml", small_scene + "edits: own.yaml\n");
    ASSERT_EQ(run_laige(workspace, {"bake", "scene.yaml", "--depfile", "d"}).status, 0);
    EXPECT_THAT(workspace.read("d"), HasSubstr("own.yaml"));
    EXPECT_EQ(run_laige(workspace, {"render", "scene.yaml", "--edits", "own.yaml"}).status, 0);
}

}  // namespace
}  // namespace laige::test
