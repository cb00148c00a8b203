#include <stdexcept>

#include <GLFW/glfw3.h>

#include "laige/renderer.hpp"
#include "painters.hpp"

namespace laige::cli {
namespace {

GLFWwindow* open_window() {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    // Like the peers' windows, since nothing here is raised.
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    GLFWwindow* window = glfwCreateWindow(draw_camera.viewport.x, draw_camera.viewport.y, "laige", nullptr, nullptr);
    if (!window) throw std::runtime_error("there is no window with OpenGL 3.3");
    glfwMakeContextCurrent(window);
    return window;
}

class LaigePainter final : public Painter {
public:
    LaigePainter(const Pack& pack, std::size_t sprites)
        : world_(World::create(pack, {.max_sprites = sprites}).value()),
          renderer_(Renderer::create(pack, glfwGetProcAddress).value()) {}
    ~LaigePainter() override { activate(); }

    void activate() override { glfwMakeContextCurrent(window_.get()); }

    void paint(const Crowd& crowd) override {
        Frame& frame = world_.begin_frame(draw_camera);
        for (const Walker& walker : crowd.walkers()) frame.add({.sprite = walker.sprite, .at = walker.at});
        renderer_.draw(frame.build()).value();
        glFinish();
    }

private:
    std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)> window_{open_window(), glfwDestroyWindow};
    World world_;
    Renderer renderer_;
};

}  // namespace

std::unique_ptr<Painter> make_laige_painter(const Pack& pack, std::size_t sprites) {
    return std::make_unique<LaigePainter>(pack, sprites);
}

}  // namespace laige::cli
