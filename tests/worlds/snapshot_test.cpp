#include <atomic>
#include <map>
#include <thread>

#include <gmock/gmock.h>

#include "support/model.hpp"
#include "worlds/colony.hpp"

namespace laige::test {
namespace {

using SnapshotTest = Stage;

/// Of one cell: both tiles, the ground's own height, the plants' height and the building.
using Facts = std::tuple<TileId, TileId, int, int, ObjectId>;
using FactsByRow = std::map<std::pair<int, int>, Facts>;

FactsByRow facts_near_origin(const auto& facts_at) {
    FactsByRow facts;
    for (int y = -24; y < 24; ++y) {
        for (int x = -24; x < 24; ++x) facts[{y, x}] = facts_at(glm::ivec2(x, y));
    }
    return facts;
}

FactsByRow facts_of(World& world) {
    std::vector<std::pair<ObjectId, Object>> objects;
    for (const ObjectId id : world.objects().all()) objects.emplace_back(id, must(world.objects().get(id)));
    return facts_near_origin([&](glm::ivec2 at) {
        ObjectId building;
        for (const auto& [id, object] : objects) {
            const glm::vec2 apart =
                glm::abs(glm::vec2(object.at) - (glm::vec2(at) + 0.5F)) - (object.footprint + 1.0F) / 2.0F;
            if (object.visible && object.footprint.x > 0 && apart.x < 0 && apart.y < 0) building = id;
        }
        const Cell ground = must(world.cell(colony_ground, at));
        const Cell plant = must(world.cell(colony_plants, at));
        return Facts{ground.tile, plant.tile, ground.height, plant.height, building};
    });
}

FactsByRow facts_of(const Snapshot& snapshot) {
    return facts_near_origin([&](glm::ivec2 at) {
        EXPECT_EQ(snapshot.ground_height(at), snapshot.height(colony_plants, at));
        return Facts{snapshot.tile(colony_ground, at), snapshot.tile(colony_plants, at),
                     snapshot.height(colony_ground, at), snapshot.height(colony_plants, at), snapshot.building(at)};
    });
}

void change_one_thing(World& world, Maker& maker) {
    Objects objects = world.objects();
    const glm::ivec2 at(maker.between(-18, 18), maker.between(-18, 18));
    const std::vector<ObjectId> all = objects.all();
    const ObjectId any = all[maker.between(0, static_cast<int>(all.size()) - 1)];
    const int choice = maker.between(0, 7);
    if (choice < 3)
        must(world.edit(colony_ground, at, {.tile = TileId{maker.between(-1, 1)}, .height = maker.between(-2, 2)}));
    if (choice == 3) must(world.edit(colony_plants, at, {.tile = TileId{0}, .tint = red}));
    if (choice == 4)
        must(objects.spawn(
            {.sprite = {.sprite = must(world.sprite("hut")), .flip_x = at.x > 0}, .at = glm::vec2(at) / 2.0F}));
    if (choice == 5) must(objects.place_on_ground(any, glm::vec2(at) / 4.0F));
    if (choice == 6) must(all.size() > 9 ? objects.remove(any) : objects.show(any, at.x > 0));
    if (choice == 7) must(objects.restyle(any, {must(world.sprite(at.x > 0 ? "hut" : "pawn"))}));
    world.tick(25);
}

TEST_F(SnapshotTest, KeepsItsMomentAndTellsWhatChangedSince) {
    World world = world_of(
        "chunk_size: 8\n" + replaced(colony_scene, "{name: ground}", "{name: ground, cells: turf slab, heights: -1}"),
        {.cached_chunks = 1});
    const auto start = must(world.save_edits());
    Maker maker(4);
    std::vector<std::pair<Snapshot, FactsByRow>> history{{Snapshot(), facts_of(Snapshot())}};
    for (int round = 0; round < 40; ++round) {
        for (int count = maker.between(0, 6); count > 0; --count) change_one_thing(world, maker);
        if (round == 30) must(world.restore_edits(start));
        const Snapshot now = must(world.snapshot());
        const FactsByRow facts = facts_of(world);
        ASSERT_EQ(facts_of(now), facts) << round;
        const auto& [earlier, earlier_facts] = history[maker.between(0, 1) == 0 ? round : maker.between(0, round)];
        ASSERT_EQ(facts_of(earlier), earlier_facts) << round;
        std::vector<glm::ivec2> changed;
        for (const auto& [at, is] : facts) {
            if (is != earlier_facts.at(at)) changed.emplace_back(at.second, at.first);
        }
        ASSERT_EQ(now.changes_since(earlier), changed) << round;
        history.emplace_back(now, facts);
    }
}

TEST_F(SnapshotTest, OtherThreadsReadItWhileTheWorldChangesAndAfterItIsGone) {
    std::optional<World> world = world_of(colony_scene);
    const CellRect all{{0, 0}, {64, 64}};
    std::vector<std::jthread> readers;
    std::atomic<int> wrong = 0;
    for (int height = 1; height <= 8; ++height) {
        must(world->write_cells(colony_ground, all, {.heights = {&height, 1}}));
        readers.emplace_back([&wrong, height, snapshot = must(world->snapshot())] {
            for (int i = 0; i < 10 * 64 * 64; ++i)
                wrong += snapshot.height(colony_ground, {i % 64, i / 64 % 64}) != height ? 1 : 0;
        });
    }
    world.reset();
    readers.clear();
    EXPECT_EQ(wrong, 0);
}

}  // namespace
}  // namespace laige::test
