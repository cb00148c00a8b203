#include <fmt/format.h>
#include <gmock/gmock.h>

#include "laige/files.hpp"
#include "laige/laige.hpp"
#include "support/stage.hpp"

// The page's own code.
#include "generated_worlds.inc"

namespace laige::test {
namespace {

using GeneratedWorldsPage = Stage;

std::vector<std::string> scenes_of_the_page() {
    const std::string page = must(read_file(LAIGE_SOURCE_DIR "/docs/generated-worlds.md", 1 << 20));
    const std::string fence = "```yaml\n";
    std::vector<std::string> scenes;
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        scenes.push_back(page.substr(at, page.find("```", at) - at));
    }
    return scenes;
}

TEST_F(GeneratedWorldsPage, BuildsSavesAndOutlastsItsUpdate) {
    // MinGW's library copies a folder only to a name that is free.
    std::filesystem::remove_all(workspace / "art");
    std::filesystem::copy(LAIGE_SOURCE_DIR "/samples/island/art", workspace / "art",
                          std::filesystem::copy_options::recursive);
    const std::vector<std::string> scenes = scenes_of_the_page();
    ASSERT_EQ(scenes.size(), 2U);
    World world = world_of(scenes[0]);
    must(make_land(world, 512));
    Snapshot land;
    refresh(world, land);
    EXPECT_TRUE(can_walk(land, {9, 10}, {10, 10}));
    EXPECT_TRUE(build_farm(world, {10, 10}, "Ada"));
    EXPECT_FALSE(build_farm(world, {11, 11}, "Ben"));
    EXPECT_EQ(refresh(world, land).size(), 4U + 6U);
    EXPECT_FALSE(can_walk(land, {9, 10}, {10, 10}));
    const auto saved = must(world.save_edits());

    World updated = world_of(scenes[1]);
    EXPECT_THAT(updated.restore_edits(saved).error().message, testing::HasSubstr("'sand'"));
    must(load_colony(updated, saved));
    std::map<std::string, int> tiles;
    for (int i = 0; i < 64 * 64; ++i) {
        const Cell before = must(world.cell(must(world.tilemap("ground")), {i % 64, i / 64}));
        const Cell now = must(updated.cell(must(updated.tilemap("ground")), {i % 64, i / 64}));
        ASSERT_EQ(now.height, before.height);
        ++tiles[fmt::format("{} {}", world.name(before.tile), updated.name(now.tile))];
    }
    EXPECT_THAT(tiles, testing::ElementsAre(testing::Key("grass meadow"), testing::Key("sand rock")));
    EXPECT_EQ(updated.name(must(updated.cell(must(updated.tilemap("roads")), {15, 12})).tile), "road");
    const Objects objects = updated.objects();
    EXPECT_EQ(must(objects.get(objects.of_type("farm").at(0))).properties.text("owner"), "Ada");
    EXPECT_EQ(objects.all().size(), world.objects().all().size() + 1);
}

}  // namespace
}  // namespace laige::test
