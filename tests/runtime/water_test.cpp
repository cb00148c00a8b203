#include "support/stage.hpp"

namespace laige::test {
namespace {

/// A pond one step deep, whose water stands at -0.25, with a wader 40 pixels tall in its middle.
class Water : public Stage {
protected:
    World pond(const std::string& more_objects = "") {
        workspace.write("water.png", Image({4, 4}, {0, 0, 255, 128}));
        workspace.write("wader.png", Image({2, 40}, red));
        return world_of(R"(
tiles: {t: {top: art/turf.png}, w: {top: water.png}}
sprites: {wader: {image: wader.png}}
tilemaps:
  - {name: pond, kind: water, cells: [w w w, w w w, w w w], heights: 0, lift: -0.25}
  - {cells: [t t t, t t t, t t t], heights: [-1 -1 -1, -1 -1 -1, -1 -1 0]}
objects:
  - {name: wader, sprite: wader, at: [1.25, 1.25]}
)" + more_objects);
    }

    static constexpr Colour wet_red{100, 20, 148, 255};
    static constexpr Colour wet_green{20, 80, 158, 255};
};

TEST_F(Water, AWadersLegsAreTintedAndItsBodyIsDry) {
    World world = pond();
    // Its feet are at pixel row 56, so the surface crosses it at row 44.
    const Image column = draw(world, {world.projection().to_ground({0.5, 36}), 1, {1, 40}});
    for (int y = 0; y < 40; ++y) EXPECT_PRED2(close_to, (column[{0, y}]), 16 + y < 44 ? red : wet_red) << y;
    EXPECT_PRED2(close_to, colour_at(world, 10, 40), wet_green);
}

TEST_F(Water, TheBankAndWhoeverStandsOnItStayDry) {
    World world = pond("  - {sprite: wader, at: [2.75, 2.25]}");
    EXPECT_EQ(colour_at(world, 0, 80), green);
    for (const int y : {79, 60, 41}) EXPECT_EQ(colour_at(world, 16, y), red);
}

TEST_F(Water, APickFindsTheWaderThroughItAndTheWaterElsewhere) {
    World world = pond();
    Frame& frame = world.begin_frame({{0, 0}, 1, {200, 200}});
    must(frame.build());
    EXPECT_EQ(must(frame.pick({100.5, 150.5})).kind, Hit::Kind::object);
    EXPECT_EQ(world.name(must(frame.pick({110.5, 140.5})).tilemap), "pond");
    EXPECT_EQ(world.name(must(frame.pick({100.5, 180.5})).tilemap), "ground");
    EXPECT_EQ(must(world.height_at(must(world.tilemap("pond")), {0.2, 2.9})), -0.25F);
    EXPECT_EQ(must(world.height_at(must(world.tilemap("pond")), {3, 0})), std::nullopt);
}

}  // namespace
}  // namespace laige::test
