#include "viewer/open_viewer.hpp"

namespace laige::test {
namespace {

using Reload = OpenViewer;

TEST_F(Reload, KeepsTheCameraTheTickAndTheSwitches) {
    open();
    display.xdotool("mousemove 400 300 mousedown 1 mousemove 464 332 mouseup 1 key --repeat 10 period");
    center = {-1, 1};
    tick = 60;
    ASSERT_TRUE(shows(flat_scene));
    workspace.write("art/turf.png", Image({4, 4}, {20, 90, 200, 255}));
    EXPECT_TRUE(shows(flat_scene));

    display.xdotool("key shift+2");
    const auto without_pawn = [](const std::string& scene) { return replaced(scene, "layer: 1", "visible: false"); };
    ASSERT_TRUE(shows(without_pawn(flat_scene)));
    const std::string hilly = replaced(replaced(flat_scene, "0 0 0]", "0 2 1]"), "#203040", "#402030");
    workspace.write("level.yaml", hilly);
    EXPECT_TRUE(shows(without_pawn(hilly)));
}

TEST_F(Reload, ShowsErrorsOverTheLastGoodPicture) {
    open();
    ASSERT_TRUE(shows(flat_scene));
    const std::string later = replaced(flat_scene, "art/slab.png", "art/later.png");
    workspace.write("level.yaml", later);
    EXPECT_TRUE(shows(flat_scene, error_band));
    EXPECT_TRUE(logs("level.yaml:4:15: error: cannot read 'art/later.png'"));
    workspace.write("art/later.png", Image({4, 4}, red));
    EXPECT_TRUE(shows(later));

    workspace.write("level.yaml", flat_scene + "materials: {glow: {code: 'not a shader'}}\n");
    EXPECT_TRUE(shows(later, error_band));
    EXPECT_TRUE(logs("level.yaml:13:27: error: material 'glow' does not compile"));
    workspace.write("level.yaml", flat_scene);
    EXPECT_TRUE(shows(flat_scene));
}

TEST_F(Reload, OpensOnASceneThatIsBrokenFromTheStart) {
    workspace.write("level.yaml", replaced(flat_scene, "turf slab", "turf slub"));
    open();
    EXPECT_TRUE(eventually([&] { return count_of(display.screenshot(), error_band) > 10'000; }));
    workspace.write("level.yaml", flat_scene);
    ASSERT_TRUE(eventually([&] { return count_of(display.screenshot(), green) > 500; }));
    display.xdotool("key F1");
    EXPECT_TRUE(shows(flat_scene));
}

TEST_F(Reload, ClosingOnABrokenSceneFailsAndSoDoesAMissingOne) {
    workspace.write("level.yaml", "tiles: [");
    open();
    display.ask_to_close();
    EXPECT_EQ(viewer->wait().status, 1);
    EXPECT_EQ(Process(workspace, display.command({LAIGE_PROGRAM, "view", "absent.yaml"})).wait().status, 1);
}

TEST_F(Reload, KeepsEditsAndTheirHistoryWhenIdsChange) {
    workspace.write("edits.yaml", "- {tilemap: ground, cell: [2, 1], tile: turf}\n");
    open();
    click("2 bracketright", 0, 0);
    click("3", 2, 0);
    display.xdotool("key ctrl+s");
    // Raised and lowered again, this cell is no edit, and must follow the scene.
    click("3", 0, 1);
    click("4", 0, 1, 1);
    const auto painted = [](const std::string& scene, const std::string& cells) {
        return replaced(scene, "turf turf turf, turf turf slab", cells);
    };
    const auto edited = [&](const std::string& scene) {
        return replaced(painted(scene, "slab turf turf, turf turf turf"), "[0 0 0,", "[0 0 1,");
    };
    ASSERT_TRUE(shows(edited(flat_scene)));

    std::string shuffled = replaced(flat_scene, "tiles:\n", "tiles:\n  rust: {top: art/pawn.png}\n");
    shuffled = replaced(shuffled, "tilemaps:\n", "tilemaps:\n  - {name: isle, origin: [4, 0], cells: rust}\n");
    shuffled = replaced(shuffled, ", 0 0 0]", ", 2 0 0]");
    workspace.write("level.yaml", shuffled);
    EXPECT_TRUE(shows(edited(shuffled)));
    display.xdotool("key --repeat 4 ctrl+z");
    EXPECT_TRUE(shows(painted(shuffled, "turf turf turf, turf turf turf")));
    display.xdotool("key ctrl+y");
    click("2", 2, 1);
    EXPECT_TRUE(shows(painted(shuffled, "slab turf turf, turf turf slab"))) << "the brush is still slab";
}

TEST_F(Reload, AnEditThatNoLongerAppliesIsReportedAndKept) {
    open();
    click("2 bracketright", 0, 0);
    const std::string edited = replaced(flat_scene, "[turf", "[slab");
    ASSERT_TRUE(shows(edited));
    const std::string renamed = replaced(replaced(flat_scene, "slab:", "flag:"), "slab]", "flag]");
    workspace.write("level.yaml", renamed);
    EXPECT_TRUE(shows(renamed, stray_band));
    EXPECT_TRUE(logs("the edit of 'ground' at [0, 0] is set aside"));
    // S outlasts Ctrl, and must not pan.
    display.xdotool("keydown ctrl keydown s keyup ctrl sleep 0.2 keyup s");
    EXPECT_TRUE(
        eventually([&] { return workspace.read("edits.yaml") == "- {tilemap: ground, cell: [0, 0], tile: slab}\n"; }));
    workspace.write("level.yaml", flat_scene);
    EXPECT_TRUE(shows(edited));
}

TEST_F(Reload, FollowsAPack) {
    ASSERT_EQ(run_laige(workspace, {"bake", "level.yaml"}).status, 0);
    open("pack.bin");
    ASSERT_TRUE(shows(flat_scene));
    workspace.write("pack.bin", "not a pack");
    EXPECT_TRUE(shows(flat_scene, error_band));
    workspace.write("art/turf.png", Image({4, 4}, red));
    ASSERT_EQ(run_laige(workspace, {"bake", "level.yaml"}).status, 0);
    EXPECT_TRUE(shows(flat_scene));
}

}  // namespace
}  // namespace laige::test
