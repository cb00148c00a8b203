#include <cinttypes>
#include <cstdio>
#include <random>

#include <xxhash.h>

#include "laige/sorter.hpp"
#include "laige/world.hpp"

// Prints a hash of the instances in frames of a pack, with a crowd added, and names the sorter's code on stderr.
namespace {

using namespace laige;

void add_crowd(const World& world, Frame& frame) {
    const auto sprites = world.sprites();
    std::mt19937 random(1);
    const auto up_to = [&](float most) { return static_cast<float>(random() >> 8) / (1 << 24) * most; };
    for (int index = 0; index < 5000; ++index) {
        frame.add({.sprite = sprites[random() % sprites.size()].id,
                   .at = {up_to(64), up_to(64), up_to(4)},
                   .motion = {up_to(0.1F), up_to(0.1F), 0},
                   .started = -index,
                   .direction = {up_to(2) - 1, up_to(2) - 1},
                   .scale = {up_to(2), up_to(2)},
                   .rotation = up_to(1),
                   .flip_x = index % 3 == 0,
                   .facing = index % 7 == 0 ? Facing::ground : Facing::camera});
    }
}

void print_hash(const DrawList& list) {
    std::uint64_t hash = 0;
    std::size_t count = 0;
    for (const Batch& batch : list.batches) {
        for (const Instance& instance : list.instances_of(batch)) hash = XXH64(&instance, sizeof instance, hash);
        count += batch.count;
    }
    std::printf("%zu instances at zoom %g: %016" PRIx64 "\n", count, list.camera.zoom, hash);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a throw fails the test, as it should
int main(int count, char** arguments) {
    if (count != 2) return 2;
    std::fprintf(stderr, "The sorter runs %s.\n", std::string(Sorter(0).instruction_set()).c_str());
    World world = World::create(Pack::open(arguments[1]).value()).value();
    int turn = 0;
    for (const double zoom : {2.0, 1.0, 0.37, 0.02}) {
        for (int tick = 0; tick < 100; ++tick) world.tick();
        Camera camera = world.camera().view({1920, 1080}, 0.3);
        camera.zoom = zoom;
        if (world.supports_turns()) camera.turn = turn++;
        Frame& frame = world.begin_frame(camera, 0.3);
        add_crowd(world, frame);
        print_hash(frame.build().value());
    }
}
