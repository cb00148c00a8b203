#include <numeric>

#include "light/light_stage.hpp"

namespace laige::test {
namespace {

class FogOfWar : public LightStage {
protected:
    /// In full light, and all unseen.
    World fogged(const std::string& sections = "") {
        World world = night_with(sections);
        world.lighting().set_ambient(white);
        world.lighting().fill_fog(fog_unseen);
        return world;
    }

    static void cover(World& world, CellRect rect, std::uint8_t level) {
        must(world.lighting().write_fog(rect, std::span(&level, 1)));
    }
};

TEST_F(FogOfWar, DarkensEachCellAndIsBlendedBetweenThem) {
    World world = fogged();
    cover(world, {{0, 0}, {3, 9}}, fog_seen);
    cover(world, {{3, 0}, {3, 9}}, fog_remembered);
    const Image picture = draw(world, over_all);
    EXPECT_EQ(light_at(picture, world, {1.5, 4.5, 0}), 255);
    EXPECT_NEAR(light_at(picture, world, {3, 4.5, 0}), 191, 5);
    EXPECT_EQ(light_at(picture, world, {4.5, 4.5, 0}), 128);
    EXPECT_NEAR(light_at(picture, world, {6.25, 4.5, 0}), 32, 5);
    EXPECT_EQ(light_at(picture, world, {7.5, 4.5, 0}), 0);
    // The cells beyond those written are unseen.
    EXPECT_NEAR(light_at(picture, world, {0.1, 4.5, 0}), 153, 8);
}

TEST_F(FogOfWar, FollowsHeightsAndHidesUnlitThings) {
    World world = fogged("objects: [{sprite: pole, at: [7.5, 2.5]}, {sprite: pole, at: [2.5, 7.5], blend: additive}]");
    must(world.edit(TilemapId{0}, {5, 5}, {.height = 6}));
    cover(world, {{4, 4}, {3, 3}}, fog_seen);
    cover(world, {{7, 2}, {1, 1}}, 200);
    const Image picture = draw(world, over_all);
    EXPECT_EQ(light_at(picture, world, {5.5, 5.5, 6}), 255);
    EXPECT_NEAR(light_at(picture, world, {7.5, 2.5, 3.5}), 200, 1);
    EXPECT_EQ(light_at(picture, world, {2.5, 7.5, 2}), 0);
}

TEST_F(FogOfWar, ARendererFollowsEveryChange) {
    World world = fogged();
    World other = must(World::create(world.pack()));
    other.lighting().set_ambient(white);
    cover(other, {{0, 0}, {9, 9}}, 77);
    Renderer renderer = renderer_for(world.pack());
    const auto middle_of = [&](World& seen) {
        return light_at(draw(renderer, seen.begin_frame(over_all)), seen, {4.5, 4.5, 0});
    };
    cover(world, {{0, 0}, {9, 9}}, fog_seen);
    EXPECT_EQ(middle_of(world), 255);
    EXPECT_EQ(middle_of(other), 77);
    EXPECT_EQ(middle_of(world), 255);
    world.lighting().limit_fog(fog_remembered);
    EXPECT_EQ(middle_of(world), 128);
    cover(world, {{-300, -70}, {1, 1}}, 9);
    EXPECT_EQ(middle_of(world), 128);
    world.lighting().fill_fog(fog_seen);
    world.lighting().set_ambient({250, 250, 250});
    EXPECT_EQ(middle_of(world), 250);
    cover(world, {{0, 0}, {9, 9}}, 51);
    EXPECT_EQ(middle_of(world), 50);
}

TEST_F(FogOfWar, SpritesThatItHidesAreNeitherDrawnNorPicked) {
    World world = fogged("objects: [{sprite: pole, at: [2.5, 6.5], hidden_in_fog: true, tint: '#ff0000'}]");
    const Sprite enemy{
        .sprite = must(world.sprite("pole")), .at = {6.5, 2.5, 0}, .tint = {255, 0, 0}, .hidden_in_fog = true};
    for (const std::uint8_t level : {fog_remembered, fog_seen}) {
        cover(world, {{0, 0}, {9, 9}}, level);
        Frame& frame = world.begin_frame(over_all);
        frame.add(enemy);
        const Image picture = draw(world, frame);
        for (const glm::dvec3 body : {glm::dvec3(2.5, 6.5, 2), glm::dvec3(6.5, 2.5, 2)}) {
            EXPECT_EQ(light_at(picture, world, body), level == fog_seen ? 0 : level);
            const Hit hit = must(frame.pick(View(world.projection(), over_all).world_to_screen(body)));
            EXPECT_EQ(hit.kind == Hit::Kind::tile, level != fog_seen);
        }
    }
}

TEST_F(FogOfWar, TheLampOfAnObjectThatItHidesDoesNotShine) {
    World world = night_with("objects: [{sprite: pole, at: [4.5, 4.5], hidden_in_fog: true, lamp: {radius: 6}}]");
    EXPECT_GT(light_at(world, {6.5, 4.5, 0}), 100);
    cover(world, {{4, 4}, {1, 1}}, fog_remembered);
    EXPECT_EQ(light_at(world, {6.5, 4.5, 0}), 0);
}

TEST_F(FogOfWar, ReadsBackWhatWasWritten) {
    World world = fogged();
    Lighting lighting = world.lighting();
    std::vector<std::uint8_t> levels(std::size_t{70} * 3);
    std::iota(levels.begin(), levels.end(), 1);
    must(lighting.write_fog({{-5, 10}, {70, 3}}, levels));
    must(lighting.set_fog(std::array{glm::ivec2(200, -100)}, 7));
    EXPECT_EQ(lighting.fog_area().corner, glm::ivec2(-5, -100));
    EXPECT_EQ(lighting.fog_area().size, glm::ivec2(206, 113));

    std::vector<std::uint8_t> read(levels.size());
    must(lighting.read_fog({{-5, 10}, {70, 3}}, read));
    EXPECT_EQ(read, levels);
    lighting.limit_fog(100);
    must(lighting.read_fog({{-6, 11}, {70, 3}}, read));
    EXPECT_EQ(std::vector(read.begin(), read.begin() + 3), (std::vector<std::uint8_t>{0, 71, 72}));
    EXPECT_EQ(read[71], 100);
    EXPECT_EQ(read.back(), 0);
    EXPECT_EQ(lighting.fog_at({200, -100}), 7);
}

TEST_F(FogOfWar, ARefusedWriteChangesNothing) {
    World world = fogged();
    Lighting lighting = world.lighting();
    cover(world, {{-7, -7}, {max_fog_side, 2}}, 5);
    const std::array<std::uint8_t, 2> two{9, 9};
    EXPECT_FALSE(lighting.write_fog({{0, -7}, {3, 1}}, two));
    EXPECT_FALSE(lighting.write_fog({{0, -7}, {-2, -1}}, two));
    EXPECT_FALSE(lighting.write_fog({{INT_MAX, 0}, {2, 1}}, two));
    EXPECT_FALSE(lighting.write_fog({{-8, -7}, {2, 1}}, two));
    EXPECT_FALSE(lighting.set_fog(std::array{glm::ivec2(0, -7), glm::ivec2(INT_MIN, 0)}, 9));
    EXPECT_EQ(lighting.fog_at({0, -7}), 5);
    EXPECT_EQ(lighting.fog_at({-7, -7}), 5);
    EXPECT_EQ(lighting.fog_area().size, glm::ivec2(max_fog_side, 2));
}

}  // namespace
}  // namespace laige::test
