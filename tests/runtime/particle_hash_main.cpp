#include <cinttypes>
#include <cstdio>

#include "laige/particles.hpp"

// Prints the hash of a fixed-point run. The particle tests build this with several compilers.
int main() {
    const auto particles =
        laige::Particles::create({.capacity = 300, .seed = 2024, .math = laige::ParticleMath::fixed}, 1, 1);
    const laige::Emitter fountain{.sprite = laige::SpriteId{0},
                                  .at = {10.3, -4.7, 1.1},
                                  .spread = {0.3, 0.1},
                                  .velocity = {{-0.013, -0.02, 0.05}, {0.017, 0.02, 0.11}},
                                  .life = {20, 90},
                                  .size = {0.5, 1.7},
                                  .rate = 5.7};
    if (!particles->add(fountain)) return 1;
    for (int tick = 0; tick < 1000; ++tick) particles->tick();
    std::printf("%016" PRIx64 "\n", particles->hash());
}
