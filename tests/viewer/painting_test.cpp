#include <set>

#include "laige/edits_file.hpp"
#include "viewer/open_viewer.hpp"

namespace laige::test {
namespace {

class Painting : public OpenViewer {
protected:
    using Cells = std::set<std::pair<int, int>>;

    Cells saved_cells() {
        display.xdotool("key ctrl+s key ctrl+q");
        EXPECT_EQ(viewer->wait().status, 0);
        Diagnostics diagnostics;
        Cells cells;
        for (const Edit& edit : read_edits(workspace / "edits.yaml", diagnostics))
            cells.emplace(edit.cell.x, edit.cell.y);
        return cells;
    }

    /// The cells of flat ground under the line between two pixels, found by walking it in tiny steps.
    static Cells cells_under(glm::dvec2 from, glm::dvec2 to) {
        constexpr int steps = 100'000;
        Cells cells;
        for (int step = 0; step <= steps; ++step) {
            const glm::dvec2 pixel = from + (to - from) * (1.0 * step / steps) + 0.5 - glm::dvec2(320, 240);
            cells.emplace(static_cast<int>(std::floor(1 + pixel.y / 32 + pixel.x / 64)),
                          static_cast<int>(std::floor(1 + pixel.y / 32 - pixel.x / 64)));
        }
        return cells;
    }
};

TEST_F(Painting, AQuickDragPaintsEveryCellAlongItsWayAsOneStroke) {
    workspace.write("level.yaml", "tiles: {turf: {top: art/turf.png}}\ntilemaps: [{name: empty}]");
    open();
    ASSERT_TRUE(shows("background: '#282828'")) << "the panel, which would take the press, has gone";
    display.xdotool("key 2 mousemove 20 450 mousedown 1 mousemove 600 440 mouseup 1 key ctrl+z");
    display.xdotool("mousemove 20 30 mousedown 1 mousemove 610 410 mousemove 500 60 mouseup 1");
    Cells want = cells_under({20, 30}, {610, 410});
    want.merge(cells_under({610, 410}, {500, 60}));
    EXPECT_EQ(saved_cells(), want);
}

TEST_F(Painting, AQuickDragRaisesEachCellOnce) {
    open();
    display.xdotool("key 3 mousemove 320 224 mousedown 1 mousemove 384 256 mouseup 1");
    EXPECT_TRUE(shows(replaced(flat_scene, "[0 0 0,", "[1 1 1,")));
}

TEST_F(Painting, TheHillToolSlopesTheLandRoundACellOrACornerAndIsUndoneAndSaved) {
    const auto with_corners = [](const std::string& corners) {
        return replaced(flat_scene, "heights: [0 0 0, 0 0 0]", "corner_heights: " + corners);
    };
    open();
    click("6", 1, 0);
    EXPECT_TRUE(shows(with_corners("[0 1 1 0, 0 1 1 0, 0 0 0 0]")));
    display.xdotool("key ctrl+z");
    EXPECT_TRUE(shows(flat_scene));
    display.xdotool("mousemove 320 241 click 1");
    const std::string peak = with_corners("[0 0 0 0, 0 1 0 0, 0 0 0 0]");
    EXPECT_TRUE(shows(peak));
    EXPECT_EQ(saved_cells(), (Cells{{0, 0}, {1, 0}, {0, 1}, {1, 1}}));
    open();
    EXPECT_TRUE(shows(peak));
}

TEST_F(Painting, KeysTurnAndCutTheViewAndToolsFollow) {
    const std::string roofed =
        replaced(flat_scene, "objects:", "  - {name: roof, cells: slab, heights: 3, base: 2}\nobjects:");
    workspace.write("level.yaml", roofed);
    open();
    display.xdotool("key e key Page_Down");
    turn = 1;
    cut = CameraCut{2};
    EXPECT_TRUE(shows(roofed));
    // The middle of cell (2, 0), which is (1.5, -0.5) from the camera, turns to (0.5, 1.5).
    display.xdotool("key 5 mousemove 288 272 click 1 key q key q key Page_Up");
    turn = 3;
    cut.reset();
    EXPECT_TRUE(shows(replaced(roofed, "turf turf turf,", "turf turf .,")));
}

TEST_F(Painting, AKeyOutlinesBoxesWhereTheyAreInTheWorld) {
    workspace.write("level.yaml", R"(tiles: {post: {top: art/slab.png, boxes: [[[0, 0, 0], [0.5, 0.25, 4]]]}}
tilemaps: [{kind: upright, cells: post}])");
    open();
    display.xdotool("key b key e mousemove 1399 899");
    // The edge over (0.5, 0), which turns to (1, -0.5) from the camera.
    const auto is_outlined = [&] {
        const Image shot = display.screenshot();
        return shot.size.x == 640 && std::max(shot[{367, 216}].b, shot[{368, 216}].b) > 200 && shot[{368, 216}].g < 150;
    };
    EXPECT_TRUE(eventually(is_outlined));
}

TEST_F(Painting, AJoiningTileFitsItsNeighboursInATilemapThatWasEmpty) {
    const auto shade = [](int frame) { return Colour{static_cast<std::uint8_t>(15 * frame), 200, 90, 255}; };
    Image sheet({16 * 4, 4}, {});
    for (int i = 0; i < std::ssize(sheet.pixels); ++i) sheet.pixels[i] = shade(i % sheet.size.x / 4);
    workspace.write("art/roads.png", sheet);
    workspace.write("level.yaml",
                    "tiles: {road: {top: art/roads.png, grid: [4, 4], join: edges}}\ntilemaps: [{name: roads}]");
    // The same cells as plain tiles, named by the sum of 1 for a neighbour at -y, 2 at +x, 4 at +y and 8 at -x.
    std::string plain = "background: '#282828'\ntiles:\n";
    for (int frame = 0; frame < 16; ++frame) {
        workspace.write(fmt::format("art/{}.png", frame), Image({4, 4}, shade(frame)));
        plain += fmt::format("  f{0}: {{top: art/{0}.png}}\n", frame);
    }
    open();
    display.xdotool("key 2 mousemove 320 224 mousedown 1 mousemove 384 256 mouseup 1");
    EXPECT_TRUE(shows(plain + "tilemaps: [{cells: f2 f10 f8}]"));
    click("2", 1, 1);
    EXPECT_TRUE(shows(plain + "tilemaps: [{cells: [f2 f14 f8, . f1 .]}]"));
    display.xdotool("key ctrl+z");
    EXPECT_TRUE(shows(plain + "tilemaps: [{cells: f2 f10 f8}]"));
}

}  // namespace
}  // namespace laige::test
