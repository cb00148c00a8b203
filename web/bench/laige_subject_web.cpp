// The game that laige_subject.mjs drives. A failure is an exception, which ends the benchmark.
#include <memory>
#include <string>
#include <vector>

#include <emscripten/emscripten.h>
#include <emscripten/html5_webgl.h>

#include "laige/laige.hpp"
#include "laige/sorter.hpp"

namespace {

struct Game {
    laige::World world;
    laige::Renderer renderer;
    std::size_t walkers;
    std::vector<laige::SpriteId> sprites{};
};

std::unique_ptr<Game> game;

void make_context() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = false;
    attributes.antialias = false;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &attributes));
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE void start(const std::byte* bytes, std::size_t size, int kinds, std::size_t walkers) {
    make_context();
    const auto pack = laige::Pack::from_memory({bytes, size}).value();
    game = std::make_unique<Game>(laige::World::create(pack, {.max_sprites = walkers}).value(),
                                  laige::Renderer::create(pack, emscripten_webgl_get_proc_address).value(), walkers);
    for (int kind = 0; kind < kinds; ++kind)
        game->sprites.push_back(game->world.sprite("walker" + std::to_string(kind)).value());
}

EMSCRIPTEN_KEEPALIVE const char* instruction_set() {
    static const std::string name(laige::Sorter(0).instruction_set());
    return name.c_str();
}

EMSCRIPTEN_KEEPALIVE void draw(int width, int height, const float* x, const float* y, const std::uint8_t* kind,
                               const std::uint8_t* phase) {
    game->world.tick();
    laige::Frame& frame = game->world.begin_frame({.viewport = {width, height}});
    const laige::SpriteId* sprites = game->sprites.data();
    for (std::size_t i = 0, count = game->walkers; i < count; ++i)
        frame.add({.sprite = sprites[kind[i]], .at = {x[i], y[i], 0}, .started = -phase[i]});
    game->renderer.draw(frame.build()).value();
}
}
