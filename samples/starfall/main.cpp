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

#include "alert.hpp"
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
        glfwSetCursorEnterCallback(window_, [](GLFWwindow* w, int entered) {
            if (entered == GLFW_FALSE) of(w).cursor_.reset();
        });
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
        zoom(std::round(density()) - 1);
        laige::main_loop([&](double seconds) {
            for (auto due = clock.advance(seconds); due > 0; --due) game_.tick();
            draw(clock.alpha());
            glfwPollEvents();
            return glfwWindowShouldClose(window_) == GLFW_FALSE;
        });
    }

private:
    static App& of(GLFWwindow* window) { return *static_cast<App*>(glfwGetWindowUserPointer(window)); }

    float density() const {
        float scale = 1;
        glfwGetWindowContentScale(window_, &scale, &scale);
        return scale;
    }

    void draw(double alpha) {
        glm::ivec2 size{};
        glfwGetFramebufferSize(window_, &size.x, &size.y);
        if (size.x == 0 || size.y == 0) {
            glfwWaitEvents();  // Minimised.
            return;
        }
        screen_.hud().set_density(density());
        const auto list = screen_.compose(size, alpha, pointed_at()).build();
        renderer_.draw(list, {.background = screen_.background()}).value();
        glfwSwapBuffers(window_);

        const std::string title = game_.message() + " - " + std::to_string(game_.stars_found()) + " of " +
                                  std::to_string(game_.star_count()) + " stars - Starfall";
        if (title != std::exchange(title_, title)) glfwSetWindowTitle(window_, title.c_str());
    }

    /// GLFW gives the cursor in window units, and a pick wants framebuffer pixels.
    std::optional<glm::dvec2> cursor_pixel() const {
        int units = 0;
        int pixels = 0;
        glfwGetWindowSize(window_, &units, nullptr);
        glfwGetFramebufferSize(window_, &pixels, nullptr);
        if (!cursor_ || units == 0) return {};
        return *cursor_ * (static_cast<double>(pixels) / units) + 0.5;
    }

    std::optional<Target> pointed_at() const {
        const auto pixel = cursor_pixel();
        return pixel ? screen_.target_at(*pixel) : std::nullopt;
    }

    /// A tap comes as the left button.
    void click(int mouse_button, bool shift) {
        const auto pixel = cursor_pixel();
        if (!pixel) return;
        if (const auto button = screen_.hud().button_at(*pixel)) {
            push(*button);
        } else if (mouse_button == GLFW_MOUSE_BUTTON_MIDDLE || shift) {
            use(Button::raise);
        } else if (mouse_button == GLFW_MOUSE_BUTTON_RIGHT) {
            use(Button::dig);
        } else if (mouse_button == GLFW_MOUSE_BUTTON_LEFT) {
            use(screen_.hud().tool());
        }
    }

    void use(Button tool) {
        const std::optional<Target> target = pointed_at();
        if (!target) return;
        if (tool == Button::walk) {
            game_.walk_to(target->spot);
        } else {
            game_.work(tool == Button::dig ? Work::dig : Work::raise, target->spot.cell);
        }
    }

    void push(Button button) {
        if (button <= Button::raise) screen_.hud().choose(button);
        if (button == Button::zoom_out) zoom(-1);
        if (button == Button::zoom_in) zoom(1);
        if (button == Button::save) game_.save(save_path_);
        if (button == Button::load) game_.load(save_path_);
    }

    void press(int key) {
        if (key == GLFW_KEY_F5) push(Button::save);
        if (key == GLFW_KEY_F9) push(Button::load);
        // In a browser, that key is for leaving the full screen.
        if (key == GLFW_KEY_ESCAPE && !laige::in_browser) glfwSetWindowShouldClose(window_, GLFW_TRUE);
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
    const std::string save = argc == 2 ? argv[1] : "starfall.save";
    // On Windows, only a u8string is sure to be read as UTF-8.
    starfall::App(starfall_pack::open().value(), std::u8string(save.begin(), save.end())).run();
} catch (const std::exception& error) {
    starfall::alert(error.what());
    return 1;
}
