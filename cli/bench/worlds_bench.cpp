#include <memory>
#include <random>

#include "benchmarks.hpp"
#include "failure.hpp"
#include "game.hpp"
#include "noise.hpp"
#include "reference_ground.hpp"
#include "timing.hpp"

// Worlds that a game makes and changes.

namespace laige::cli {
namespace {

constexpr TilemapId ground{0};

std::vector<std::byte> bake_empty_world() {
    const SourceFolder folder;
    folder.write("roads.png", mottled({47 * 32, 3 * 32}, 60, 0));
    folder.write("house.png", mottled({64, 64}, 61, 64));
    return bake_source(folder.write("empty.yaml", "tiles:\n" + write_ground_tiles(folder) + R"(
  road: {top: roads.png, grid: [32, 32], join: blob, variants: [4, 2, 1]}
  paving: {top: roads.png, rect: [0, 0, 32, 32]}
sprites: {house: {image: house.png, footprint: [1, 1]}}
tilemaps: [{name: ground}]
)"));
}

/// The reference ground, as a generator would hand it over.
struct Land {
    explicit Land(int side) : rect{{0, 0}, {side, side}} {
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                tiles.emplace_back(ground_kind(x, y));
                heights.push_back(plateau_height(x, y));
            }
        }
    }

    void for_each_cell(const auto& visit) const {
        for (std::size_t index = 0; index < tiles.size();) {
            for (int x = 0, y = static_cast<int>(index) / rect.size.x; x < rect.size.x; ++x)
                visit(glm::ivec2(x, y), index++);
        }
    }

    void write(World& world, bool by_cell = false) const {
        if (by_cell) {
            for_each_cell([&](glm::ivec2 at, std::size_t index) {
                require(world.edit(ground, at, {.tile = tiles[index], .height = heights[index]}));
            });
        } else {
            require(world.write_cells(ground, rect, {.tiles = tiles, .heights = heights}));
        }
    }

    CellRect rect;
    std::vector<TileId> tiles;
    std::vector<int> heights;
};

World generated(const Pack& pack, const Land& land) {
    World world = require(World::create(pack));
    land.write(world);
    return world;
}

Subjects timing(const std::function<void()>& work) {
    return {{own_subject, [work] { return microseconds_of(work); }}};
}

void build_frame(World& world, const Camera& camera) {
    require(world.begin_frame(camera).build());
}

/// Over a land that is there already, so that neither way pays for fresh memory.
Subjects written(const Pack& pack, bool by_cell) {
    const auto land = std::make_shared<Land>(512);
    const auto world = std::make_shared<World>(generated(pack, *land));
    return {{own_subject, [=] {
                 std::ranges::reverse(land->tiles);
                 std::ranges::reverse(land->heights);
                 return microseconds_of([&] { land->write(*world, by_cell); });
             }}};
}

Subjects generated_anew(const Pack& pack, bool by_cell) {
    return {{own_subject, [=, land = std::make_shared<Land>(512)] {
                 World world = require(World::create(pack));
                 return microseconds_of([&] { land->write(world, by_cell); });
             }}};
}

Subjects read_back(const Pack& pack, bool by_cell) {
    const auto land = std::make_shared<Land>(512);
    return timing([=, world = std::make_shared<World>(generated(pack, *land))] {
        if (!by_cell) {
            require(world->read_cells(ground, land->rect, {.tiles = land->tiles, .heights = land->heights}));
            return;
        }
        land->for_each_cell([&](glm::ivec2 at, std::size_t index) {
            const Cell cell = require(world->cell(ground, at));
            land->tiles[index] = cell.tile;
            land->heights[index] = cell.height;
        });
    });
}

/// Paints 200 by 200 cells, all in view, and builds the frame.
Subjects painted(const Pack& pack, const std::string& tile_name, bool by_cell) {
    const auto land = std::make_shared<Land>(200);
    const auto world = std::make_shared<World>(generated(pack, *land));
    const Camera camera{{100, 100}, 0.14, full_hd};
    return {{own_subject, [=, tile = require(world->tile(tile_name))] {
                 land->write(*world);
                 build_frame(*world, camera);
                 return microseconds_of([&] {
                     if (by_cell) {
                         land->for_each_cell([&](glm::ivec2 at, std::size_t /*index*/) {
                             require(world->edit(ground, at, {.tile = tile}));
                         });
                     } else {
                         require(world->write_cells(ground, land->rect, {.tiles = {&tile, 1}}));
                     }
                     build_frame(*world, camera);
                 });
             }}};
}

/// A square of them, three cells apart.
void spawn_houses(World& world, int columns) {
    const SpriteId house = require(world.sprite("house"));
    for (int index = 0; index < columns * columns; ++index)
        require(world.objects().spawn(
            {.sprite = {house}, .at = glm::vec2(index % columns, index / columns) * 3.0F + 0.5F}));
}

constexpr int many_houses = 317;
const Camera town_camera{{40, 40}, 1, full_hd};

std::shared_ptr<World> town(const Pack& pack, int columns) {
    auto world = std::make_shared<World>(generated(pack, Land(1000)));
    spawn_houses(*world, columns);
    return world;
}

Subjects town_frames(const Pack& pack, int columns) {
    return timing([world = town(pack, columns)] {
        world->tick();
        build_frame(*world, town_camera);
    });
}

Subjects spawned(const Pack& pack) {
    return {{own_subject, [pack] {
                 World world = require(World::create(pack));
                 return microseconds_of([&] { spawn_houses(world, many_houses); });
             }}};
}

Subjects area_queries(const Pack& pack) {
    return timing([world = town(pack, many_houses), random = std::make_shared<std::mt19937>(1)] {
        const glm::vec2 corner((*random)() % 900, (*random)() % 900);
        keep(world->objects().in_area({corner, corner + 20.0F}).data());
    });
}

/// After one change: a new snapshot, and the cells in which it differs from the last.
Subjects snapshots(const Pack& pack, int columns, const std::function<void(World&)>& change) {
    return timing([change, world = town(pack, columns)] {
        const Snapshot before = require(world->snapshot());
        world->tick();
        change(*world);
        if (require(world->snapshot()).changes_since(before).empty()) throw Failure("the change was not noticed");
    });
}

void raise_a_cell(World& world) {
    require(world.edit(ground, {5, 5}, {.height = 100 + static_cast<int>(world.ticks() % 2)}));
}

void move_a_house(World& world) {
    require(world.objects().place_on_ground(ObjectId{0}, {-1 - world.ticks() % 2, 0}));
}

Subjects tinted_tilemap(const Pack& pack) {
    return timing([world = town(pack, 0)] {
        world->tick();
        require(world->set_tint(ground, {static_cast<std::uint8_t>(world->ticks()), 200, 200}));
        build_frame(*world, {{500, 500}, 0.25, full_hd});
    });
}

Subjects saves(const Pack& pack, int columns, bool restores) {
    const auto world = town(pack, columns);
    const auto bytes = std::make_shared<std::vector<std::byte>>(require(world->save_edits()));
    Subjects subjects = timing([=] {
        if (restores) {
            require(world->restore_edits(*bytes));
        } else {
            *bytes = require(world->save_edits());
        }
    });
    subjects.front().figures = [bytes] { return Figures{{"bytes", bytes->size()}}; };
    return subjects;
}

}  // namespace

BenchReport bench_worlds(const CaseChoice& choice) {
    const std::vector<std::byte> bytes = bake_empty_world();
    const Pack pack = require(Pack::from_memory(bytes));
    constexpr int few = 20;
    return run_cases("worlds",
                     {
                         {"write-cells", "", [&] { return written(pack, true); }, few},
                         {"write-rect", "write-cells", [&] { return written(pack, false); }, few},
                         {"generate-cells", "", [&] { return generated_anew(pack, true); }, few},
                         {"generate-rect", "generate-cells", [&] { return generated_anew(pack, false); }, few},
                         {"read-cells", "", [&] { return read_back(pack, true); }, few},
                         {"read-rect", "read-cells", [&] { return read_back(pack, false); }, few},
                         {"paint-plain", "", [&] { return painted(pack, "paving", true); }},
                         {"paint-joins", "paint-plain", [&] { return painted(pack, "road", true); }},
                         {"fill-plain", "", [&] { return painted(pack, "paving", false); }},
                         {"fill-joins", "fill-plain", [&] { return painted(pack, "road", false); }},
                         {"tilemap-tint", "", [&] { return tinted_tilemap(pack); }},
                         {"spawn", "", [&] { return spawned(pack); }, few},
                         {"town-small", "", [&] { return town_frames(pack, 32); }},
                         {"town-large", "town-small", [&] { return town_frames(pack, many_houses); }},
                         {"area", "", [&] { return area_queries(pack); }},
                         {"snapshot-cell", "", [&] { return snapshots(pack, many_houses, raise_a_cell); }},
                         {"snapshot-building", "", [&] { return snapshots(pack, many_houses, move_a_house); }, few},
                         {"save-land", "", [&] { return saves(pack, 0, false); }, few},
                         {"restore-land", "", [&] { return saves(pack, 0, true); }, few},
                         {"save-town", "", [&] { return saves(pack, many_houses, false); }, few},
                         {"restore-town", "", [&] { return saves(pack, many_houses, true); }, few},
                     },
                     choice);
}

}  // namespace laige::cli
