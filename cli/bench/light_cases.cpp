#include <numeric>

#include "failure.hpp"
#include "frame_cases.hpp"
#include "timing.hpp"

// What light costs the processor before the renderer has it.

namespace laige::cli {
namespace {

/// A close view with a sun and 64 declared lamps, or with neither.
Subjects close_view(Packs& packs, bool lit) {
    const SharedGame game = start_game(packs, {}, close_camera, Crowd(2000, close_camera.center, 29));
    if (!lit) return frames_of(game);
    game->world.lighting().set_ambient({40, 48, 64});
    require(game->world.lighting().set_sun({{-1, 0.8, 2}, {80, 72, 56}}));
    return frames_of(game, [](Game& played) {
        played.declare_crowd(played.camera);
        for (int lamp = 0; lamp < 64; ++lamp) {
            const glm::vec2 at = glm::vec2(close_camera.center) + glm::vec2(glm::ivec2(lamp % 8, lamp / 8) * 5 - 17);
            played.frame->add_lamp({.at = {at, require(played.world.ground_surface(at)) + 2}, .radius = 6});
        }
        played.finish_frame();
    });
}

Subjects all_fog(Packs& packs) {
    const CellRect world{{}, {512, 512}};
    std::vector<std::uint8_t> levels(world.area());
    std::iota(levels.begin(), levels.end(), 0);
    return frames_of(start_game(packs, {.side = world.size.x}, close_camera),
                     [world, levels](Game& game) { require(game.world.lighting().write_fog(world, levels)); });
}

Subjects sight(Packs& packs, float radius) {
    return frames_of(start_game(packs, {}, close_camera), [radius](Game& game) {
        const glm::vec2 at = close_camera.center + 0.5;
        require(game.world.visible_cells({at, require(game.world.ground_surface(at)) + 2}, radius));
    });
}

}  // namespace

BenchCases light_cases(Packs& packs) {
    return {
        {"close", reference_case, [&] { return close_view(packs, false); }},
        {"close-lit", reference_case, [&] { return close_view(packs, true); }},
        {"fog-512", reference_case, [&] { return all_fog(packs); }},
        {"sight-10", reference_case, [&] { return sight(packs, 10); }},
        {"sight-100", reference_case, [&] { return sight(packs, 100); }, 10},
    };
}

}  // namespace laige::cli
