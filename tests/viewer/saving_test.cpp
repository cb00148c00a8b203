#include "viewer/open_viewer.hpp"

namespace laige::test {
namespace {

class OwnEdits : public OpenViewer {
protected:
    OwnEdits() { workspace.write("level.yaml", flat_scene + "edits: own.yaml\n"); }

    void open_scene() { open("level.yaml", "--scene=level"); }

    bool saves(const std::string& text, const std::string& name = "own.yaml") const {
        display.xdotool("key ctrl+s");
        return eventually([&] { return std::filesystem::exists(workspace / name) && workspace.read(name) == text; });
    }

    void close() {
        display.xdotool("key ctrl+q");
        EXPECT_EQ(viewer->wait().status, 0);
    }

    static std::string raised(const std::string& heights) { return replaced(flat_scene, "0 0 0,", heights + ","); }

    static std::string line(int x, int height) {
        return fmt::format("- {{tilemap: ground, cell: [{}, 0], height: {}}}\n", x, height);
    }
};

TEST_F(OwnEdits, TheFirstSaveMakesTheFileAndABakeHasTheEdits) {
    open_scene();
    click("3", 2, 0);
    ASSERT_TRUE(saves(line(2, 1)));
    close();
    EXPECT_EQ(workspace.read("log"), "saved own.yaml\n");
    const auto bytes = workspace.bake_files({"level.yaml"});
    World world = must(World::create(must(Pack::from_memory(bytes))));
    EXPECT_EQ(must(world.cell(must(world.tilemap("ground")), {2, 0})).height, 1);
}

TEST_F(OwnEdits, NothingIsLostOrDoubledByReloadsUndoAndRestarts) {
    open_scene();
    click("3", 2, 0);
    ASSERT_TRUE(saves(line(2, 1)));
    // The scene changes beneath the saved edit.
    const auto recoloured = [](const std::string& scene) { return replaced(scene, "#203040", "#402030"); };
    workspace.write("level.yaml", recoloured(raised("0 0 3")) + "edits: own.yaml\n");
    ASSERT_TRUE(shows(recoloured(raised("0 0 1"))));
    display.xdotool("key ctrl+z");
    EXPECT_TRUE(shows(recoloured(raised("0 0 3"))));
    EXPECT_TRUE(saves(""));
    display.xdotool("key ctrl+y");
    EXPECT_TRUE(saves(line(2, 1)));
    close();

    open_scene();
    ASSERT_TRUE(shows(recoloured(raised("0 0 1"))));
    click("3", 2, 0, 1);
    EXPECT_TRUE(saves(line(2, 2)));
    click("4", 2, 0, 2);
    EXPECT_TRUE(saves(line(2, 1)));
    click("3", 2, 0, 1);
    click("3", 2, 0, 2);
    EXPECT_TRUE(saves("")) << "the cell is as the scene has it again";
}

TEST_F(OwnEdits, TheLastOfAListIsSavedToAlsoWhenTheFlagNamesIt) {
    workspace.write("level.yaml", flat_scene + "edits: [first.yaml, own.yaml]\n");
    workspace.write("first.yaml", line(0, 1));
    open("level.yaml", "--edits=./own.yaml");
    click("3", 2, 0);
    EXPECT_TRUE(shows(raised("1 0 1")));
    EXPECT_TRUE(saves(line(2, 1)));
    EXPECT_EQ(workspace.read("first.yaml"), line(0, 1));
}

TEST_F(OwnEdits, WhatAnotherProgramWritesIsShownAndKept) {
    workspace.write("own.yaml", line(1, 1));
    open_scene();
    click("3", 2, 0);
    ASSERT_TRUE(shows(raised("0 1 1")));
    workspace.write("own.yaml", "# pulled\n" + line(0, 2) + line(2, 4));
    EXPECT_TRUE(shows(raised("2 0 1"))) << "the unsaved stroke wins its cell";

    workspace.write("own.yaml", "<<<<<<< HEAD\n");
    EXPECT_TRUE(shows(raised("2 0 1"), error_band));
    display.xdotool("key ctrl+s");
    EXPECT_TRUE(logs("not saved, as 'own.yaml' has errors"));
    EXPECT_EQ(workspace.read("own.yaml"), "<<<<<<< HEAD\n");

    workspace.write("own.yaml", "# mended\n" + line(0, 3));
    EXPECT_TRUE(saves("# mended\n" + line(0, 3) + line(2, 1)));
    EXPECT_TRUE(shows(raised("3 0 1")));
}

TEST_F(OwnEdits, ASceneThatNamesNoFileIsToldTheLine) {
    workspace.write("maps/level.yaml", "tiles: {t: {top: ../art/turf.png}}\ntilemaps: [{cells: t t t}]\n");
    open("maps/level.yaml", "--scene=level");
    click("3", 2, 0);
    ASSERT_TRUE(saves(line(2, 1), "maps/level.edits.yaml"));
    EXPECT_TRUE(logs("add this line to maps/level.yaml"));
    EXPECT_TRUE(logs("\nedits: level.edits.yaml\n"));

    const std::string background = "background: '#402030'\n";
    workspace.write("maps/level.yaml", workspace.read("maps/level.yaml") + background + "edits: level.edits.yaml\n");
    EXPECT_TRUE(shows(background + "tiles: {t: {top: art/turf.png}}\ntilemaps: [{cells: t t t, heights: 0 0 1}]\n"));
    click("3", 0, 0);
    EXPECT_TRUE(saves(line(2, 1) + line(0, 1), "maps/level.edits.yaml"));
    EXPECT_TRUE(logs("saved maps/level.edits.yaml\n"));
}

}  // namespace
}  // namespace laige::test
