#include "frame_cases.hpp"
#include "timing.hpp"

// Slopes and turns.

namespace laige::cli {
namespace {

Subjects turned_reference(Packs& packs, int turn) {
    const SharedGame game = start_reference_game(packs);
    game->camera.turn = turn;
    return frames_of(game);
}

/// 10,000 sprites walk over the hills round the view. Keeping them on the ground is not timed.
Subjects on_hills(Packs& packs, double zoom) {
    const Camera camera{{512, 512}, zoom, full_hd};
    const Crowd crowd(10'000, camera.center, static_cast<float>(32 / zoom));
    return runs_of(start_game(packs, {1024, Extra::hills}, camera, crowd), [](Game& game) {
        game.step();
        game.stand_crowd();
        return microseconds_of([&] { game.build(); });
    });
}

/// Each run has a new world, and times its first frame, or else its first at turn 1.
Subjects first_frame(Packs& packs, bool after_another_turn) {
    return {{own_subject, [&packs, after_another_turn] {
                 const SharedGame game = start_reference_game(packs);
                 if (after_another_turn) game->build();
                 game->camera.turn = after_another_turn ? 1 : 0;
                 return microseconds_of([&] { game->build(); });
             }}};
}

}  // namespace

BenchCases solid_cases(Packs& packs) {
    return {
        {"sloped", reference_case, [&] { return frames_of(start_reference_game(packs, {.extra = Extra::slopes})); }},
        {"hills-zoom-2", reference_case, [&] { return on_hills(packs, 2); }},
        {"hills-zoom-0.75", reference_case, [&] { return on_hills(packs, 0.75); }},
        {"hills-zoom-0.25", reference_case, [&] { return on_hills(packs, 0.25); }},
        {"hills-zoom-0.13", reference_case, [&] { return on_hills(packs, 0.13); }},
        {"hills-zoom-0.1", reference_case, [&] { return on_hills(packs, 0.1); }},
        {"turn-1", reference_case, [&] { return turned_reference(packs, 1); }},
        {"turn-2", reference_case, [&] { return turned_reference(packs, 2); }},
        {"turn-3", reference_case, [&] { return turned_reference(packs, 3); }},
        {"first-frame", "", [&] { return first_frame(packs, false); }, 20},
        {"turn-first-frame", "first-frame", [&] { return first_frame(packs, true); }, 20},
    };
}

}  // namespace laige::cli
