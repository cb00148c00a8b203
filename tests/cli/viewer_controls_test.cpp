#include <fmt/format.h>

#include "support/stage.hpp"
#include "support/virtual_display.hpp"

// Time, layers and overlays in the real window.
namespace laige::test {
namespace {

class ViewerControls : public Stage {
protected:
    void open(const std::string& more, const std::string& flag) {
        workspace.write("level.yaml", R"(
background: "#000000"
tiles: {t: {top: art/turf.png}}
sprites: {pawn: {image: art/pawn.png, pivot: [0, 0]}, slab: {image: art/slab.png}}
tilemaps: [{cells: [t t, t t], layer: -1}]
objects:
  - {name: pawn, sprite: pawn, at: [0, 0], path: {points: [[2, 0]], speed: 0.125, mode: ping_pong}}
  - {sprite: slab, at: [0, 2]}
)" + more);
        viewer = std::make_unique<Process>(
            workspace,
            display.command({LAIGE_PROGRAM, "view", "level.yaml", "--size=400x300", "--zoom=1", "--tick=4", flag}));
        display.xdotool(fmt::format("windowmove {} 0 0 mousemove 395 5 key F1", display.find_window("level - laige")));
    }

    bool pawn_comes_to(glm::ivec2 pixel) const {
        return eventually([&] { return corner_of(display.screenshot(), red) == pixel; });
    }

    VirtualDisplay display{workspace};
    std::unique_ptr<Process> viewer;
};

TEST_F(ViewerControls, StepsPlaysAndSwitchesLayers) {
    open("", "--center=0,0");
    EXPECT_TRUE(pawn_comes_to({216, 158}));
    display.xdotool("key period key period");
    EXPECT_TRUE(pawn_comes_to({224, 162}));
    display.xdotool("key shift+1");
    EXPECT_TRUE(eventually([&] { return count_of(display.screenshot(), green) == 0; }));
    EXPECT_TRUE(pawn_comes_to({224, 162}));
    display.xdotool("key space");
    EXPECT_TRUE(eventually([&] { return corner_of(display.screenshot(), red).x != 224; }));
}

TEST_F(ViewerControls, PunctuationFollowsTheKeyboardsLabels) {
    // Its + and - are where a US keyboard has ] and /.
    display.xdotool("key shift");
    ASSERT_EQ(Process(workspace, display.command({"setxkbmap", "de"})).wait().status, 0);
    open("", "--center=0,0");
    display.xdotool("key plus key plus");
    EXPECT_TRUE(pawn_comes_to({232, 166}));
    display.xdotool("key minus key minus");
    EXPECT_TRUE(pawn_comes_to({216, 158}));
}

TEST_F(ViewerControls, TheScenesCameraFollowsUntilTheUserPans) {
    open("camera: {follow: pawn}", "--scene=level");
    display.xdotool("key period");
    EXPECT_TRUE(eventually(
        [&] { return corner_of(display.screenshot(), grey) == glm::ivec2(200 - 64 - 2 - 20, 150 + 32 - 4 - 10); }));
    EXPECT_TRUE(pawn_comes_to({200, 150}));
    display.xdotool("mousedown 1 mousemove 385 15 mouseup 1 key period");
    EXPECT_TRUE(pawn_comes_to({194, 162}));
}

TEST_F(ViewerControls, TheGridShowsUnderScreenRow) {
    open("depth: screen_row", "--center=0,0");
    constexpr glm::ivec2 on_an_inner_edge(184, 174);
    ASSERT_TRUE(eventually([&] { return display.screenshot()[on_an_inner_edge] == green; }));
    display.xdotool("key g");
    EXPECT_TRUE(eventually([&] { return display.screenshot()[on_an_inner_edge] != green; }));
}

TEST_F(ViewerControls, OverlaysMarkCellsChunksPivotsAndOrder) {
    open("", "--center=0,0");
    // The first frames have neither the panels nor the mark on the cell under the pointer.
    ASSERT_TRUE(eventually([&] {
        const Image shot = display.screenshot();
        return shot[{10, 10}] == black && shot[{390, 6}] != black;
    }));
    const Image plain = display.screenshot();
    // A point on an inner edge of the cells, on a chunk's edge, on the slab's pivot, and on its number.
    for (const auto& [key, pixel] :
         {std::pair("g", glm::ivec2(184, 174)), {"c", {100, 200}}, {"p", {136, 183}}, {"o", {140, 183}}}) {
        display.xdotool(fmt::format("key {}", key));
        EXPECT_TRUE(eventually([&, at = pixel] { return display.screenshot()[at] != plain[at]; })) << key;
        display.xdotool(fmt::format("key {}", key));
        EXPECT_TRUE(eventually([&] { return display.screenshot() == plain; })) << key;
    }
}

}  // namespace
}  // namespace laige::test
