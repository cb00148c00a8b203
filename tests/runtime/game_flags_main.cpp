#include <array>
#include <bit>
#include <cinttypes>
#include <cstdio>
#include <random>
#include <utility>

#include "laige/axes.hpp"
#include "laige/tick_clock.hpp"
#include "laige/world.hpp"

// Prints hashes of what laige answers, given a pack. It is built with several sets of floating-point flags, and does no
// inexact arithmetic of its own.
namespace {

using namespace laige;

class Answers {
public:
    void add(double value) { hash_ = (std::rotl(hash_, 7) ^ std::bit_cast<std::uint64_t>(value)) * 0x100000001B3U; }

    void add(glm::dvec2 pair) {
        add(pair.x);
        add(pair.y);
    }

    void print(const char* topic) { std::printf("%s %016" PRIx64 "\n", topic, std::exchange(hash_, 0)); }

private:
    std::uint64_t hash_ = 0;
};

/// From 1/16 to 16 on either side of zero, with every bit in use.
double ordinary(std::mt19937_64& random) {
    const std::uint64_t exponent = 1019 + random() % 8;
    return std::bit_cast<double>((random() & 0x800FFFFFFFFFFFFFU) | exponent << 52);
}

/// One in four is a NaN or infinite.
double wild(std::mt19937_64& random) {
    constexpr std::array<std::uint64_t, 4> special{0x7FF8ULL << 48, 0xFFF8ULL << 48, 0x7FF0ULL << 48, 0xFFF0ULL << 48};
    return random() % 4 == 0 ? std::bit_cast<double>(special[random() % 4]) : ordinary(random);
}

void ask(World& world) {
    std::mt19937_64 random(1);
    Answers answers;
    const auto topic = [&](const char* name, const auto& question) {
        for (int i = 0; i < 2000; ++i) question();
        answers.print(name);
    };
    const auto point = [&] { return glm::dvec3{ordinary(random), ordinary(random), ordinary(random)}; };
    const Projection& projection = world.projection();
    topic("pixels", [&] { answers.add(projection.to_pixels(point())); });
    topic("keys", [&] {
        const glm::vec2 at{wild(random), wild(random)};
        answers.add(depth_key(at.x, at.y, 1, 0));
        answers.add(projection.row(at.x, at.y));
        answers.add(clamp_coordinate(wild(random)));
    });
    topic("fixed", [&] { answers.add(static_cast<double>(Fixed::from(wild(random)))); });
    TickClock clock(60);
    topic("clock", [&] {
        answers.add(clock.advance(std::bit_cast<double>(0x3F80ULL << 48 | random() >> 11)));
        answers.add(clock.advance(wild(random)));
        answers.add(clock.alpha());
    });
    const ForeignSpace space = ForeignSpace::create(unreal_axes, {0.3, 0.7, point()}).value();
    topic("axes", [&] { answers.add(space.from_world(space.to_world(point()))); });
    topic("world", [&] {
        world.tick();
        world.camera().move_to({wild(random), wild(random)});
        const View view(projection, world.camera().view({321, 200}, wild(random)));
        answers.add(view.world_to_screen(point()));
        answers.add(view.grid_pick({wild(random), wild(random)}));
        answers.add(world.ground_height({wild(random), wild(random)}).value());
        answers.add(static_cast<std::uint32_t>(world.particles().hash()));
    });
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a throw fails the test, as it should
int main(int count, char** arguments) {
    if (count != 2) return 2;
    World world = World::create(Pack::open(arguments[1]).value()).value();
    ask(world);
}
