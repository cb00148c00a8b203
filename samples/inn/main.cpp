// The window and the input. The game is in visit.hpp.
#include <cstdio>
#include <exception>
#include <utility>

#include <GLFW/glfw3.h>

#include "inn_pack.hpp"
#include "visit.hpp"

namespace {

/// By the arrow keys, or towards the pointer while it is held down.
glm::dvec2 way_to_walk(GLFWwindow* window) {
    const auto axis = [&](int less, int more) { return glfwGetKey(window, more) - glfwGetKey(window, less); };
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) != GLFW_PRESS)
        return {2 * axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_UP, GLFW_KEY_DOWN)};
    glm::dvec2 pointer{};
    glm::ivec2 size{};
    glfwGetCursorPos(window, &pointer.x, &pointer.y);
    glfwGetWindowSize(window, &size.x, &size.y);
    return pointer - glm::dvec2(size) / 2.0;
}

void press(inn::Visit& visit, int key) {
    if (key == GLFW_KEY_Q || key == GLFW_KEY_E) visit.turn(key == GLFW_KEY_E ? 1 : -1);
    if (key == GLFW_KEY_SPACE) visit.wait();
}

void play(GLFWwindow* window) {
    const auto pack = inn_pack::open().value();
    inn::Visit visit(pack);
    auto renderer = laige::Renderer::create(pack, glfwGetProcAddress).value();
    glfwSetWindowUserPointer(window, &visit);
    glfwSetKeyCallback(window, [](GLFWwindow* own, int key, int /*scancode*/, int action, int /*modifiers*/) {
        if (action == GLFW_PRESS) press(*static_cast<inn::Visit*>(glfwGetWindowUserPointer(own)), key);
    });
    laige::TickClock clock(visit.world().scene().tick_rate);
    laige::main_loop([&](double seconds) {
        for (auto due = clock.advance(seconds); due > 0; --due) visit.tick(way_to_walk(window));
        glm::ivec2 size{};
        glfwGetFramebufferSize(window, &size.x, &size.y);
        const int whole_zoom = std::min(size.x, size.y) / 360;
        visit.world().camera().set_zoom(whole_zoom);
        if (size.x > 0 && size.y > 0)
            renderer.draw(visit.compose(size, clock.alpha()).build(), {.background = visit.sky().background}).value();
        glfwSwapBuffers(window);
        glfwPollEvents();
        return glfwWindowShouldClose(window) == GLFW_FALSE;
    });
}

}  // namespace

int main() try {
    glfwSetErrorCallback([](int /*code*/, const char* message) { std::fprintf(stderr, "inn: %s\n", message); });
    if (glfwInit() == GLFW_FALSE) return 1;
    for (const auto& [hint, value] : {std::pair(GLFW_CONTEXT_VERSION_MAJOR, 3),
                                      {GLFW_CONTEXT_VERSION_MINOR, 3},
                                      {GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE},
                                      {GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE},
                                      {GLFW_DEPTH_BITS, 24},
                                      {GLFW_SCALE_TO_MONITOR, GLFW_TRUE}})
        glfwWindowHint(hint, value);
    GLFWwindow* window =
        glfwCreateWindow(1200, 760, "The inn: arrows walk, Q and E turn, Space waits", nullptr, nullptr);
    if (!window) return 1;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    play(window);
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "inn: %s\n", error.what());
    return 1;
}
