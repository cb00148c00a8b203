#include <random>

#include <glm/common.hpp>

#include "failure.hpp"
#include "frame_cases.hpp"
#include "timing.hpp"

// Scene objects. The world's tick is timed with the frame, since objects may do their work in either.

namespace laige::cli {
namespace {

constexpr WorldPlan still_world{256, Extra::still_objects, 50'000};
constexpr WorldPlan walking_world{256, Extra::walking_objects, 50'000};
/// A view at zoom 1 holds about 440 of these.
constexpr WorldPlan sparse_world{1024, Extra::still_objects, 200'000};

struct Placed {
    ObjectId id;
    glm::vec3 at;
};

std::string object_name(std::size_t index) {
    return "object" + std::to_string(index);
}

std::vector<Placed> all_objects(World& world) {
    const Objects objects = world.objects();
    std::vector<Placed> all;
    for (const ObjectId id : objects.of_type("unit")) all.push_back({id, require(objects.get(id)).at});
    if (all.size() != objects.size()) throw Failure("some objects were not listed");
    return all;
}

Subjects ticks_and_frames(const SharedGame& game, const std::function<void(World&)>& after_tick = {}) {
    return runs_of(game, [after_tick](Game& running) {
        return microseconds_of([&] {
            running.world.tick();
            if (after_tick) after_tick(running.world);
            running.build();
        });
    });
}

/// `move` takes each object to a point near its first, in every tick.
Subjects all_moving(Packs& packs, const auto& move) {
    const SharedGame game = start_game(packs, still_world, reference_camera);
    return ticks_and_frames(game, [move, all = all_objects(game->world)](World& world) {
        const glm::vec3 offset(static_cast<float>(world.ticks() % 64) / 32, 0, 0);
        Objects objects = world.objects();
        for (const Placed& object : all) require(move(objects, object.id, object.at + offset));
    });
}

Subjects moved(Packs& packs) {
    return all_moving(packs, [](Objects& objects, ObjectId id, glm::vec3 to) { return objects.move(id, to); });
}

Subjects placed_on_ground(Packs& packs) {
    return all_moving(packs,
                      [](Objects& objects, ObjectId id, glm::vec3 to) { return objects.place_on_ground(id, to); });
}

/// The mean over random names, since one look-up is too short to time.
Subjects found_by_name(Packs& packs) {
    constexpr int look_ups = 100;
    const SharedGame game = start_game(packs, still_world, reference_camera);
    return {{own_subject, [game, random = std::mt19937(1)]() mutable {
                 std::vector<std::string> names(look_ups);
                 for (std::string& name : names) name = object_name(random() % still_world.objects);
                 const Objects objects = game->world.objects();
                 const double time = microseconds_of([&] {
                     for (const std::string& name : names) require(objects.find(name));
                 });
                 return time / look_ups;
             }}};
}

/// Frames long after `event`, which is not timed: the question is what it leaves behind.
Subjects sparse_after(Packs& packs, void (*event)(Game&)) {
    const SharedGame game = start_game(packs, sparse_world, {{512, 512}, 1, full_hd});
    game->build();
    event(*game);
    return ticks_and_frames(game);
}

void leave_untouched(Game& /*game*/) {}

void move_each_once(Game& game) {
    for (const Placed& object : all_objects(game.world))
        require(game.world.objects().move(object.id, object.at + glm::vec3(0.5, 0.25, 0)));
}

/// Those in view stay, so that the frame shows as much as its base.
void remove_those_out_of_view(Game& game) {
    constexpr double margin = 128;
    const View view(game.world.projection(), game.camera);
    const glm::dvec2 middle = glm::dvec2(game.camera.viewport) / 2.0;
    for (const Placed& object : all_objects(game.world)) {
        const glm::dvec2 outside = glm::abs(view.world_to_screen(object.at) - middle) - middle;
        if (std::max(outside.x, outside.y) > margin) require(game.world.objects().remove(object.id));
    }
}

void move_then_remove(Game& game) {
    move_each_once(game);
    game.build();
    remove_those_out_of_view(game);
}

void raise_and_lower_far_cell(Game& game) {
    const TilemapId ground = require(game.world.tilemap("ground"));
    const glm::ivec2 far(1000, 20);
    for (const int height : {2000, require(game.world.cell(ground, far)).height}) {
        require(game.world.edit(ground, far, {.height = height}));
        game.build();
    }
}

}  // namespace

BenchCases object_cases(Packs& packs) {
    constexpr const char* untouched = "sparse-untouched";
    return {
        {"objects-still", reference_case,
         [&] { return ticks_and_frames(start_game(packs, still_world, reference_camera)); }},
        {"objects-moved", reference_case, [&] { return moved(packs); }},
        {"objects-placed", reference_case, [&] { return placed_on_ground(packs); }},
        {"objects-paths", reference_case,
         [&] { return ticks_and_frames(start_game(packs, walking_world, reference_camera)); }},
        {"objects-find", "", [&] { return found_by_name(packs); }},
        {untouched, "", [&] { return sparse_after(packs, leave_untouched); }},
        {"sparse-moved", untouched, [&] { return sparse_after(packs, move_each_once); }},
        {"sparse-removed", untouched, [&] { return sparse_after(packs, remove_those_out_of_view); }},
        {"sparse-moved-removed", untouched, [&] { return sparse_after(packs, move_then_remove); }},
        {"sparse-raised", untouched, [&] { return sparse_after(packs, raise_and_lower_far_cell); }},
    };
}

}  // namespace laige::cli
