#include <cstring>

#include "failure.hpp"
#include "frame_baseline.hpp"
#include "frame_cases.hpp"
#include "timing.hpp"

// The reference frame beside its baselines, and how a frame grows with its sprites and its world.

namespace laige::cli {
namespace {

Subject baseline_of(const SharedGame& game, const std::string& name, FrameBaseline::Sort sort) {
    const auto baseline = std::make_shared<FrameBaseline>(game->world, sort);
    return {name, [game, baseline] {
                game->step();
                std::size_t vertices = 0;
                const double time = microseconds_of([&] {
                    vertices = baseline
                                   ->build(game->crowd, game->world.particles(), game->camera, game->world.ticks(),
                                           between_ticks)
                                   .size();
                });
                if (std::min(vertices / 4, game->list.instances.size()) < reference_sprites)
                    throw Failure("a subject left sprites out of the reference frame");
                return time;
            }};
}

/// Copies the instances of the game's last frame.
Subject copier_of(const SharedGame& game) {
    return {"memcpy", [game, copy = std::vector<std::byte>()]() mutable {
                const auto bytes = std::as_bytes(game->list.instances);
                copy.resize(std::max(copy.size(), bytes.size()));
                return microseconds_of([&] { keep(std::memcpy(copy.data(), bytes.data(), bytes.size())); });
            }};
}

Subjects reference(Packs& packs) {
    const SharedGame game = start_reference_game(packs);
    return {frames_of(game).front(), baseline_of(game, "baseline", FrameBaseline::Sort::stable_sort),
            baseline_of(game, "radix-baseline", FrameBaseline::Sort::radix), copier_of(game)};
}

/// A whole world of tiles that sort among a few sprites.
Subjects screen_row(Packs& packs) {
    const SharedGame game = start_reference_game(packs, {.depth = DepthRule::screen_row}, 1000);
    return {frames_of(game).front(), copier_of(game)};
}

Subjects close_view(Packs& packs, const WorldPlan& plan) {
    return frames_of(start_game(packs, plan, close_camera, {10'000, close_camera.center, 32}));
}

}  // namespace

BenchCases scaling_cases(Packs& packs) {
    return {
        {reference_case, "", [&] { return reference(packs); }, 200},
        {"world-256", "", [&] { return close_view(packs, {256}); }},
        {"world-4096", "world-256", [&] { return close_view(packs, {4096}); }},
        {"objects-256", "", [&] { return close_view(packs, {256, Extra::districts}); }},
        {"objects-4096", "objects-256", [&] { return close_view(packs, {4096, Extra::districts}); }},
        {"screen-row", "", [&] { return screen_row(packs); }},
        {"sprites-500000", reference_case,
         [&] { return frames_of(start_reference_game(packs, {}, 10 * reference_sprites)); }},
    };
}

}  // namespace laige::cli
