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
        {"turn-1", reference_case, [&] { return turned_reference(packs, 1); }},
        {"turn-2", reference_case, [&] { return turned_reference(packs, 2); }},
        {"turn-3", reference_case, [&] { return turned_reference(packs, 3); }},
        {"first-frame", "", [&] { return first_frame(packs, false); }, 20},
        {"turn-first-frame", "first-frame", [&] { return first_frame(packs, true); }, 20},
    };
}

}  // namespace laige::cli
