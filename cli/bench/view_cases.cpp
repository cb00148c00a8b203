#include <algorithm>
#include <cmath>

#include "frame_cases.hpp"
#include "timing.hpp"

// Several cameras, moving cameras and far ones. There is no crowd, so the time is that of the tiles.

namespace laige::cli {
namespace {

constexpr WorldPlan large_world{1024};
constexpr WorldPlan huge_world{4096};
constexpr WorldPlan layered_world{1024, Extra::overlays};

/// Fits all of a world across the viewport.
Camera whole_view(const WorldPlan& plan, glm::ivec2 viewport = full_hd) {
    constexpr double tile_width = 64;
    return {glm::dvec2(plan.side / 2.0), 0.96 * viewport.x / (tile_width * plan.side), viewport};
}

/// The cells along x that move the view by 120 pixels.
double pan_step(double zoom) {
    return 120 / (36 * zoom);
}

Subjects two_views(Packs& packs, const Camera& first, const Camera& second) {
    return frames_of(start_game(packs, large_world, first), [second](Game& game) {
        game.build();
        game.build(second);
    });
}

Subjects split_screen(Packs& packs, double zoom, glm::dvec2 second_center) {
    const glm::ivec2 half(full_hd.x / 2, full_hd.y);
    return two_views(packs, {{300, 300}, zoom, half}, {second_center, zoom, half});
}

/// Across the huge world, so that there are new chunks all the way.
Subjects close_pan(Packs& packs) {
    return frames_of(start_game(packs, huge_world, close_camera), [](Game& game) {
        game.camera.center.x = 128 + std::fmod(static_cast<double>(game.world.ticks()) * pan_step(1), 3800);
        game.build();
    });
}

/// Each run is a pan of 60 frames from a new start, and counts as its slowest frame. The median of those leaves
/// out the frames that the system interrupted.
Subjects worst_of_far_pan(Packs& packs, const WorldPlan& plan) {
    return runs_of(start_game(packs, plan, {{}, 0.25, full_hd}), [side = plan.side, pan = 0](Game& game) mutable {
        constexpr int length = 800;
        constexpr int margin = 100;
        const int span = side - 2 * margin;
        game.camera.center = margin + glm::ivec2(pan * 950 % (span - length), pan * 397 % span);
        ++pan;
        game.build();
        double worst = 0;
        for (int frame = 0; frame < 60; ++frame) {
            game.step();
            game.camera.center.x += pan_step(game.camera.zoom);
            worst = std::max(worst, microseconds_of([&] { game.build(); }));
        }
        return worst;
    });
}

/// Times the frame that shows everything, after one that looked closely at some other place each time.
Subjects jump_to_whole_view(Packs& packs) {
    return runs_of(start_game(packs, layered_world, whole_view(layered_world)), [](Game& game) {
        const std::int64_t tick = game.world.ticks();
        game.build({glm::dvec2(100 + tick * 331 % 800, 100 + tick * 173 % 800), 1, full_hd});
        game.step();
        return microseconds_of([&] { game.build(); });
    });
}

/// Each run opens the pack and makes the world anew, which is not timed.
Subjects first_whole_frame(Packs& packs) {
    return {{own_subject, [&packs] {
                 const SharedGame game = start_game(packs, huge_world, whole_view(huge_world));
                 return microseconds_of([&] { game->build(); });
             }}};
}

}  // namespace

BenchCases view_cases(Packs& packs) {
    return {
        {"split-together", "", [&] { return split_screen(packs, 1, {300, 300}); }},
        {"split-apart", "split-together", [&] { return split_screen(packs, 1, {800, 700}); }},
        {"split-far-together", "", [&] { return split_screen(packs, 0.25, {300, 300}); }},
        {"split-far-apart", "split-far-together", [&] { return split_screen(packs, 0.25, {800, 700}); }},
        {"minimap", reference_case,
         [&] { return two_views(packs, {{300, 300}, 1, full_hd}, whole_view(large_world, {256, 256})); }},
        {"pan-4096", "", [&] { return close_pan(packs); }, 2000},
        {"pan-worst", reference_case, [&] { return worst_of_far_pan(packs, huge_world); }, 20},
        {"pan-worst-4-tilemaps", reference_case, [&] { return worst_of_far_pan(packs, layered_world); }, 10},
        {"pan-worst-hills", reference_case, [&] { return worst_of_far_pan(packs, {1024, Extra::hills}); }, 10},
        {"jump", reference_case, [&] { return jump_to_whole_view(packs); }, 20},
        {"whole-4096-first", reference_case, [&] { return first_whole_frame(packs); }, 5},
        {"whole-4096-steady", reference_case,
         [&] { return frames_of(start_game(packs, huge_world, whole_view(huge_world))); }, 20},
    };
}

}  // namespace laige::cli
