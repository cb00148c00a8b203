#include "game.hpp"

#include <algorithm>

#include "failure.hpp"
#include "timing.hpp"

namespace laige::cli {
namespace {

World create_world(std::span<const std::byte> pack, std::size_t sprites) {
    WorldOptions options;
    // A case may add a sprite of its own to the crowd.
    options.max_sprites = std::max(options.max_sprites, sprites + 1);
    // Keys are overridden on purpose, and `finish_frame` looks for the other faults.
    options.on_warning = [](const Warning& /*warning*/) {};
    return require(World::create(require(Pack::from_memory(pack)), options));
}

}  // namespace

std::span<const std::byte> Packs::of(const WorldPlan& plan) {
    std::vector<std::byte>& bytes = baked_[plan];
    if (bytes.empty()) bytes = bake_source(write_world(SourceFolder(), plan));
    return bytes;
}

Game::Game(std::span<const std::byte> pack, const Camera& view, Crowd walkers)
    : crowd(std::move(walkers)),
      world(create_world(pack, crowd.walkers().size())),
      sheets(find_sheets(world)),
      camera(view) {
    stand_crowd();
}

void Game::stand_crowd() {
    crowd.stand_on([this](glm::vec2 at) { return require(world.ground_surface(at)); });
}

void Game::step() {
    world.tick();
    crowd.step();
}

void Game::build(const Camera& view) {
    declare_crowd(view);
    finish_frame();
}

void Game::declare_crowd(const Camera& view) {
    frame = &world.begin_frame(view, between_ticks);
    crowd.declare(*frame, sheets, [](Sprite& /*sprite*/) {});
}

void Game::finish_frame() {
    list = require(frame->build());
    if (list.stats.dropped_sprites + list.stats.invalid_sprites > 0) throw Failure("the frame left sprites out");
}

Figures Game::figures() const {
    return {{"draw_calls", list.batches.size()}, {"instances", list.instances.size()}};
}

SharedGame start_game(Packs& packs, const WorldPlan& plan, const Camera& camera, Crowd crowd) {
    return std::make_shared<Game>(packs.of(plan), camera, std::move(crowd));
}

SharedGame start_reference_game(Packs& packs, const WorldPlan& plan, std::size_t sprites) {
    return start_game(packs, plan, reference_camera, {sprites, reference_camera.center, 256});
}

Subjects runs_of(const SharedGame& game, const std::function<double(Game&)>& run) {
    return {{own_subject, [game, run] { return run(*game); }, [game] { return game->figures(); }}};
}

Subjects frames_of(const SharedGame& game, const std::function<void(Game&)>& work) {
    return runs_of(game, [work](Game& running) {
        running.step();
        return microseconds_of([&] { work(running); });
    });
}

Subjects frames_of(const SharedGame& game) {
    return frames_of(game, [](Game& running) { running.build(); });
}

}  // namespace laige::cli
