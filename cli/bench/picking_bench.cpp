#include <array>
#include <random>

#include "benchmarks.hpp"
#include "game.hpp"
#include "timing.hpp"

namespace laige::cli {
namespace {

/// The mean over points spread across the world, since one pick is too short to time.
double time_each(const View& view, std::mt19937& random, const auto& pick) {
    std::array<glm::dvec2, 100> points{};
    for (glm::dvec2& point : points)
        point = view.world_to_screen(glm::dvec3{random() % 25600, random() % 25600, 0} / 100.0);
    const double time = microseconds_of([&] {
        for (const glm::dvec2 point : points) {
            const auto answer = pick(point);
            keep(&answer);
        }
    });
    return time / points.size();
}

Subjects grid_picks(Packs& packs) {
    const View view(start_game(packs, {}, reference_camera)->world.projection(), reference_camera);
    return {{own_subject, [view, random = std::mt19937(1)]() mutable {
                 return time_each(view, random, [&](glm::dvec2 point) { return view.grid_pick(point); });
             }}};
}

/// Each run picks in a new reference frame, so that work which is put off until the first pick counts too.
/// The `odd` sprite joins the crowd, with the art of its first sheet.
Subjects visible_picks(Packs& packs, DepthRule depth, std::optional<Sprite> odd = {}) {
    const SharedGame game = start_reference_game(packs, {.depth = depth});
    if (odd) odd->sprite = game->sheets.front();
    return runs_of(game, [odd, random = std::mt19937(1)](Game& running) mutable {
        running.step();
        running.declare_crowd(running.camera);
        if (odd) running.frame->add(*odd);
        running.finish_frame();
        return time_each({running.world.projection(), running.camera}, random,
                         [&](glm::dvec2 point) { return running.frame->pick(point); });
    });
}

/// Each run selects in a new reference frame: the sprites in this share of the viewport's width and height.
Subjects area_picks(Packs& packs, double share) {
    return runs_of(start_reference_game(packs), [share](Game& running) {
        running.step();
        running.build();
        const glm::dvec2 middle = glm::dvec2(running.camera.viewport) / 2.0;
        return microseconds_of([&] {
            const auto hits = running.frame->pick_all(middle * (1 - share), middle * (1 + share), {.tiles = false});
            keep(hits.data());
        });
    });
}

}  // namespace

BenchReport bench_picking(const CaseChoice& choice) {
    // It stands at the back, since picks that hit it would end early.
    const Sprite huge{.at = {32, 32, 0}, .scale = {100, 100}};
    const Sprite keyed{.at = {100, 100, 0}, .key = depth_key(250.0F, 250.0F, 0, 0)};
    Packs packs;
    const BenchCases cases{
        {"frame", "", [&] { return frames_of(start_reference_game(packs)); }},
        {"grid", "", [&] { return grid_picks(packs); }},
        {"visible", "frame", [&] { return visible_picks(packs, DepthRule::solid); }},
        {"visible-huge-sprite", "visible", [&] { return visible_picks(packs, DepthRule::solid, huge); }},
        {"visible-key-override", "visible", [&] { return visible_picks(packs, DepthRule::solid, keyed); }},
        {"visible-screen-row", "visible", [&] { return visible_picks(packs, DepthRule::screen_row); }},
        {"rectangle", "frame", [&] { return area_picks(packs, 0.25); }},
        {"rectangle-whole-view", "frame", [&] { return area_picks(packs, 1); }},
    };
    return run_cases("picking", cases, choice);
}

}  // namespace laige::cli
