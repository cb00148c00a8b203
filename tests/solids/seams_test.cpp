#include "solids/solid_stage.hpp"

namespace laige::test {
namespace {

/// Tops are grey, faces along x red, and faces along y green.
class ShapeSeams : public Stage {
protected:
    ShapeSeams() {
        for (const auto& [name, colour] : {std::pair("top.png", grey), {"left.png", red}, {"right.png", green}})
            workspace.write(name, Image({8, 8}, colour));
    }

    /// The pixels of another colour, over the face from `corner` along two edges.
    static int strays(World& world, const Camera& camera, glm::dvec3 corner, glm::dvec3 across, glm::dvec3 up,
                      Colour colour) {
        constexpr int points = 200;
        const Image picture = draw(world, camera);
        const View view(world.projection(), camera);
        int count = 0;
        for (int i = 0; i < points * points; ++i) {
            const glm::dvec2 share = glm::dvec2(glm::ivec2(i % points, i / points)) / double{points};
            const glm::ivec2 pixel = view.world_to_screen(corner + across * share.x + up * share.y);
            count += close_to(picture[pixel], colour) ? 0 : 1;
        }
        return count;
    }
};

TEST_F(ShapeSeams, TilesThatMeetShowNothingOfTheFacesBetweenThem) {
    for (const std::string settings : {"", "filter: linear", "projection: isometric", "projection: {tile: [62, 31]}",
                                       "projection: {tile: [64, 33.5]}"}) {
        World world = world_of(settings + R"(
tiles: {block: {top: top.png, side: [left.png, right.png], boxes: [[[0, 0, 0], [1, 1, 2]]]}}
tilemaps:
  - {name: lower, kind: upright, cells: [block block block, block block block, block block block]}
  - {name: upper, kind: upright, cells: [block block block, block block block, block block block], lift: 2})");
        for (const double zoom : {0.3, 0.7, 1.0, 1.37, 2.0}) {
            const Camera camera{{0.51, 0.53}, zoom, {480, 400}};
            SCOPED_TRACE(settings + " at " + std::to_string(zoom));
            EXPECT_EQ(strays(world, camera, {0.3, 0.3, 4}, {2.4, 0, 0}, {0, 2.4, 0}, grey), 0);
            EXPECT_EQ(strays(world, camera, {0.3, 3, 0.5}, {2.4, 0, 0}, {0, 0, 3}, red), 0);
            EXPECT_EQ(strays(world, camera, {3, 0.3, 0.5}, {0, 2.4, 0}, {0, 0, 3}, green), 0);
        }
    }
}

TEST_F(ShapeSeams, OfTwoFacesInOnePlaneTheLaterShowsWhateverTheirScales) {
    for (const double scale : {0.75, 1.0, 1.5, 2.0}) {
        // Both have a face in the plane y = 0. The second is between pixels.
        World world = world_of(R"(
sprites:
  wall: {top: top.png, side: [left.png, left.png], boxes: [[[-2, -1, 0], [2, 0, 6]]]}
  door: {top: top.png, side: [right.png, right.png], boxes: [[[-0.5, -0.25, 0], [0.5, 0, 3]]]}
objects:
  - {sprite: wall, at: [0, 0, 0], scale: )" +
                               std::to_string(scale) + R"(}
  - {name: door, sprite: door, at: [0.54, 0, 0]})");
        for (const double zoom : {1.0, 2.0}) {
            const Camera camera{{0, 0}, zoom, {300, 300}};
            EXPECT_EQ(strays(world, camera, {0.15, 0, 0.3}, {0.8, 0, 0}, {0, 0, 2.4}, green), 0)
                << scale << ' ' << zoom;
            Frame& frame = world.begin_frame(camera);
            must(frame.build());
            for (int row = 0; row < 12; ++row)
                EXPECT_EQ(must(frame.pick({170.5, 140.5 + row})).object, must(world.objects().find("door")));
        }
    }
}

}  // namespace
}  // namespace laige::test
