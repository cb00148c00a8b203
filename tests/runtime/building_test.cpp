#include <fmt/format.h>

#include "support/ray_cast.hpp"
#include "support/stage.hpp"

namespace laige::test {
namespace {

/// In the truth a building is more ground; laige gets one picture of it, with a footprint.
class Building : public Stage {
protected:
    /// Writes the picture, and gives the sprite's line. The pivot is the footprint's centre.
    std::string paint_box(const std::string& name, glm::ivec3 size, const std::string& cap = "") {
        Model box = model;
        box.grounds = {box_at({0, 0}, size)};
        box.billboards.clear();
        Truth truth = cast_rays(box, {glm::dvec2(size) / 2.0, 1, {320, 320}});
        for (std::size_t i = 0; i < truth.seen.pixels.size(); ++i) {
            if (truth.seen.pixels[i] == Seen{}) truth.picture.pixels[i] = transparent;
        }
        workspace.write(name + ".png", truth.picture);
        return fmt::format("sprites:\n  {0}: {{image: {0}.png, pivot: [160, 160], footprint: [{1}, {2}{3}]}}\n", name,
                           size.x, size.y, cap);
    }

    static Ground box_at(glm::ivec2 corner, glm::ivec3 size) {
        Ground box;
        for (int i = 0; i < size.x * size.y; ++i)
            box.columns[{corner.x + i % size.x, corner.y + i / size.x}] = {0, size.z};
        return box;
    }

    /// Puts people on most cells that `taken` leaves free.
    void crowd(const Ground& taken) {
        for (const auto& [cell, column] : model.grounds[0].columns) {
            if (!taken.columns.contains(cell) && maker.between(0, 2) > 0)
                model.billboards.push_back(maker.figure({cell.first + 0.4375, cell.second + 0.5625, 0}));
        }
    }

    Maker maker{1};
    Model model = maker.terrain(0, 0);
    Camera camera{{3.5, 3.5}, 1, {560, 400}};
};

TEST_F(Building, ALongWallHidesThoseBehindItAndNoneInFront) {
    for (const glm::ivec3 size : {glm::ivec3(5, 1, 3), glm::ivec3(1, 5, 4), glm::ivec3(3, 2, 2)}) {
        model = maker.terrain(0, 0);
        const Ground wall = box_at({2, 2}, size);
        crowd(wall);
        World world = world_of(replaced(scene_of(model, workspace), "sprites:\n", paint_box("wall", size)));
        Frame& frame = world.begin_frame(camera);
        frame.add({.sprite = must(world.sprite("wall")), .at = {glm::vec2(size) / 2.0F + 2.0F, 0}});
        model.grounds.push_back(wall);
        EXPECT_TRUE(equals_truth(draw(world, frame), cast_rays(model, camera), workspace));
    }
}

TEST_F(Building, AUnitStandsOnACappedRoofAndItPicksAsOneObject) {
    const Ground hall = box_at({2, 3}, {4, 2, 2});
    crowd(hall);
    model.billboards.push_back(maker.figure({2.5, 3.25, 2}));
    World world = world_of(replaced(scene_of(model, workspace), "sprites:\n", paint_box("hall", {4, 2, 2}, ", 2")) +
                           "  - {name: hall, sprite: hall, at: [4, 4]}\n");
    model.grounds.push_back(hall);
    const Truth truth = cast_rays(model, camera);
    Frame& frame = world.begin_frame(camera);
    EXPECT_TRUE(equals_truth(draw(world, frame), truth, workspace));

    const ObjectId id = must(world.objects().find("hall"));
    int hits = 0;
    for (int i = 0; i < 560 * 400; i += 97) {
        const auto hit = frame.pick(glm::dvec2(i % 560, i / 560) + 0.5);
        ASSERT_EQ(hit && hit->kind == Hit::Kind::object && hit->object == id, truth.seen.pixels[i].ground == 1) << i;
        hits += truth.seen.pixels[i].ground == 1 ? 1 : 0;
    }
    EXPECT_GT(hits, 50);
}

TEST_F(Building, AMirroredPictureSwapsItsFootprint) {
    model.paints[0] = {Image({1, 1}, grey), Image({1, 1}, green), Image({1, 1}, green)};
    const Ground wall = box_at({3, 1}, {1, 5, 3});
    crowd(wall);
    World world = world_of(replaced(scene_of(model, workspace), "sprites:\n", paint_box("wall", {5, 1, 3})) +
                           "  - {sprite: wall, at: [3.5, 3.5], flip_x: true}\n");
    model.grounds.push_back(wall);
    EXPECT_TRUE(equals_truth(draw(world, camera), cast_rays(model, camera), workspace));
}

TEST_F(Building, AGameReadsTheFootprintAsPlaced) {
    World world = world_of(R"(
sprites: {barn: {image: art/pawn.png, footprint: [3, 1]}, pawn: {image: art/pawn.png}}
objects:
  - {sprite: barn, at: [0, 0]}
  - {sprite: barn, at: [0, 0], flip_x: true, scale: 2}
  - {sprite: pawn, at: [0, 0]}
  - {name: spawn, at: [0, 0]})");
    const auto footprint = [&](std::uint32_t index) { return must(world.objects().get(ObjectId{index})).footprint; };
    EXPECT_EQ(footprint(0), glm::vec2(3, 1));
    EXPECT_EQ(footprint(1), glm::vec2(2, 6));
    EXPECT_EQ(footprint(2), glm::vec2(0));
    EXPECT_EQ(footprint(3), glm::vec2(0));
}

TEST_F(Building, AUnitInItsBakedShadowStaysWhole) {
    Image hut({200, 120}, {0, 0, 0, 140});
    for (int i = 0; i < 64 * 60; ++i) hut[{68 + i % 64, 30 + i / 64}] = grey;
    workspace.write("hut.png", hut);
    World world = world_of(R"(
sprites: {hut: {image: hut.png, pivot: [100, 80], footprint: [1, 1]}, pawn: {image: art/pawn.png}}
objects: [{sprite: hut, at: [0, 0]}, {sprite: pawn, at: [-2, 0]}, {sprite: pawn, at: [-0.75, -0.75]}])");
    EXPECT_EQ(count_of(draw(world, {{0, 0}, 1, {240, 200}}), red), 8 * 12) << "and the one behind the hut is hidden";
}

}  // namespace
}  // namespace laige::test
