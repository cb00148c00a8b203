#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <laige/laige.h>
#include <stdio.h>
#include <stdlib.h>

static void check(laige_status status) {
    if (status == LAIGE_OK) return;
    fprintf(stderr, "%s\n", laige_error_message());
    exit(1);
}

static float axis(GLFWwindow* window, int less, int more) {
    return (float)(glfwGetKey(window, more) - glfwGetKey(window, less));
}

// Takes a step, unless a cliff or the edge is in the way. The keys go by the screen.
static int walk(laige_world* world, laige_tilemap_id ground, laige_sprite* hero, float right, float down) {
    const laige_vec2 step = {(down + right) / 32, (down - right) / 32};
    const laige_vec2 next = {hero->at.x + step.x, hero->at.y + step.y};
    float height = 0;
    laige_bool found = 0;
    check(laige_world_height_at(world, ground, next, &height, &found));
    hero->motion = (laige_vec3){0, 0, 0};
    if ((right == 0 && down == 0) || !found || height > hero->at.z + 1) return 0;
    hero->motion = (laige_vec3){step.x, step.y, height - hero->at.z};
    hero->at = (laige_vec3){next.x, next.y, height};
    hero->direction = step;
    return 1;
}

static void play(GLFWwindow* window, laige_pack* pack, laige_world* world, laige_renderer* renderer) {
    laige_tilemap_id ground;
    laige_clip_id walking;
    laige_clip_id standing;
    laige_sprite hero = laige_sprite_default();
    hero.at = (laige_vec3){3.5F, 3.5F, 0};
    check(laige_world_find_tilemap(world, "ground", &ground));
    check(laige_world_find_sprite(world, "hero", &hero.sprite));
    check(laige_pack_find_clip(pack, hero.sprite, "walk", &walking));
    check(laige_pack_find_clip(pack, hero.sprite, "stand", &standing));

    laige_scene scene;
    laige_clock* clock = NULL;
    laige_rig* rig = NULL;
    check(laige_world_scene(world, &scene));
    check(laige_clock_create(scene.tick_rate, &clock));
    check(laige_world_rig(world, &rig));

    for (double last = glfwGetTime(); !glfwWindowShouldClose(window); glfwPollEvents()) {
        const double now = glfwGetTime();
        uint32_t due = 0;
        check(laige_clock_advance(clock, now - last, &due));
        for (last = now; due > 0; --due) {
            const float right = axis(window, GLFW_KEY_LEFT, GLFW_KEY_RIGHT);
            const float down = axis(window, GLFW_KEY_UP, GLFW_KEY_DOWN);
            check(laige_world_tick(world, 1));
            hero.clip = walk(world, ground, &hero, right, down) ? walking : standing;
            check(laige_rig_follow(rig, hero.at));
        }
        laige_ivec2 size;  // in pixels, of which a dense display has more
        glfwGetFramebufferSize(window, &size.x, &size.y);
        const int zoom = size.y < 200 ? 1 : size.y / 200;
        double alpha = 0;
        laige_camera camera;
        check(laige_clock_alpha(clock, &alpha));
        check(laige_rig_set_zoom(rig, zoom));
        check(laige_rig_view(rig, size, alpha, &camera));
        check(laige_frame_begin(world, &camera, alpha));
        check(laige_frame_add_sprites(world, &hero, 1));
        check(laige_frame_build(world, NULL));
        if (size.x > 0 && size.y > 0) check(laige_renderer_draw(renderer, world, NULL, NULL));
        glfwSwapBuffers(window);
    }
    check(laige_clock_destroy(clock));
}

static void print_error(int code, const char* message) {
    fprintf(stderr, "GLFW error %d: %s\n", code, message);
}

int main(void) {
    glfwSetErrorCallback(print_error);
    if (!glfwInit()) return 1;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 24);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(640, 400, "Arrow keys walk", NULL, NULL);
    if (!window) return 1;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);

    laige_pack* pack = NULL;
    laige_world* world = NULL;
    laige_renderer* renderer = NULL;
    check(laige_pack_open_beside_program("minimal_c.bin", &pack));
    check(laige_world_create(pack, NULL, &world));
    check(laige_renderer_create(pack, glfwGetProcAddress, &renderer));
    play(window, pack, world, renderer);
    check(laige_renderer_destroy(renderer));  // while its context is there
    check(laige_world_destroy(world));
    check(laige_pack_destroy(pack));
    glfwTerminate();
    return 0;
}
