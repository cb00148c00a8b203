#include <csignal>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/pictures.hpp"
#include "support/ray_cast.hpp"
#include "support/virtual_display.hpp"

// The real window under Xvfb, driven by xdotool and compared with the ray cast.
namespace laige::test {
namespace {

using testing::HasSubstr;

class Viewer : public testing::Test {
protected:
    Viewer() { workspace.write("level.yaml", scene_of(model, workspace)); }

    /// Opens the window at the screen's corner, with the pointer over empty background in it.
    void open(const std::string& edits = "") {
        std::vector<std::string> words{LAIGE_PROGRAM,    "view",         "level.yaml",
                                       "--size=640x480", "--center=4,4", "--zoom=1"};
        if (!edits.empty()) words.push_back("--edits=" + edits);
        viewer = std::make_unique<Process>(workspace, display.command(words));
        window = display.find_window("level - laige");
        display.xdotool(fmt::format("windowmove {} 0 0 mousemove 630 5 key F1", window));
    }

    /// xdotool's words to put the pointer on the middle of a cell's top.
    static std::string point_at(int x, int y, int height = 0) {
        return fmt::format("mousemove {} {} ", 320 + (x - y) * 32, 240 + (x + y - 7 - height) * 16);
    }

    /// Moves the pointer out of the window first, to lose the highlight.
    testing::AssertionResult shows(const Camera& camera = {{4, 4}, 1, {640, 480}}) {
        display.xdotool("mousemove 1399 899");
        const Image want = cast_rays(model, camera).picture;
        Image got;
        eventually([&] { return count_wrong(got = display.screenshot(), want) <= 4; });
        display.xdotool("mousemove 330 5");
        return matches(got, want, workspace);
    }

    bool has_file(const std::string& name, const std::string& text) const {
        return eventually([&] { return workspace.read(name) == text; });
    }

    void raise_a_cell() {
        display.xdotool("key 3 " + point_at(6, 2) + "click 1");
        ASSERT_TRUE(eventually([&] { return display.title().starts_with('*'); }));
    }

    const std::string one_raised = "- {tilemap: ground0, cell: [6, 2], height: 1}\n";
    Workspace workspace;
    Model model = Maker(1).terrain(0, 0);
    VirtualDisplay display{workspace};
    std::unique_ptr<Process> viewer;
    unsigned long window = 0;
};

TEST_F(Viewer, PansZoomsAboutTheCursorAndResizes) {
    open();
    EXPECT_TRUE(shows());
    display.xdotool("mousemove 400 300 mousedown 1 mousemove 430 310 mousemove 464 332 mouseup 1");
    EXPECT_TRUE(shows({{2, 4}, 1, {640, 480}}));
    // The point (4, 4) is under the cursor, and stays there.
    display.xdotool("mousemove 384 272 click 4 click 4");
    EXPECT_TRUE(shows({{3, 4}, 2, {640, 480}}));
    display.xdotool(fmt::format("windowsize {} 900 400", window));
    EXPECT_TRUE(shows({{3, 4}, 2, {900, 400}}));
    display.xdotool("mousemove 890 5 keydown Right");
    EXPECT_TRUE(eventually([&] { return count_of(display.screenshot(), backdrop) > 900 * 390; }));
    display.xdotool("keyup Right key Home");
    EXPECT_TRUE(shows({{4, 4}, 1, {900, 400}}));
    display.ask_to_close();
    EXPECT_EQ(viewer->wait().status, 0);
}

TEST_F(Viewer, HighlightsTheCellUnderTheCursor) {
    model.grounds[0].columns[{5, 3}].height = 3;
    workspace.write("level.yaml", scene_of(model, workspace));
    open();
    // On the cell's left wall; the outline goes round its top, whose middle is at (384, 208).
    display.xdotool("mousemove 370 240");
    const auto outlined = [&] {
        const Image shot = display.screenshot();
        const auto lit = [&](glm::ivec2 at) {
            return shot.contains(at) && shot[at].r > 225 && shot[at].g > 180 && shot[at].b < 130;
        };
        return lit({368, 200}) && lit({400, 200}) && lit({368, 216}) && lit({400, 216}) && !lit({384, 208});
    };
    EXPECT_TRUE(eventually(outlined));
}

TEST_F(Viewer, EditsUndoesAndSaves) {
    auto& columns = model.grounds[0].columns;
    columns[{2, 6}].paint = columns[{3, 6}].paint = 0;
    workspace.write("level.yaml", scene_of(model, workspace));
    open();
    display.xdotool("key 3 " + point_at(6, 2) + "click 1 " + point_at(6, 2, 1) + "click 1 key 4 " + point_at(1, 1) +
                    "click 1");
    display.xdotool("key 2 key bracketright " + point_at(2, 6) + "mousedown 1 " + point_at(3, 6) + "mouseup 1");
    display.xdotool("key 5 " + point_at(7, 7) + "click 1 " + point_at(0, 7) +
                    "click 1 key ctrl+z key ctrl+z key ctrl+y");
    columns[{6, 2}].height = 2;
    columns[{1, 1}].height = -1;
    columns[{2, 6}].paint = columns[{3, 6}].paint = 1;
    columns.erase({7, 7});
    EXPECT_TRUE(shows());

    display.xdotool("key ctrl+s key ctrl+q");
    EXPECT_EQ(viewer->wait().status, 0);
    EXPECT_EQ(workspace.read("level.edits.yaml"),
              "- {tilemap: ground0, cell: [1, 1], height: -1}\n- {tilemap: ground0, cell: [6, 2], height: 2}\n"
              "- {tilemap: ground0, cell: [2, 6], tile: paint1}\n- {tilemap: ground0, cell: [3, 6], tile: paint1}\n"
              "- {tilemap: ground0, cell: [7, 7], tile: null}\n");
    open("level.edits.yaml");
    EXPECT_TRUE(shows());
}

TEST_F(Viewer, ClosingAsksAboutUnsavedEdits) {
    workspace.write("mine.yaml", "# the pond\n- {tilemap: ground0, cell: [0, 0], height: -1}");
    open("mine.yaml");
    raise_a_cell();
    display.ask_to_close();
    EXPECT_TRUE(eventually([&] { return count_of(display.screenshot(), backdrop) == 0; })) << "the question dims all";
    display.xdotool("key Escape");
    model.grounds[0].columns[{0, 0}].height = -1;
    model.grounds[0].columns[{6, 2}].height = 1;
    EXPECT_TRUE(shows());
    display.xdotool("key ctrl+q key Return");
    EXPECT_EQ(viewer->wait().status, 0);
    EXPECT_EQ(workspace.read("mine.yaml"), "# the pond\n- {tilemap: ground0, cell: [0, 0], height: -1}\n" + one_raised);
    EXPECT_FALSE(std::filesystem::exists(workspace / "mine.unsaved.yaml"));
}

TEST_F(Viewer, DiscardingLeavesNoFile) {
    open();
    raise_a_cell();
    display.xdotool("key ctrl+q key Delete");
    EXPECT_EQ(viewer->wait().status, 0);
    EXPECT_FALSE(std::filesystem::exists(workspace / "level.edits.yaml"));
    EXPECT_FALSE(std::filesystem::exists(workspace / "level.edits.unsaved.yaml"));
}

TEST_F(Viewer, AnInterruptKeepsUnsavedEditsAndSaysWhere) {
    open();
    raise_a_cell();
    EXPECT_EQ(workspace.read("level.edits.unsaved.yaml"), one_raised) << "written before any signal";
    viewer->signal(SIGINT);
    EXPECT_THAT(viewer->wait().err, HasSubstr("unsaved edits are kept in level.edits.unsaved.yaml"));
    open();
    display.xdotool("key ctrl+q");
    EXPECT_THAT(viewer->wait().err, HasSubstr("--edits level.edits.unsaved.yaml"));
    EXPECT_EQ(workspace.read("level.edits.unsaved.yaml"), one_raised);
}

TEST_F(Viewer, SavingReplacesNoEditsThatItDidNotLoad) {
    workspace.write("level.edits.yaml", "# earlier work\n");
    open();
    raise_a_cell();
    workspace.write("level.edits-2.yaml", "# another window's\n");
    display.xdotool("key ctrl+s");
    EXPECT_TRUE(has_file("level.edits-2.yaml", "# another window's\n" + one_raised));
    EXPECT_EQ(workspace.read("level.edits.yaml"), "# earlier work\n");
}

TEST_F(Viewer, ThePanelGrowsOnADenseDisplayAndTakesItsOwnClicks) {
    const auto panel_area = [&] {
        open();
        EXPECT_TRUE(shows());
        display.xdotool("mousemove 630 5 key F1");
        const Image scene = cast_rays(model, {{4, 4}, 1, {640, 480}}).picture;
        int area = 0;
        eventually([&] { return (area = count_wrong(display.screenshot(), scene)) > 30'000; });
        return area;
    };
    const int plain = panel_area();
    // Cell (0, 4) is behind the panel.
    display.xdotool("key 5 " + point_at(0, 4) + "click 1 key ctrl+q");
    EXPECT_EQ(viewer->wait().status, 0);
    display.set_dpi(192);
    // It is then taller than the window.
    EXPECT_GT(panel_area(), 3 * plain / 2);
}

TEST(ViewerWithoutOpenGl, PointsToRender) {
    const Workspace workspace;
    workspace.write("empty.yaml", "version: 1");
    const VirtualDisplay display(workspace, {"-extension", "GLX"});
    const Outcome outcome = Process(workspace, display.command({LAIGE_PROGRAM, "view", "empty.yaml"})).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("OpenGL 3.3"), HasSubstr("laige render")));
}

}  // namespace
}  // namespace laige::test
