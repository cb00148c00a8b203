#include <random>
#include <set>

#include <glm/geometric.hpp>

#include "screen/block_font.hpp"

namespace laige::test {
namespace {

std::set<std::uint64_t> ids_of(std::span<const Hit> hits) {
    std::set<std::uint64_t> ids;
    for (const Hit& hit : hits) EXPECT_TRUE(ids.insert(hit.id).second) << "twice: " << hit.id;
    return ids;
}

bool shows_in(const Image& image, glm::ivec2 first, glm::ivec2 last) {
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (image.contains({x, y}) && image[{x, y}].a != 0) return true;
        }
    }
    return false;
}

/// On the plane z = 0, by trying many points of the rectangle.
std::set<std::pair<int, int>> cells_under(const View& view, glm::dvec2 first, glm::dvec2 last) {
    constexpr int steps = 200;
    std::set<std::pair<int, int>> cells;
    for (int y = 0; y <= steps; ++y) {
        for (int x = 0; x <= steps; ++x) {
            const glm::ivec2 cell = view.grid_pick(glm::mix(first, last, glm::dvec2(x, y) / double{steps}));
            cells.emplace(cell.x, cell.y);
        }
    }
    return cells;
}

class Selection : public Stage {
protected:
    Selection() {
        Image ring({12, 12}, red);
        fill(ring, {2, 2}, {8, 8}, transparent);
        workspace.write("ring.png", ring);
    }

    const std::string rings = "sprites: {ring: {image: ring.png, pivot: [6, 6]}}\n";
    const std::string three_maps = R"(
tiles: {t: {top: art/turf.png}}
tilemaps:
  - {name: low, cells: [t t, t t]}
  - {name: path, cells: t, kind: overlay}
  - {name: roof, cells: t, layer: 1}
)";
    const Camera camera{{0, 0}, 1, {200, 200}};
};

TEST_F(Selection, FindsTheSpritesThatEachDrawnAloneWouldShowInTheRectangle) {
    World world = world_of(rings);
    Renderer renderer = renderer_for(world.pack());
    std::mt19937 random(1);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    const Camera close{{0.3, 0.1}, 2, {200, 150}};
    std::vector<Sprite> sprites;
    std::vector<Image> alone;
    for (std::uint64_t id = 0; id < 60; ++id) {
        sprites.push_back({.sprite = SpriteId{0},
                           .at = {between(-1, 1.6F), between(-1, 1.4F), between(0, 1)},
                           .scale = {between(1, 3), between(1, 3)},
                           .rotation = id % 2 == 0 ? 0 : between(0, 6),
                           .flip_x = id % 3 == 0,
                           .facing = id % 5 == 0 ? Facing::ground : Facing::camera,
                           .part = id % 7 == 0 ? std::optional(PixelRect{0, 3, 7, 9}) : std::nullopt,
                           .id = id});
        Frame& frame = world.begin_frame(close);
        frame.add(sprites.back());
        alone.push_back(draw(renderer, frame));
    }
    Frame& frame = world.begin_frame(close);
    for (const Sprite& sprite : sprites) frame.add(sprite);
    must(frame.build());
    std::size_t found = 0;
    for (int round = 0; round < 100; ++round) {
        const glm::ivec2 first(between(2, 180), between(2, 130));
        const glm::ivec2 last =
            glm::min(first + glm::ivec2(random() % (1 + 2 * round), random() % (1 + round)), {196, 146});
        const auto ids = ids_of(frame.pick_all({last.x, first.y}, {first.x + 0.9, last.y + 0.9}));
        found += ids.size();
        for (std::uint64_t id = 0; id < sprites.size(); ++id) {
            // A slanted corner can reach between the middles of pixels.
            const int slack = sprites[id].rotation != 0 || sprites[id].facing == Facing::ground ? 2 : 0;
            const int room = ids.contains(id) ? slack : 0;
            EXPECT_EQ(shows_in(alone[id], first - room, last + room), ids.contains(id)) << round << " " << id;
        }
    }
    EXPECT_GT(found, 500);
}

TEST_F(Selection, GivesEachCellObjectAndSpriteOnceAndInOrder) {
    World world = world_of(small_scene);
    Frame& frame = world.begin_frame(camera);
    frame.add({.sprite = SpriteId{0}, .at = {1, 1, 0}, .id = 9});
    frame.add({.sprite = SpriteId{0}, .at = {0, 0, 2}, .id = 4});
    frame.add({.sprite = SpriteId{0}, .tint = transparent});
    frame.add({.sprite = SpriteId{0}, .layer = 3});
    world.show_layer(3, false);
    must(frame.build());
    const std::span<const Hit> hits = frame.pick_all({-INFINITY, -5}, {1e30, 900});
    ASSERT_EQ(hits.size(), 8);
    std::set<std::tuple<double, double, double>> cells;
    for (const Hit& hit : hits.first(5)) cells.emplace(hit.point.x, hit.point.y, hit.point.z);
    EXPECT_EQ(cells, (decltype(cells){{0.5, 0.5, 0}, {1.5, 0.5, 0}, {2.5, 0.5, 1}, {1.5, 1.5, 2}, {2.5, 1.5, 1}}));
    EXPECT_EQ(hits[5].object, must(world.objects().find("pawn")));
    EXPECT_EQ(hits[6].id, 9);
    EXPECT_EQ(hits[7].point, glm::dvec3(0, 0, 2));

    EXPECT_EQ(frame.pick_all({0, 0}, {200, 200}, {.tiles = false, .sprites = false}).size(), 1);
    EXPECT_TRUE(frame.pick_all({NAN, 0}, {200, 200}).empty());
    EXPECT_TRUE(frame.pick_all({200, 0}, {300, 200}).empty());
    EXPECT_TRUE(world.begin_frame(camera).pick_all({0, 0}, {200, 200}).empty());
}

TEST_F(Selection, FindsTheCellsUnderTheRectangleNearAndFar) {
    std::string row;
    std::string grid;
    for (int count = 0; count < 64; ++count) row += "t ";
    for (int count = 0; count < 64; ++count) grid += row + "\n";
    workspace.write("cells.txt", grid);
    // With so few quads reserved, the second zoom is a far view.
    World world = world_of("tiles: {t: {top: art/turf.png}}\ntilemaps: [{cells: {file: cells.txt}}]",
                           {.reserved_tile_quads = 64});
    for (const double zoom : {0.5, 0.04}) {
        const Camera view{{32.1, 32.3}, zoom, {200, 200}};
        Frame& frame = world.begin_frame(view);
        must(frame.build());
        const glm::dvec2 first(90.5, 95.5);
        const glm::dvec2 last(110.5, 104.5);
        std::set<std::pair<int, int>> got;
        for (const Hit& hit : frame.pick_all(first, last)) got.emplace(hit.cell.x, hit.cell.y);
        const View solver(world.projection(), view);
        EXPECT_TRUE(std::ranges::includes(got, cells_under(solver, first + 0.02, last - 0.02))) << zoom;
        EXPECT_TRUE(std::ranges::includes(cells_under(solver, first - 0.1, last + 0.1), got)) << zoom;
    }
}

TEST_F(Selection, PicksSeeThroughWhatIsNotPickable) {
    World world = world_of(R"(
tiles: {t: {top: art/turf.png}}
sprites: {pawn: {image: art/pawn.png}, hut: {image: art/pawn.png, footprint: [1, 1]}}
tilemaps: [{cells: t}]
objects: [{name: pawn, sprite: pawn, at: [0.5, 0.5]}]
)");
    const ObjectId pawn = must(world.objects().find("pawn"));
    const glm::dvec2 on_pawn(100.5, 110.5);
    for (const bool pickable : {true, false}) {
        Sprite look = must(must(world.objects().get(pawn)).sprite);
        look.pickable = pickable;
        must(world.objects().restyle(pawn, look));
        Frame& frame = world.begin_frame(camera);
        for (int count = 0; count < 70; ++count)
            frame.add({.sprite = must(world.sprite("hut")), .at = {0.6, 0.6, 0}, .tint = green, .pickable = false});
        EXPECT_GT(count_of(draw(world, frame), red * green), 50);
        EXPECT_EQ(must(frame.pick(on_pawn)).kind, pickable ? HitKind::object : HitKind::tile);
        EXPECT_EQ(frame.pick_all({0, 0}, {200, 200}, {.tiles = false}).size(), pickable ? 1 : 0);
    }
}

TEST_F(Selection, AFilterNamesSeveralTilemaps) {
    World world = world_of(three_maps);
    const std::array lower{must(world.tilemap("low")), must(world.tilemap("path"))};
    Frame& frame = world.begin_frame(camera);
    must(frame.build());
    const glm::dvec2 on_all(100.5, 116.5);
    EXPECT_EQ(world.name(must(frame.pick(on_all)).tilemap), "roof");
    EXPECT_EQ(world.name(must(frame.pick(on_all, {.tilemaps = lower})).tilemap), "path");
    EXPECT_EQ(world.name(must(frame.pick(on_all, {.tilemap = lower[0]})).tilemap), "low");
    EXPECT_EQ(frame.pick_all({0, 0}, {200, 200}, {.tilemaps = lower}).size(), 5);
    EXPECT_EQ(frame.pick_all({0, 0}, {200, 200}, {.tilemap = lower[1], .tilemaps = std::span(lower).first(1)}).size(),
              5);
    EXPECT_FALSE(frame.pick(on_all, {.tilemaps = std::array{TilemapId{7}, TilemapId{}}}));
}

TEST_F(Selection, APickGivesThePointThatWasHit) {
    World world = world_of(small_scene);
    const Camera view{{1.2, 0.7}, 2.5, {600, 400}};
    Frame& frame = world.begin_frame(view);
    must(frame.build());
    // On a top, a left wall, a right wall, and half a step up the middle of the pawn.
    for (const glm::dvec3 point : {glm::dvec3(1.3, 1.8, 2), {1.25, 2, 0.7}, {3, 1.5, 0.4}, {0.5, 0.5, 0.5}}) {
        const PickFilter filter{.tiles = point.x != point.y};
        must(world.show(TilemapId{0}, filter.tiles));
        must(world.begin_frame(view).build());
        const Hit hit = must(frame.pick(View(world.projection(), view).world_to_screen(point), filter));
        EXPECT_LT(glm::distance(hit.point, point), 1e-3) << point.x;
    }
}

}  // namespace
}  // namespace laige::test
