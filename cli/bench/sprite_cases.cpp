#include <array>
#include <utility>

#include "failure.hpp"
#include "frame_cases.hpp"

// The reference frame, with one feature on all of its sprites.

namespace laige::cli {
namespace {

Subjects restyled(const SharedGame& game, const auto& restyle) {
    return frames_of(game, [restyle](Game& running) { running.build_restyled(restyle); });
}

Subjects facing_ground(const SharedGame& game) {
    return restyled(game, [](Sprite& sprite) { sprite.facing = Facing::ground; });
}

Subjects with_footprint(const SharedGame& game) {
    game->sheets = find_sheets(game->world, "house");
    return frames_of(game);
}

Subjects with_part(const SharedGame& game) {
    return restyled(game, [](Sprite& sprite) { sprite.part = PixelRect{8, 0, 48, 40}; });
}

Subjects with_key(const SharedGame& game) {
    return restyled(game, [](Sprite& sprite) { sprite.key = depth_key(sprite.at.x + 1, sprite.at.y, 0, 0); });
}

Subjects with_material(const SharedGame& game) {
    return restyled(game,
                    [flash = require(game->world.material("flash"))](Sprite& sprite) { sprite.material = flash; });
}

Subjects multiplied(const SharedGame& game) {
    return restyled(game, [](Sprite& sprite) { sprite.blend = Blend::multiply; });
}

Subjects unpickable(const SharedGame& game) {
    return restyled(game, [](Sprite& sprite) { sprite.pickable = false; });
}

/// The rig drifts, so that it is seldom on a whole pixel.
Subjects through_rig(const SharedGame& game) {
    game->world.camera().set_zoom(game->camera.zoom);
    game->world.camera().jump_to(game->camera.center);
    return frames_of(game, [](Game& running) {
        CameraRig& rig = running.world.camera();
        rig.move_to(running.camera.center + glm::dvec2(static_cast<double>(running.world.ticks() % 50) * 0.007, 0));
        running.build(rig.view(running.camera.viewport, between_ticks));
    });
}

/// At a whole zoom the rig also snaps moving sprites to pixels. The crowd is packed into the view.
Subjects through_close_rig(Packs& packs, const WorldPlan& plan) {
    return through_rig(start_game(packs, plan, close_camera, {reference_sprites, close_camera.center, 29}));
}

using Feature = Subjects (*)(const SharedGame&);

constexpr std::array<std::pair<const char*, Feature>, 9> features{{
    {"plain", frames_of},
    {"ground", facing_ground},
    {"footprint", with_footprint},
    {"part", with_part},
    {"key", with_key},
    {"material", with_material},
    {"multiply", multiplied},
    {"unpickable", unpickable},
    {"rig", through_rig},
}};

void add_cases(BenchCases& cases, Packs& packs, const std::string& prefix, DepthRule depth) {
    const WorldPlan plan{.extra = Extra::styles, .depth = depth};
    for (const auto& feature : features) {
        cases.push_back({prefix + feature.first, reference_case,
                         [&packs, plan, feature] { return feature.second(start_reference_game(packs, plan)); }});
    }
    cases.push_back({prefix + "rig-zoom-1", reference_case, [&packs, plan] { return through_close_rig(packs, plan); }});
}

}  // namespace

BenchCases sprite_cases(Packs& packs) {
    BenchCases cases;
    add_cases(cases, packs, "sprites-", DepthRule::solid);
    add_cases(cases, packs, "sprites-row-", DepthRule::screen_row);
    return cases;
}

}  // namespace laige::cli
