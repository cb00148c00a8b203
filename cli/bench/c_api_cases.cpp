#include <algorithm>

#include "failure.hpp"
#include "frame_cases.hpp"
#include "laige/laige.h"
#include "timing.hpp"

// Frames through the C API, each beside the same frame in C++.

namespace laige::cli {
namespace {

void check(laige_status status) {
    if (status != LAIGE_OK) throw Failure(laige_error_message());
}

/// A C++ game's crowd and camera, in a world of the C API.
class CGame {
public:
    CGame(SharedGame game, std::span<const std::byte> bytes) : game_(std::move(game)) {
        laige_pack* pack = nullptr;
        check(laige_pack_borrow_memory(bytes.data(), bytes.size(), &pack));
        laige_world_options options = laige_world_options_default();
        options.max_sprites = std::max(options.max_sprites, static_cast<std::uint32_t>(walkers().size()) + 1);
        check(laige_world_create(pack, &options, &world_));
        check(laige_pack_destroy(pack));
        for (int sheet = 0; sheet < sheet_count; ++sheet) sheets_[sheet] = {index_of(game_->sheets[sheet]) + 1};
        camera_.center = {game_->camera.center.x, game_->camera.center.y};
        camera_.zoom = game_->camera.zoom;
        camera_.viewport = {game_->camera.viewport.x, game_->camera.viewport.y};
    }
    CGame(const CGame&) = delete;
    CGame& operator=(const CGame&) = delete;
    ~CGame() { laige_world_destroy(world_); }

    std::span<const Walker> walkers() const { return game_->crowd.walkers(); }

    void step() {
        check(laige_world_tick(world_, 1));
        game_->crowd.step();
    }

    /// Writes the fields that `Crowd::declare` gives.
    void fill(std::span<const Walker> walkers, laige_sprite* sprite) const {
        for (const Walker& walker : walkers) {
            sprite->sprite = sheets_[walker.sheet];
            sprite->at = {walker.at.x, walker.at.y, walker.at.z};
            sprite->motion = {walker.velocity.x, walker.velocity.y, 0};
            sprite->started = walker.started;
            sprite->direction = {walker.velocity.x, walker.velocity.y};
            sprite->blend = static_cast<laige_blend>(walker.blend);
            ++sprite;
        }
    }

    void add(std::span<const laige_sprite> sprites) {
        check(laige_frame_add_sprites(world_, sprites.data(), sprites.size()));
    }

    double time_frame(const auto& add_sprites) {
        return microseconds_of([&] {
            check(laige_frame_begin(world_, &camera_, between_ticks));
            add_sprites();
            laige_frame_stats stats;
            check(laige_frame_build(world_, &stats));
            if (stats.dropped_sprites + stats.invalid_sprites > 0) throw Failure("the frame left sprites out");
        });
    }

    Figures figures() const {
        std::size_t batches = 0;
        laige_draw_list list;
        check(laige_frame_list_batches(world_, nullptr, 0, &batches));
        check(laige_frame_draw_list(world_, &list));
        return {{"draw_calls", batches}, {"instances", list.instance_count}};
    }

private:
    SharedGame game_;
    laige_world* world_ = nullptr;
    std::array<laige_sprite_id, sheet_count> sheets_{};
    laige_camera camera_ = laige_camera_default();
};

/// The game has its own state, and passes it through an array of `room` sprites.
Subjects through_c(Packs& packs, const SharedGame& game, std::size_t room) {
    const auto c_game = std::make_shared<CGame>(game, packs.of({}));
    const auto run = [c_game, sprites = std::vector(room, laige_sprite_default())]() mutable {
        c_game->step();
        return c_game->time_frame([&] {
            for (auto left = c_game->walkers(); !left.empty();) {
                const std::size_t count = std::min(left.size(), sprites.size());
                c_game->fill(left.first(count), sprites.data());
                c_game->add(std::span(sprites).first(count));
                left = left.subspan(count);
            }
        });
    };
    return {{own_subject, run, [c_game] { return c_game->figures(); }}};
}

/// The game keeps all its sprites in an array, which is up to date before the frame.
Subjects stored_in_c(Packs& packs) {
    const auto c_game = std::make_shared<CGame>(start_reference_game(packs), packs.of({}));
    const auto run = [c_game, sprites = std::vector(reference_sprites, laige_sprite_default())]() mutable {
        c_game->step();
        c_game->fill(c_game->walkers(), sprites.data());
        return c_game->time_frame([&] { c_game->add(sprites); });
    };
    return {{own_subject, run, [c_game] { return c_game->figures(); }}};
}

/// The array is written before the frame, or else in it.
Subjects stored_in_cpp(Packs& packs, bool written_before) {
    const auto sprites = std::make_shared<std::vector<Sprite>>(reference_sprites);
    return runs_of(start_reference_game(packs), [written_before, sprites](Game& game) {
        // The same fields as `CGame::fill` writes.
        const auto write = [&] {
            for (auto sprite = sprites->begin(); const Walker& walker : game.crowd.walkers()) {
                sprite->sprite = game.sheets[walker.sheet];
                sprite->at = walker.at;
                sprite->motion = {walker.velocity, 0};
                sprite->started = walker.started;
                sprite->direction = walker.velocity;
                sprite->blend = walker.blend;
                ++sprite;
            }
        };
        game.step();
        if (written_before) write();
        return microseconds_of([&] {
            if (!written_before) write();
            game.frame = &game.world.begin_frame(game.camera, between_ticks);
            for (const Sprite& sprite : *sprites) game.frame->add(sprite);
            game.finish_frame();
        });
    });
}

SharedGame start_small_game(Packs& packs) {
    return start_game(packs, {}, {close_camera.center, 2, {640, 400}}, {100, close_camera.center, 6});
}

}  // namespace

BenchCases c_api_cases(Packs& packs) {
    constexpr std::size_t room = 64;
    return {
        {"c-api-reference", reference_case, [&] { return through_c(packs, start_reference_game(packs), room); }, 200},
        {"one-array", reference_case, [&] { return stored_in_cpp(packs, false); }},
        {"c-api-one-array", "one-array",
         [&] { return through_c(packs, start_reference_game(packs), reference_sprites); }, 200},
        {"stored", reference_case, [&] { return stored_in_cpp(packs, true); }},
        {"c-api-stored", "stored", [&] { return stored_in_c(packs); }, 200},
        {"small", "", [&] { return frames_of(start_small_game(packs)); }, 2000},
        {"c-api-small", "small", [&] { return through_c(packs, start_small_game(packs), room); }, 2000},
    };
}

}  // namespace laige::cli
