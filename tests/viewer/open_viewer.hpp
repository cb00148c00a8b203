#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/pictures.hpp"
#include "support/small_scene.hpp"
#include "support/virtual_display.hpp"

// The real window under Xvfb. What it should show is rendered afresh from a scene in which the edits are typed out.
namespace laige::test {

inline constexpr Colour error_band{96, 16, 24, 255};
inline constexpr Colour stray_band{84, 60, 12, 255};

inline const std::string flat_scene = R"(background: "#203040"
tiles:
  turf: {top: art/turf.png}
  slab: {top: art/slab.png}
sprites:
  pawn: {image: art/pawn.png}
tilemaps:
  - name: ground
    cells: [turf turf turf, turf turf slab]
    heights: [0 0 0, 0 0 0]
objects:
  - {sprite: pawn, at: [0, 3], layer: 1, path: {points: [[4, 3]]}}
)";

class OpenViewer : public testing::Test {
protected:
    OpenViewer() { workspace.write("level.yaml", flat_scene); }

    void open(const std::string& input = "level.yaml", const std::string& flag = "--edits=edits.yaml") {
        viewer = std::make_unique<Process>(
            workspace, display.command({"sh", "-c", R"(exec "$0" view "$@" 2>log)", LAIGE_PROGRAM, input,
                                        "--size=640x480", "--center=1,1", "--zoom=1", "--tick=50", flag}));
        display.xdotool(fmt::format("windowmove {} 0 0 mousemove 630 5 key F1", display.find_window("level - laige")));
    }

    void click(const std::string& keys, int x, int y, int height = 0) const {
        display.xdotool(
            fmt::format("key {} mousemove {} {} click 1", keys, 320 + (x - y) * 32, 240 + (x + y - 1 - height) * 16));
    }

    /// With a `band` of that colour along the foot, and the scene above it.
    testing::AssertionResult shows(const std::string& scene, std::optional<Colour> band = {}) {
        World world = must(World::create(workspace.bake(scene)));
        world.tick(tick);
        Image want = draw(world, {.center = center, .viewport = {640, 480}, .turn = turn, .cut = cut});
        constexpr int above_band = 320;
        const auto crop = [&](Image& image) {
            if (!band || image.size.y < above_band) return;
            image.size.y = above_band;
            image.pixels.resize(static_cast<std::size_t>(image.size.x) * above_band);
        };
        crop(want);
        display.xdotool("mousemove 1399 899");
        Image got;
        const bool seen = eventually([&] {
            got = display.screenshot();
            const bool banded = !band || count_of(got, *band) > 10'000;
            crop(got);
            return banded && got == want;
        });
        display.xdotool("mousemove 630 5");
        if (const auto equal = same(got, want, workspace); !equal || seen) return equal;
        return testing::AssertionFailure() << "there is no band";
    }

    bool logs(const std::string& text) const {
        return eventually([&] { return workspace.read("log").find(text) != std::string::npos; });
    }

    SmallWorkspace workspace;
    VirtualDisplay display{workspace};
    std::unique_ptr<Process> viewer;
    glm::dvec2 center{1, 1};
    int turn = 0;
    std::optional<CameraCut> cut;
    std::uint32_t tick = 50;
};

}  // namespace laige::test
