#include "viewer/open_viewer.hpp"

namespace laige::test {
namespace {

class FittedCamera : public OpenViewer {
protected:
    Image render(const std::string& camera) const {
        workspace.write("level.yaml", far_scene + camera);
        EXPECT_EQ(run_laige(workspace, {"bake", "level.yaml"}).status, 0);
        EXPECT_EQ(run_laige(workspace, {"render", "pack.bin", "--size=320x200"}).status, 0);
        return must(read_image(workspace / "render.png"));
    }

    /// Four tiles of 1,024 pixels each, far from the origin.
    const std::string far_scene =
        "tiles: {t: {top: art/turf.png}}\ntilemaps: [{origin: [50, 90], cells: [t t, t t]}]\n";
};

TEST_F(FittedCamera, RenderShowsTheSceneUnlessTheCameraIsAimed) {
    EXPECT_NEAR(count_of(render("camera: {smoothing: 0.9}"), green), 4 * 1024, 64);
    EXPECT_EQ(count_of(render("camera: {center: [0, 0]}"), green), 0);
    EXPECT_EQ(count_of(render("objects: [{name: a, at: [0, 0]}]\ncamera: {follow: a}"), green), 0);
}

TEST_F(FittedCamera, SoDoesTheViewer) {
    workspace.write("level.yaml", far_scene + "camera: {smoothing: 0.9, zoom: 16}");
    const Process fitted(workspace, display.command({LAIGE_PROGRAM, "view", "level.yaml", "--size=640x480"}));
    display.xdotool(fmt::format("windowmove {} 0 0 mousemove 630 5 key F1", display.find_window("level - laige")));
    EXPECT_TRUE(eventually([&] { return std::abs(count_of(display.screenshot(), green) - 4 * 4 * 1024) < 256; }))
        << "all of it, at the largest zoom that fitting gives";
}

}  // namespace
}  // namespace laige::test
