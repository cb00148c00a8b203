// The window, the input and the loop. The game itself is in rules/.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>

#include <GLFW/glfw3.h>
#include <laige/laige.hpp>

#include "screen.hpp"
#include "starfall_pack.hpp"

namespace starfall {
namespace {

GLFWwindow* open_window() {
    glfwSetErrorCallback([](int /*code*/, const char* message) { std::fprintf(stderr, "starfall: %s\n", message); });
    if (glfwInit() == GLFW_FALSE) throw std::runtime_error("there is no display");
    std::atexit(glfwTerminate);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 24);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(1280, 800, "Starfall", nullptr, nullptr);
    if (!window) throw std::runtime_error("there is no window with OpenGL 3.3");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return window;
}

class App {
public:
    App(const laige::Pack& pack, std::filesystem::path save_path)
        : game_(pack),
          renderer_(laige::Renderer::create(pack, glfwGetProcAddress).value()),
          save_path_(std::move(save_path)) {
        glfwSetWindowUserPointer(window_, this);
        glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) { of(w).cursor_ = {x, y}; });
        glfwSetScrollCallback(window_, [](GLFWwindow* w, double /*x*/, double y) { of(w).zoom(y); });
        glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int modifiers) {
            if (action == GLFW_PRESS) of(w).click(button, (modifiers & GLFW_MOD_SHIFT) != 0);
        });
        glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int /*scancode*/, int action, int /*modifiers*/) {
            if (action == GLFW_PRESS) of(w).press(key);
        });
    }

    void run() {
        laige::TickClock clock(game_.world().scene().tick_rate);
        for (double before = glfwGetTime(); glfwWindowShouldClose(window_) == GLFW_FALSE;) {
            const double now = glfwGetTime();
            for (auto due = clock.advance(now - std::exchange(before, now)); due > 0; --due) game_.tick();
            draw(clock.alpha());
            glfwPollEvents();
        }
    }

private:
    static App& of(GLFWwindow* window) { return *static_cast<App*>(glfwGetWindowUserPointer(window)); }

    void draw(double alpha) {
        glm::ivec2 size{};
        glfwGetFramebufferSize(window_, &size.x, &size.y);
        if (size.x == 0 || size.y == 0) {
            glfwWaitEvents();  // Minimised.
            return;
        }
        renderer_.draw(screen_.compose(size, alpha, pointed_at()).build()).value();
        glfwSwapBuffers(window_);

        const std::string title = game_.message() + " - " + std::to_string(game_.stars_found()) + " of " +
                                  std::to_string(game_.star_count()) + " stars - Starfall";
        if (title != std::exchange(title_, title)) glfwSetWindowTitle(window_, title.c_str());
    }

    /// GLFW gives the cursor in window units, and a pick wants framebuffer pixels.
    std::optional<Target> pointed_at() const {
        int units = 0;
        int pixels = 0;
        glfwGetWindowSize(window_, &units, nullptr);
        glfwGetFramebufferSize(window_, &pixels, nullptr);
        if (!cursor_ || units == 0) return {};
        return screen_.target_at(*cursor_ * (static_cast<double>(pixels) / units) + 0.5);
    }

    void click(int button, bool shift) {
        const std::optional<Target> target = pointed_at();
        if (!target) return;
        if (button == GLFW_MOUSE_BUTTON_MIDDLE || shift) {
            game_.work(Work::raise, target->spot.cell);
        } else if (button == GLFW_MOUSE_BUTTON_RIGHT) {
            game_.work(Work::dig, target->spot.cell);
        } else if (button == GLFW_MOUSE_BUTTON_LEFT) {
            game_.walk_to(target->spot);
        }
    }

    void press(int key) {
        if (key == GLFW_KEY_F5) game_.save(save_path_);
        if (key == GLFW_KEY_F9) game_.load(save_path_);
        if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window_, GLFW_TRUE);
    }

    /// By whole steps, which keep the pixel art sharp. A touchpad scrolls by fractions of one.
    void zoom(double notches) {
        laige::CameraRig& camera = game_.world().camera();
        double whole = 0;
        wheel_ = std::modf(wheel_ + notches, &whole);
        camera.set_zoom(camera.settings().zoom + whole);
    }

    Game game_;
    Screen screen_{game_};
    GLFWwindow* window_ = open_window();
    laige::Renderer renderer_;
    std::filesystem::path save_path_;
    std::optional<glm::dvec2> cursor_;
    double wheel_ = 0;
    std::string title_;
};

}  // namespace
}  // namespace starfall

int main(int argc, char** argv) try {
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        std::fputs("usage: starfall [SAVE_FILE]\n", stderr);
        return 2;
    }
    starfall::App(starfall_pack::open().value(), argc == 2 ? argv[1] : "starfall.save").run();
} catch (const std::exception& error) {
    std::fprintf(stderr, "starfall: %s\n", error.what());
    return 1;
}
