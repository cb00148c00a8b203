#include <gmock/gmock.h>

#include "support/model.hpp"
#include "worlds/colony.hpp"

namespace laige::test {
namespace {

using testing::ElementsAre;

class Spawning : public Stage {
protected:
    World world = world_of(colony_scene);
    Objects objects = world.objects();
    SpriteId pawn = must(world.sprite("pawn"));
    SpriteId hut = must(world.sprite("hut"));
    PrefabId farm = must(world.prefab("farm"));
};

TEST_F(Spawning, GivesWhatTheSceneWouldHaveBaked) {
    World baked = world_of(colony_scene +
                           "  - {name: south, type: plot, prefab: farm, at: [1, 4], sprite: pawn, tint: '#80ff80'}\n"
                           "  - {prefab: farm, at: [-4, 0, 3], layer: 2}\n");
    must(objects.spawn({.sprite = {.sprite = pawn, .tint = {128, 255, 128}},
                        .prefab = farm,
                        .at = {1, 4},
                        .name = "south",
                        .type = "plot"}));
    must(objects.spawn({.sprite = {.layer = 2}, .prefab = farm, .at = {-4, 0}, .z = 3}));
    const TileId turf = must(world.tile("turf"));
    const int height = 2;
    for (World* each : {&world, &baked}) {
        must(each->write_cells(colony_ground, {{-4, 0}, {12, 8}}, {.tiles = {&turf, 1}, .heights = {&height, 1}}));
        each->tick(30);
    }
    ASSERT_EQ(objects.all(), baked.objects().all());
    for (const ObjectId id : objects.all()) {
        const Object got = must(objects.get(id));
        const Object want = must(baked.objects().get(id));
        EXPECT_EQ(std::tie(got.name, got.type, got.parent, got.at, got.footprint),
                  std::tie(want.name, want.type, want.parent, want.at, want.footprint))
            << want.name;
        EXPECT_EQ(got.sprite.value_or(Sprite()).layer, want.sprite.value_or(Sprite()).layer);
        EXPECT_EQ(got.properties.number("beds"), want.properties.number("beds"));
    }
    EXPECT_EQ(must(objects.find("south.yard.dolly")), must(baked.objects().find("south.yard.dolly")));
    EXPECT_EQ(objects.of_type("animal").size(), 3U);
    const Camera camera{{2, 3}, 1, {300, 200}};
    EXPECT_TRUE(same(draw(world, camera), draw(baked, camera), workspace));
}

TEST_F(Spawning, AStaleIdIsNoticedAfterItsPlaceIsTaken) {
    const ObjectId first = must(objects.spawn({.prefab = farm, .name = "old"}));
    const ObjectId child = must(objects.find("old.house"));
    must(world.follow(first));
    must(objects.remove(first));
    const ObjectId second = must(objects.spawn({.sprite = {pawn}, .prefab = farm, .at = {40, 40}, .name = "new"}));
    ASSERT_EQ(index_of(second), index_of(first));
    EXPECT_NE(second, first);
    for (const ObjectId stale : {first, child}) {
        EXPECT_EQ(objects.get(stale).error().code, ErrorCode::not_found);
        EXPECT_FALSE(objects.move(stale, {}) || objects.remove(stale) || objects.set_property(stale, "a", 1) ||
                     world.follow(stale));
    }
    EXPECT_FALSE(objects.find("old") || objects.find("old.house"));
    EXPECT_EQ(must(objects.find("new")), second);
    world.tick(100);
    EXPECT_LT(world.camera().center().x, 1);

    Frame& frame = world.begin_frame({{40, 40}, 1, {64, 64}});
    must(frame.build());
    EXPECT_EQ(must(frame.pick({32, 22})).object, second);
    must(objects.remove(second));
    must(objects.spawn({.prefab = farm}));
    EXPECT_EQ(must(frame.pick({32, 22})).object, second);
}

TEST_F(Spawning, PlacesAreUsedAgainAndTheBudgetHolds) {
    world = world_of(colony_scene, {.max_spawned_objects = 6});
    objects = world.objects();
    const std::size_t baked = objects.size();
    for (int round = 0; round < 50; ++round) {
        const ObjectId lone = must(objects.spawn({.sprite = {hut}}));
        const ObjectId family = must(objects.spawn({.prefab = farm}));
        EXPECT_EQ(objects.spawn({.sprite = {hut}}).error().code, ErrorCode::budget);
        must(objects.remove(lone));
        must(objects.remove(family));
    }
    EXPECT_EQ(objects.size(), baked + 6);
}

TEST_F(Spawning, AnInvalidOneIsRefused) {
    const std::size_t before = objects.size();
    EXPECT_EQ(objects.spawn({.sprite = {SpriteId{9}}}).error().code, ErrorCode::not_found);
    EXPECT_EQ(objects.spawn({.prefab = PrefabId{9}}).error().code, ErrorCode::not_found);
    EXPECT_EQ(objects.spawn({.sprite = {.sprite = hut, .frame = 1}}).error().code, ErrorCode::invalid);
    EXPECT_EQ(objects.spawn({.sprite = {hut}, .at = {std::nanf(""), 0}}).error().code, ErrorCode::invalid);
    EXPECT_EQ(objects.size(), before);
}

TEST_F(Spawning, PropertiesAreEachObjectsOwn) {
    must(objects.spawn({.prefab = farm, .name = "south"}));
    const ObjectId house = must(objects.find("south.house"));
    must(objects.set_property(house, "beds", 3));
    must(objects.set_property(house, "owner", std::string("Ann and all her family")));
    must(objects.set_property(house, "heir", must(objects.get(house)).properties["owner"]));
    must(objects.set_property(house, "lit", true));
    must(objects.set_property(house, "lit", {}));
    const Properties properties = must(objects.get(house)).properties;
    EXPECT_EQ(properties["beds"], Property(3));
    EXPECT_EQ(properties.text("heir"), "Ann and all her family");
    EXPECT_EQ(properties.size(), 3U);
    EXPECT_EQ(must(objects.get(must(objects.find("north.house")))).properties.number("beds"), 2);
}

TEST_F(Spawning, AFrameHoldsOnlyThoseInViewAndCanHoldAll) {
    for (const ObjectId id : objects.all()) std::ignore = objects.remove(id);
    for (int i = 0; i < 30'000; ++i) must(objects.spawn({.sprite = {pawn}, .at = glm::vec2(i % 200, i / 200) * 4.0F}));
    EXPECT_EQ(must(world.begin_frame({{400, 400}, 1, {20, 8}}).build()).instances.size(), 1U);
    EXPECT_EQ(must(world.begin_frame({{400, 300}, 0.05, {1000, 1000}}).build()).instances.size(), 30'000U);
}

TEST_F(Spawning, AnAreaHasWhatAScanFinds) {
    Maker maker(2);
    const auto point = [&] { return glm::vec2(maker.between(-60, 60), maker.between(-60, 60)) / 2.0F; };
    for (int round = 0; round < 400; ++round) {
        must(objects.spawn({.sprite = {.sprite = round % 2 == 0 ? hut : pawn,
                                       .scale = glm::vec2(static_cast<float>(maker.between(1, 6)))},
                            .prefab = round % 7 == 0 ? farm : PrefabId(),
                            .at = point()}));
        const std::vector<ObjectId> all = objects.all();
        const auto any = [&] { return all[maker.between(0, static_cast<int>(all.size()) - 1)]; };
        must(objects.place_on_ground(any(), point()));
        must(objects.show(any(), false));
        if (round % 3 == 0) must(objects.remove(any()));
        world.tick(7);
        const glm::vec2 low = point();
        const glm::vec2 high = low + glm::vec2(maker.between(1, 12), maker.between(1, 12));
        std::vector<ObjectId> want = objects.all();
        std::erase_if(want, [&](ObjectId id) {
            const Object object = must(objects.get(id));
            const glm::vec2 first = glm::vec2(object.at) - object.footprint / 2.0F;
            const glm::vec2 last = glm::vec2(object.at) + object.footprint / 2.0F;
            const bool before =
                object.footprint.x > 0 ? last.x <= low.x || last.y <= low.y : last.x < low.x || last.y < low.y;
            return before || first.x >= high.x || first.y >= high.y;
        });
        ASSERT_EQ(objects.in_area({low, high}), want) << round;
    }
}

TEST_F(Spawning, AnAreaFindsOutlinesAndAPointFindsWhatCoversIt) {
    world = world_of(colony_scene + "  - {name: bog, at: [20, 20], size: [30, 2]}\n");
    objects = world.objects();
    EXPECT_THAT(objects.in_area({{45, 21}, {46, 22}}), ElementsAre(must(objects.find("bog"))));
    EXPECT_THAT(objects.in_area({{5, 6.25}, {5, 6.25}}), ElementsAre(must(objects.find("north.house"))));
    EXPECT_THAT(objects.in_area({{std::nanf(""), 0}, {9, 9}}), ElementsAre());
}

TEST_F(Spawning, ARemovedEmitterLeavesItsParticlesAndGivesUpItsPlace) {
    world = world_of(colony_scene, {.max_new_emitters = 2});
    Particles& particles = world.particles();
    Emitter smoke;
    smoke.sprite = pawn;
    smoke.rate = 1;
    smoke.life = {10, 10};
    const EmitterId first = must(particles.add(smoke));
    world.tick(3);
    must(particles.remove(first));
    EXPECT_FALSE(particles.remove(first) || particles.burst(first, 1));
    smoke.rate = 0;
    must(particles.add(smoke));
    world.tick(2);
    EXPECT_EQ(particles.size(), 3U);
    const EmitterId third = must(particles.add(smoke));
    EXPECT_EQ(index_of(third), index_of(first));
    EXPECT_EQ(particles.size(), 0U);
    EXPECT_EQ(particles.replace(first, smoke).error().code, ErrorCode::not_found);
    must(particles.burst(third, 1));
    EXPECT_EQ(particles[0].emitter, third);
    EXPECT_EQ(particles.add(smoke).error().code, ErrorCode::budget);
}

}  // namespace
}  // namespace laige::test
