#include <glm/common.hpp>
#include <gmock/gmock.h>

#include "support/process.hpp"
#include "support/stage.hpp"

namespace laige::test {
namespace {

class Pool : public testing::TestWithParam<ParticleMath> {
protected:
    static std::unique_ptr<Particles> run(Emitter emitter, int ticks, std::uint32_t capacity = 1000,
                                          std::uint32_t seed = 1) {
        auto particles = Particles::create({.capacity = capacity, .seed = seed, .math = GetParam()}, 1, 1);
        emitter.sprite = SpriteId{0};
        must(particles->add(emitter));
        for (int tick = 0; tick < ticks; ++tick) particles->tick();
        return particles;
    }
};

INSTANTIATE_TEST_SUITE_P(Math, Pool, testing::Values(ParticleMath::real, ParticleMath::fixed));

TEST_P(Pool, AParticleMovesEachTickUntilItsLifeIsOver) {
    const Emitter one{
        .at = {1, 2, 3}, .velocity = {{0.25, -0.5, 0.125}, {0.25, -0.5, 0.125}}, .life = {10, 10}, .burst = 1};
    const Particle last = (*run(one, 10))[0];
    EXPECT_EQ(last.age, 9);
    EXPECT_EQ(last.at, glm::dvec3(3.25, -2.5, 4.125));
    EXPECT_EQ(run(one, 11)->size(), 0U);
}

TEST_P(Pool, AlphaFadesInIntegerArithmetic) {
    const Emitter one{.life = {10, 10}, .burst = 1, .fade_ticks = 7, .tint = {9, 9, 9, 200}};
    for (const auto& [ticks, alpha] : {std::pair(4, 200), {5, 200 * 6 / 7}, {10, 200 / 7}})
        EXPECT_EQ((*run(one, ticks))[0].tint.a, alpha);
}

TEST_P(Pool, RatesAndBurstsGiveTheirCounts) {
    EXPECT_EQ(run({.life = {999, 999}, .rate = 0.25}, 103)->size(), 25U);
    const Emitter pulses{.life = {999, 999}, .burst = 7, .burst_at = 3, .burst_every = 10};
    for (const auto& [ticks, count] : {std::pair(3, 0U), {4, 7U}, {13, 7U}, {14, 14U}})
        EXPECT_EQ(run(pulses, ticks)->size(), count);
    const auto off = run({.rate = 5, .enabled = false}, 9);
    must(off->burst(EmitterId{0}, 4));
    EXPECT_EQ(off->size(), 4U);
}

TEST_P(Pool, AFullPoolDropsAndCountsTheNewParticle) {
    const auto particles = run({.rate = 4}, 3, 10);
    EXPECT_EQ(particles->size(), 10U);
    EXPECT_EQ(particles->dropped(), 2U);
    EXPECT_EQ((*particles)[0].age, 2);
}

TEST_P(Pool, RangesAreFilledAndNeverLeft) {
    const Emitter spray{
        .spread = {2, 0}, .velocity = {{-1, 0, 0}, {3, 0, 0}}, .life = {5, 7}, .size = {1, 2}, .burst = 1000};
    const auto particles = run(spray, 1);
    glm::dvec4 low(99);
    glm::dvec4 high(-99);
    for (std::size_t i = 0; i < particles->size(); ++i) {
        const Particle particle = (*particles)[i];
        const glm::dvec4 values(particle.at.x, particle.velocity.x, particle.life, particle.size);
        low = glm::min(low, values);
        high = glm::max(high, values);
    }
    EXPECT_EQ(glm::floor(low * 10.0), glm::dvec4(-20, -10, 50, 10));
    EXPECT_EQ(glm::ceil(high * 10.0), glm::dvec4(20, 30, 70, 20));
    EXPECT_EQ(run(spray, 3)->hash(), run(spray, 3)->hash());
    EXPECT_NE(run(spray, 3)->hash(), run(spray, 3, 1000, 2)->hash());
}

TEST_P(Pool, AnInvalidEmitterIsRefusedByField) {
    const auto particles = run({.rate = 1}, 0);
    EXPECT_THAT(particles->replace(EmitterId{0}, {.sprite = SpriteId{0}, .life = {9, 3}}).error().message,
                testing::StartsWith("'life'"));
    EXPECT_EQ(particles->replace(EmitterId{0}, {.sprite = SpriteId{1}}).error().code, ErrorCode::not_found);
    EXPECT_EQ(particles->add({.sprite = SpriteId{0}}).error().code, ErrorCode::budget);
    EXPECT_EQ(particles->emitters()[0].rate, 1);
}

class FixedPointHash : public testing::TestWithParam<std::tuple<std::string, std::string>> {};

INSTANTIATE_TEST_SUITE_P(Build, FixedPointHash,
                         testing::Combine(testing::Values("g++", "clang++-19"), testing::Values("-O0", "-O3")));

TEST_P(FixedPointHash, IsThePinnedOne) {
    const Workspace workspace;
    workspace.write("all.cpp",
                    "#include <formats/bad_id.cpp>\n#include <formats/definitions.cpp>\n#include "
                    "<runtime/world/particles.cpp>\n#include "
                    "<tests/runtime/particle_hash_main.cpp>\n");
    const std::string include = "-I" LAIGE_SOURCE_DIR;
    const auto& [compiler, level] = GetParam();
    const Outcome built =
        Process(workspace, {compiler, "-std=c++20", level, include, include + "/formats", include + "/formats/include",
                            include + "/runtime", include + "/runtime/include", "all.cpp"})
            .wait();
    ASSERT_EQ(built.status, 0) << built.err;
    // Worked out from docs/particles.md with unbounded integers, apart from this code.
    EXPECT_EQ(Process(workspace, {"./a.out"}).wait().out, "205ffd9fd0940aa4\n");
}

using ParticlePicture = Stage;

TEST_F(ParticlePicture, AdditiveParticlesFadeOut) {
    World world = world_of(R"(
background: "#202020"
sprites: {s: {image: art/slab.png}}
emitters: [{sprite: s, at: [0, 0], burst: 1, life: 4, fade_ticks: 4, blend: additive, size: 2}])");
    for (const int left : {4, 3, 2, 1, 0}) {
        world.tick();
        const auto lit = [&](int level) { return static_cast<std::uint8_t>(32 + level * left / 4); };
        EXPECT_PRED2(close_to, colour_at(world, 3, -7), (Colour{lit(130), lit(130), lit(140), 255}));
    }
}

TEST_F(ParticlePicture, SmokeBehindAHillIsHiddenUntilItRisesAboveIt) {
    World world = world_of(R"(
tiles: {t: {top: art/turf.png, side: art/turf.png}}
sprites: {s: {image: art/pawn.png}}
tilemaps: [{cells: [t t, t t], heights: [1 0, 0 5]}]
emitters: [{sprite: s, at: [0.5, 0.5], burst: 1, life: 99, velocity: [0, 0, 0.25]}])");
    const Camera camera{{0, 0}, 1, {200, 200}};
    world.tick();
    EXPECT_EQ(world.particles()[0].at.z, 1) << "it starts on the ground";
    EXPECT_EQ(count_of(draw(world, camera), red), 0);
    // The hill's back corner is at pixel -48, and the smoke's foot at 16 - 16 z.
    world.tick(12);
    EXPECT_EQ(corner_of(draw(world, camera), red), glm::ivec2(96, 100 - 48 - 12));
    EXPECT_EQ(count_of(draw(world, camera), red), 8 * 12);
    EXPECT_EQ(corner_of(draw(world, world.begin_frame(camera, 0.5)), red), glm::ivec2(96, 100 - 46 - 12))
        << "between ticks";
}

using GroundBurst = Stage;

TEST_F(GroundBurst, StartsFromTheGroundThatIsUnderTheEmitterNow) {
    World world = world_of(R"(
tiles: {t: {top: art/turf.png}}
sprites: {s: {image: art/pawn.png}}
tilemaps: [{cells: t t t, heights: 1 5 3}]
emitters: [{name: sparks, sprite: s, at: [0.5, 0.5]}])");
    world.tick();
    Particles& particles = world.particles();
    const auto height_of_burst = [&](EmitterId id) {
        must(particles.burst(id, 1));
        return particles[particles.size() - 1].at.z;
    };
    const EmitterId sparks = must(world.emitter("sparks"));
    Emitter emitter = particles.emitters()[0];
    emitter.at.x = 1.5;
    must(particles.replace(sparks, emitter));
    EXPECT_EQ(height_of_burst(sparks), 5) << "moved";
    emitter.at.x = 2.5;
    EXPECT_EQ(height_of_burst(must(particles.add(emitter))), 3) << "added";
    must(world.edit(TilemapId{0}, {1, 0}, {.height = 9}));
    EXPECT_EQ(height_of_burst(sparks), 9) << "raised";
}

}  // namespace
}  // namespace laige::test
