#include <cmath>

#include <glm/common.hpp>
#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace laige::test {
namespace {

using testing::ElementsAre;

const std::string camp_scene = R"(
properties: {music: calm.ogg, level: 3}
tiles: {t: {top: art/turf.png, properties: {cost: 1.5, solid: true}}}
sprites: {pawn: {image: art/pawn.png}, slab: {image: art/slab.png}}
tilemaps: [{cells: t t t t, heights: 0 1 2 3, properties: {hidden: no}}]
prefabs:
  post:
    - {name: guard, type: enemy, sprite: pawn, at: [1, 0]}
    - {name: lamp, sprite: slab, at: [1, 0, 4]}
  camp:
    - {name: east, prefab: post, at: [1, 0], layer: 1}
objects:
  - {name: start, type: spawn, at: [1.5, 0.25], properties: {team: red}}
  - {name: trap, type: area, at: [0, 0, 0], size: [2, 1]}
  - {name: fence, type: area, at: [1, 1], points: [[1, 1], [3, 1], [3, 2]], outline: polyline}
  - {name: camp, prefab: camp, at: [0.5, 0.5]}
)";

class ObjectsTest : public Stage {
protected:
    static Object named(World& world, std::string_view name) {
        return must(world.objects().get(must(world.objects().find(name))));
    }
    static int reds(World& world) { return count_of(draw(world, {{1, 1}, 1, {300, 200}}), red); }
};

TEST_F(ObjectsTest, ScenesTilesAndTilemapsHaveProperties) {
    const World world = world_of(camp_scene);
    EXPECT_EQ(world.properties().text("music"), "calm.ogg");
    EXPECT_EQ(world.properties().number("level"), 3);
    EXPECT_EQ(world.properties(TileId{0}).number("cost"), 1.5);
    EXPECT_TRUE(world.properties(TileId{0}).flag("solid"));
    EXPECT_EQ(world.properties(TileId{0}).text("cost", "other"), "other");
    EXPECT_EQ(world.properties(TilemapId{0}).name_at(0), "hidden");
    EXPECT_EQ(world.properties(TileId{9}).size(), 0U);
}

TEST_F(ObjectsTest, ThoseBakedOutOfViewShowOnceTheGameBringsThemIntoIt) {
    World world = world_of(R"(
sprites: {pawn: {image: art/pawn.png}}
prefabs:
  guard: [{sprite: pawn, at: [0, 0]}]
  pair: [{prefab: guard, at: [0, 0]}, {sprite: pawn, at: [1, 0]}]
objects:
  - {name: pair, prefab: pair, at: [900, 900]}
  - {name: giant, sprite: pawn, at: [40, 40]}
)");
    EXPECT_EQ(reds(world), 0);
    must(world.objects().move(must(world.objects().find("pair")), {1, 1, 0}, Move::jump));
    EXPECT_EQ(reds(world), 2 * 8 * 12);
    must(world.objects().restyle(must(world.objects().find("giant")), {.sprite = SpriteId{0}, .scale = {200, 200}}));
    EXPECT_EQ(reds(world), 300 * 200);
}

TEST_F(ObjectsTest, ThoseWithoutSpritesAreFoundByNameAndType) {
    World world = world_of(camp_scene);
    const Object start = named(world, "start");
    EXPECT_EQ(start.at, glm::vec3(1.5, 0.25, 1));
    EXPECT_EQ(start.properties.text("team"), "red");
    EXPECT_FALSE(start.sprite);
    EXPECT_THAT(world.objects().of_type("area"), ElementsAre(ObjectId{1}, ObjectId{2}));
    EXPECT_EQ(named(world, "trap").outline, Outline::rectangle);
    EXPECT_EQ(named(world, "trap").size, glm::vec2(2, 1));
    EXPECT_EQ(named(world, "fence").points[2].at, glm::vec3(2, 1, 0));
    EXPECT_EQ(world.objects().find("end").error().code, ErrorCode::not_found);
}

TEST_F(ObjectsTest, PrefabsNestAndFollowTheirParent) {
    World world = world_of(camp_scene);
    EXPECT_EQ(named(world, "camp.east.guard").at, glm::vec3(2.5, 0.5, 2)) << "on its own ground";
    EXPECT_EQ(named(world, "camp.east.lamp").at, glm::vec3(2.5, 0.5, 1 + 4)) << "above its parent's";
    EXPECT_EQ(must(named(world, "camp.east.guard").sprite).layer, 1);
    must(world.objects().place_on_ground(must(world.objects().find("camp")), {1.5, 0.75}));
    EXPECT_EQ(named(world, "camp.east.guard").at, glm::vec3(3.5, 0.75, 3));
    must(world.objects().move(must(world.objects().find("camp.east.lamp")), {7, 8, 9}));
    EXPECT_EQ(named(world, "camp.east.lamp").at, glm::vec3(7, 8, 9));
}

TEST_F(ObjectsTest, HidingAndRemovingTakeInWhatIsWithin) {
    World world = world_of(camp_scene);
    const ObjectId camp = must(world.objects().find("camp"));
    EXPECT_EQ(reds(world), 8 * 12);
    must(world.objects().show(camp, false));
    EXPECT_EQ(reds(world), 0);
    EXPECT_FALSE(named(world, "camp.east.guard").visible);
    must(world.objects().show(camp, true));
    EXPECT_EQ(reds(world), 8 * 12);
    must(world.objects().remove(camp));
    EXPECT_EQ(reds(world), 0);
    EXPECT_TRUE(world.objects().of_type("enemy").empty());
    EXPECT_FALSE(world.objects().move(camp, {0, 0, 0}));
}

TEST_F(ObjectsTest, AMoveGlidesOverOneTickUnlessItIsAJump) {
    World world = world_of("sprites: {s: {image: art/pawn.png, pivot: [0, 0]}}\nobjects: [{sprite: s, at: [0, 0]}]");
    const auto halfway = [&] {
        return corner_of(draw(world, world.begin_frame({{0, 0}, 1, {200, 200}}, 0.5)), red) - 100;
    };
    world.tick();
    must(world.objects().move(ObjectId{0}, {2, 0, 0}));
    EXPECT_EQ(halfway(), glm::ivec2(32, 16));
    world.tick();
    EXPECT_EQ(halfway(), glm::ivec2(64, 32));
    must(world.objects().move(ObjectId{0}, {0, 1, 0}, Move::jump));
    EXPECT_EQ(halfway(), glm::ivec2(-32, 16));
    EXPECT_FALSE(world.objects().move(ObjectId{0}, {NAN, 0, 0}));
}

TEST_F(ObjectsTest, AnObjectCanBeRestyled) {
    World world = world_of(camp_scene);
    must(world.objects().restyle(ObjectId{0}, {.sprite = must(world.sprite("pawn")), .layer = 5, .scale = {2, 1}}));
    EXPECT_EQ(reds(world), 3 * 8 * 12);
    EXPECT_FALSE(world.objects().restyle(ObjectId{0}, {.sprite = SpriteId{0}, .frame = 1}));
}

TEST_F(ObjectsTest, PathsAreWalkedAtTheirSpeed) {
    const auto at = [&](const std::string& mode, std::uint32_t tick) {
        World world = world_of(
            "sprites: {s: {image: art/pawn.png}}\nobjects: [{sprite: s, at: [1, 1], path: {points: [[4, 1], [4, 5]], "
            "speed: 0.25, mode: " +
            mode + "}}]");
        world.tick(tick);
        const Sprite sprite = must(must(world.objects().get(ObjectId{0})).sprite);
        return glm::vec4(glm::vec2(sprite.at), glm::sign(sprite.direction));
    };
    EXPECT_EQ(at("loop", 20), glm::vec4(4, 3, 0, 1));
    EXPECT_EQ(at("loop", 48 * 1000 + 38), glm::vec4(2.5, 3, -1, -1));
    EXPECT_EQ(at("ping_pong", 48), glm::vec4(3, 1, -1, 0));
    EXPECT_EQ(at("once", 999), glm::vec4(4, 5, 0, 1));
}

TEST_F(ObjectsTest, PositionsMayBeInAnotherEnginesAxes) {
    World world = world_of(R"(
object_axes: {preset: monogame, per_tile: 2, per_step: 0.5, origin: [10, 0, 0]}
prefabs: {pair: [{name: b, at: [2, 0, 0]}]}
objects: [{name: a, prefab: pair, at: [14, 1, -6]}])");
    EXPECT_EQ(named(world, "a").at, glm::vec3(2, 3, 2));
    EXPECT_EQ(named(world, "a.b").at, glm::vec3(3, 3, 2));
}

TEST_F(ObjectsTest, AScenesSpriteKeysReachThePicture) {
    World world = world_of(R"(
sprites: {pawn: {image: art/pawn.png}}
objects:
  - {sprite: pawn, at: [0, 0], sort_at: [5, 5], scale: [2, 1], rotation: 90, flip_y: true, tint: "#ff0000"}
  - {sprite: pawn, at: [0.125, 0.125], scale: 4})");
    const Image picture = draw(world, {{0, 0}, 1, {100, 100}});
    EXPECT_EQ(count_of(picture, {red.r, 0, 0, 255}), 16 * 12);
    EXPECT_EQ(corner_of(picture, {red.r, 0, 0, 255}), glm::ivec2(50 - 12, 50 - 8));
}

TEST(OrThrow, ThrowsTheMessageOfAFailureOnly) {
    or_throw({});
    EXPECT_THAT([] { or_throw(fail(ErrorCode::io, "no room")); }, testing::ThrowsMessage<std::exception>("no room"));
}

using ObjectSearch = Stage;

TEST_F(ObjectSearch, GivesTheFirstOfANameThatIsNotRemoved) {
    // Each name comes three times, and so does its child's.
    constexpr int count = 300;
    std::string scene = "prefabs: {p: [{name: door}]}\nobjects:\n";
    for (int i = 0; i < count; ++i) scene += "  - {name: n" + std::to_string(i % 100) + ", prefab: p, at: [0, 0]}\n";
    World world = world_of(scene);
    Objects objects = world.objects();
    const auto scan = [&](const std::string& name) {
        for (std::size_t index = 0; index < objects.size(); ++index) {
            if (objects.get(ObjectId{index}).value_or(Object()).name == name) return ObjectId{index};
        }
        return ObjectId();
    };
    for (int turn = 0; turn < count; ++turn) {
        const int parent = turn * 7 % count;
        const std::string name = "n" + std::to_string(parent % 100);
        ASSERT_EQ(must(objects.find(name)), scan(name));
        must(objects.remove(ObjectId{2 * parent}));
        for (const std::string& sought : {name, name + ".door"})
            ASSERT_EQ(objects.find(sought).value_or(ObjectId()), scan(sought)) << sought;
    }
    EXPECT_FALSE(objects.find("other"));
    EXPECT_FALSE(world_of("version: 1").objects().find("n0"));
}

}  // namespace
}  // namespace laige::test
