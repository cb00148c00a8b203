#include <cstdio>

#include <GLFW/glfw3.h>
#include <laige/laige.hpp>

#include "minimal_pack.hpp"  // made by laige_add_pack

static void play(GLFWwindow* window) {
    const auto pack = minimal_pack::open().value();
    auto world = laige::World::create(pack).value();
    auto renderer = laige::Renderer::create(pack, glfwGetProcAddress).value();
    const auto ground = world.tilemap("ground").value();
    laige::Sprite hero{.sprite = world.sprite("hero").value(), .at = {3.5, 3.5, 0}};
    const auto axis = [&](int less, int more) { return glfwGetKey(window, more) - glfwGetKey(window, less); };
    laige::TickClock clock(world.scene().tick_rate);

    laige::main_loop([&](double seconds) {
        for (auto due = clock.advance(seconds); due > 0; --due) {
            world.tick();
            const glm::vec2 keys(axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_UP, GLFW_KEY_DOWN));
            const glm::vec2 next = glm::vec2(hero.at) + glm::vec2(keys.y + keys.x, keys.y - keys.x) / 32.F;
            const auto height = world.height_at(ground, next).value();  // none beyond the edge
            hero.motion = height && *height <= hero.at.z + 1 ? glm::vec3(next, *height) - hero.at : glm::vec3(0);
            hero.at += hero.motion;
            hero.clip = pack.clip(hero.sprite, hero.motion == glm::vec3(0) ? "stand" : "walk").value();
            if (hero.motion != glm::vec3(0)) hero.direction = hero.motion;
            world.camera().follow(hero.at);
        }
        glm::ivec2 size;  // in pixels, of which a dense display has more
        glfwGetFramebufferSize(window, &size.x, &size.y);
        world.camera().set_zoom(std::max(1, size.y / 200));
        auto& frame = world.begin_frame(world.camera().view(size, clock.alpha()), clock.alpha());
        frame.add(hero);
        if (size.x > 0 && size.y > 0) renderer.draw(frame.build()).value();
        glfwSwapBuffers(window);
        glfwPollEvents();
        return glfwWindowShouldClose(window) == GLFW_FALSE;
    });
}

int main() try {
    glfwSetErrorCallback([](int, const char* message) { std::fprintf(stderr, "%s\n", message); });
    if (glfwInit() == GLFW_FALSE) return 1;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 24);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(640, 400, "Arrow keys walk", nullptr, nullptr);
    if (!window) return 1;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    play(window);  // its renderer is gone before the context is
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
