#include <type_traits>
#include <unordered_set>

#include <gmock/gmock.h>

#include "laige/world.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

static_assert(TileId{} == no_tile && Sprite{}.sprite == none<SpriteId> && Emitter{}.sprite == none<SpriteId>);
static_assert(index_of(ObjectId{3}) == 3 && static_cast<int>(static_cast<TileId>(std::size_t{7})) == 7);
static_assert(ObjectId{3} < ObjectId{4} && SpriteId{3} < SpriteId{4});
static_assert(sizeof(SpriteId) == 4 && std::is_trivially_copyable_v<SpriteId> && std::is_trivially_copyable_v<TileId>);
static_assert(!std::is_convertible_v<int, TileId> && !std::is_constructible_v<TileId, TilemapId>);
static_assert(!std::is_constructible_v<bool, TileId> && !std::is_constructible_v<bool, SpriteId>);

/// Two scenes that are alike in all but their names, so that only an id's mark tells them apart.
class Ids : public testing::Test {
protected:
    std::vector<std::byte> bake_twins() const {
        const std::string scene = R"(
tiles: {turf: {top: art/turf.png, properties: {cost: 1}}}
sprites:
  pawn: {image: art/pawn.png, clips: {walk: {frames: 0}}}
  rock: {image: art/slab.png, clips: {roll: {frames: 0}}}
tilemaps: [{name: ground, cells: turf, properties: {wet: true}}, {name: far, cells: turf}]
parallax: [{name: hills, tilemap: far}]
prefabs: {pair: [{name: child, type: small, sprite: pawn}]}
objects: [{name: parent, prefab: pair, at: [0, 0]}]
emitters: [{name: smoke, sprite: pawn, at: [0, 0]}])";
        workspace.write("home.yaml", scene);
        workspace.write("away.yaml", scene);
        return workspace.bake_files({"home.yaml", "away.yaml"});
    }

    template <class T>
    static int refusal(const Result<T>& result) {
        return !result && result.error().code == ErrorCode::not_found ? 1 : 0;
    }

    // Each gives how many of the calls that take such an id refuse it.
    int refusals(TileId id) { return refusal(home.edit(TilemapId{0}, {0, 0}, {.tile = id, .height = 2})); }

    int refusals(TilemapId id) {
        return refusal(home.cell(id, {0, 0})) + refusal(home.edit(id, {0, 0}, {.height = 1})) +
               refusal(home.set_heights(id, {})) + refusal(home.show(id, false)) + refusal(home.height_at(id, {0, 0})) +
               refusal(home.extent(id));
    }

    int refusals(ObjectId id) {
        Objects objects = home.objects();
        return refusal(objects.get(id)) + refusal(objects.move(id, {1, 1, 1})) +
               refusal(objects.place_on_ground(id, {1, 1})) + refusal(objects.show(id, false)) +
               refusal(objects.restyle(id, {.sprite = SpriteId{0}}));
    }

    int refusals(ParallaxId id) { return refusal(home.definition(id)) + refusal(home.replace(id, {})); }

    int refusals(EmitterId id) {
        Particles& particles = home.particles();
        return refusal(particles.burst(id, 1)) + refusal(particles.replace(id, {.sprite = SpriteId{0}})) +
               refusal(particles.set_ground(id, 1));
    }

    /// For each way in which a world hands out an id, the refusals of that id at home.
    std::vector<int> refusals_of_ids_from(World& world) {
        Objects objects = world.objects();
        const EmitterId added = must(world.particles().add({.sprite = SpriteId{0}}));
        must(world.particles().burst(added, 1));
        must(home.particles().add({.sprite = SpriteId{0}}));
        return {refusals(must(world.tile("turf"))),
                refusals(world.tiles()[0].id),
                refusals(must(world.cell(TilemapId{0}, {0, 0})).tile),
                refusals(must(world.tilemap("ground"))),
                refusals(world.tilemaps()[0].id),
                refusals(must(world.definition(ParallaxId{0})).tilemap),
                refusals(must(objects.find("parent"))),
                refusals(objects.of_type("small").at(0)),
                refusals(must(objects.get(ObjectId{1})).parent),
                refusals(must(world.parallax("hills"))),
                refusals(must(world.emitter("smoke"))),
                refusals(added),
                refusals(world.particles()[0].emitter)};
    }

    SmallWorkspace workspace;
    std::vector<std::byte> bytes = bake_twins();
    Pack pack = must(Pack::from_memory(bytes));
    World home = must(World::create(pack, {.scene = "home"}));
    World away = must(World::create(pack, {.scene = "away"}));
};

TEST_F(Ids, EveryCallRefusesThoseOfAnotherSceneAndChangesNothing) {
    const auto edits = must(home.save_edits());
    EXPECT_THAT(refusals_of_ids_from(away), testing::ElementsAre(1, 1, 1, 6, 6, 6, 5, 5, 5, 2, 3, 3, 3));
    const ObjectId stranger = must(away.objects().find("parent"));
    EXPECT_EQ(refusal(home.follow(stranger)) + refusal(home.objects().remove(stranger)), 2);
    EXPECT_EQ(refusal(home.replace(ParallaxId{0}, must(away.definition(ParallaxId{0})))), 1);
    EXPECT_EQ(home.follow(stranger).error().message, "object id 0 is of another scene");

    EXPECT_EQ(must(home.save_edits()), edits);
    EXPECT_EQ(home.particles().size(), 0U);
    const Object parent = must(home.objects().get(ObjectId{0}));
    EXPECT_TRUE(parent.visible && parent.at == glm::vec3(0) && !parent.sprite);
}

TEST_F(Ids, WorldsOfOneSceneShareThem) {
    World twin = must(World::create(must(Pack::from_memory(bytes)), {.scene = "home"}));
    EXPECT_THAT(refusals_of_ids_from(twin), testing::Each(0));
}

TEST_F(Ids, NullAndUnknownOnesAreRefusedAlike) {
    for (const std::uint32_t index : {99U, no_index}) {
        EXPECT_EQ(refusals(TilemapId{index}), 6);
        EXPECT_EQ(refusals(ObjectId{index}), 5);
        EXPECT_EQ(refusals(ParallaxId{index}), 2);
        EXPECT_EQ(refusals(EmitterId{index}), 3);
        EXPECT_EQ(refusal(home.particles().add({.sprite = SpriteId{index}})), 1);
        EXPECT_EQ(refusal(home.objects().restyle(ObjectId{0}, {.sprite = SpriteId{index}})), 1);
        EXPECT_EQ(refusal(home.set_parameter(MaterialId{index}, "amount", {})), 1);
        EXPECT_EQ(refusal(pack.clip(SpriteId{index}, "walk")), 1);
    }
    EXPECT_EQ(refusals(TileId{99}), 1);
    EXPECT_EQ(refusal(home.replace(ParallaxId{0}, {.image = ImageId{99}})), 1);
    EXPECT_EQ(home.show({}, true).error().message, "tilemap id is null");
    EXPECT_EQ(home.show(TilemapId{99}, true).error().message, "tilemap id 99 names nothing");
}

TEST_F(Ids, NamesAndPropertiesAreEmptyForAnotherScenes) {
    const TileId turf = must(away.tile("turf"));
    const TilemapId ground = must(away.tilemap("ground"));
    EXPECT_EQ(away.properties(turf).size() + away.properties(ground).size(), 2U);
    EXPECT_EQ(home.properties(turf).size() + home.properties(ground).size(), 0U);
    EXPECT_EQ(home.name(turf), "");
    EXPECT_EQ(home.name(ground), "");
    EXPECT_EQ(home.name(TileId{index_of(turf)}), "turf");
}

TEST_F(Ids, OnlyTheIndexIsComparedAndHashed) {
    const std::unordered_set tiles{must(home.tile("turf")), must(away.tile("turf")), TileId{0}};
    EXPECT_EQ(tiles.size(), 1U);
}

TEST_F(Ids, ASpriteServesInAnySceneButOnlyWithItsOwnClips) {
    const SpriteId pawn = must(away.sprite("pawn"));
    const ClipId walk = must(pack.clip(pawn, "walk"));
    const ClipId roll = must(pack.clip(must(away.sprite("rock")), "roll"));
    must(home.objects().restyle(ObjectId{1}, {.sprite = pawn, .clip = walk}));
    EXPECT_EQ(refusal(home.objects().restyle(ObjectId{1}, {.sprite = pawn, .clip = roll})), 1);
    EXPECT_EQ(must(must(home.objects().get(ObjectId{1})).sprite).clip, walk);
}

}  // namespace
}  // namespace laige::test
