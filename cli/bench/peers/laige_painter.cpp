#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "failure.hpp"
#include "laige/renderer.hpp"
#include "lit_scene.hpp"
#include "painters.hpp"
#include "reference_ground.hpp"

namespace laige::cli {
namespace {

/// Entries of `tiles` or `sprites`, named by `stem` and a hex digit from `first`. The first `boxed`
/// fill their cells.
std::string entries_of(const std::vector<Cutout>& cutouts, const std::string& stem, int first = 0, int boxed = 0) {
    std::string text;
    for (const auto& [corner, size, pivot] : cutouts) {
        text += fmt::format("  {}{:x}: {{image: sheet.png, rect: [{}, {}, {}, {}], pivot: [{}, {}]{}}}\n", stem,
                            first++, corner.x, corner.y, size.x, size.y, pivot.x, pivot.y,
                            boxed-- > 0 ? ", boxes: [[[0, 0, 0], [1, 1, 4]]]" : "");
    }
    return text;
}

std::string ground_sections(const SourceFolder& folder, const DrawScene& scene, const ArtSheet& art) {
    if (scene.ground == Ground::none) return "";
    const auto grid = [&](const std::string& name, const auto& entry) {
        return folder.write_grid(name, DrawScene::side, entry);
    };
    const std::string ground =
        fmt::format("tilemaps:\n  - {{cells: {}, heights: {}{}}}\n", grid("cells.csv", ground_kind),
                    grid("heights.csv", [&](int x, int y) { return scene.height(x, y); }),
                    scene.sloped ? ", slopes: " + write_slopes(folder, DrawScene::side) : "");
    if (scene.ground != Ground::level) return "tiles:\n" + write_ground_tiles(folder) + ground;

    const auto upright = [&](int x, int y) {
        const auto kind = scene.upright_kind(x, y);
        return kind ? ground_kinds + *kind : -1;
    };
    return "tiles:\n" + entries_of(art.floors, "") +
           entries_of(art.uprights, "", ground_kinds, scene.boxed_walls ? wall_kinds : 0) + ground +
           fmt::format("  - {{kind: upright, cells: {}}}\n", grid("uprights.csv", upright));
}

std::vector<std::byte> bake_scene(const DrawScene& scene, const ArtSheet& art) {
    const SourceFolder folder;
    folder.write("sheet.png", art.image);
    return bake_source(
        folder.write("scene.yaml",
                     fmt::format("background: '#000000'\nfilter: {}\nsprites:\n{}{}{}",
                                 scene.filter == Filter::linear ? "linear" : "nearest", entries_of(art.sprites, "unit"),
                                 ground_sections(folder, scene, art), light_sections(scene))));
}

GLFWwindow* open_window() {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, depth_bits);
    glfwWindowHint(GLFW_STENCIL_BITS, stencil_bits);
    GLFWwindow* window = glfwCreateWindow(window_size.x, window_size.y, "laige", nullptr, nullptr);
    if (!window) throw Failure("there is no window with OpenGL 3.3");
    glfwMakeContextCurrent(window);
    return window;
}

class LaigePainter final : public Painter {
public:
    LaigePainter(const DrawScene& scene, const ArtSheet& art)
        : scene_(scene),
          bytes_(bake_scene(scene, art)),
          world_(require(World::create(require(Pack::from_memory(bytes_)), {.max_sprites = scene.sprites}))),
          sheets_(find_sheets(world_)),
          renderer_(require(Renderer::create(world_.pack(), glfwGetProcAddress))) {
        cover_with_fog(scene, world_);
    }
    ~LaigePainter() override { activate(); }

    void activate() override { glfwMakeContextCurrent(window_.get()); }

    Painted paint(const Crowd& crowd) override {
        world_.tick();
        Frame& frame = world_.begin_frame(scene_.camera());
        add_moving_lights(scene_, static_cast<int>(world_.ticks()), world_, frame);
        float rotation = scene_.one_rotated ? 0.5F : 0;
        for (const Walker& walker : crowd.walkers()) {
            frame.add({.sprite = sheets_[walker.sheet],
                       .at = walker.at,
                       .rotation = rotation,
                       .tint = scene_.tint_of(walker)});
            rotation = 0;
        }
        const RenderStats stats = require(renderer_.draw(frame.build()));
        glFinish();
        return {stats.instances, stats.draw_calls};
    }

private:
    std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)> window_{open_window(), glfwDestroyWindow};
    DrawScene scene_;
    std::vector<std::byte> bytes_;
    World world_;
    Sheets sheets_;
    Renderer renderer_;
};

}  // namespace

std::unique_ptr<Painter> make_laige_painter(const DrawScene& scene, const ArtSheet& art) {
    return std::make_unique<LaigePainter>(scene, art);
}

}  // namespace laige::cli
