#include "support/stage.hpp"

namespace laige::test {
namespace {

/// A hall of blue light, 64 by 80 pixels, with a pawn and a raised cell wholly behind it.
class AdditiveBuilding : public Stage {
protected:
    World hall_with(const std::string& blend) {
        workspace.write("hall.png", Image({64, 80}, {0, 0, 100, 255}));
        return world_of(R"(
background: "#000000"
tiles: {t: {top: art/turf.png}}
sprites: {hall: {image: hall.png, pivot: [32, 64], footprint: [1, 1]}, pawn: {image: art/pawn.png}}
tilemaps: [{origin: [-2, -2], cells: t, heights: 1}]
objects:
  - {name: pawn, sprite: pawn, at: [-0.75, -0.75, 0]}
  - {name: hall, sprite: hall, at: [0, 0, 0], blend: )" +
                        blend + "}");
    }

    Camera camera{{0, 0}, 1, {100, 200}};
    glm::dvec2 on_pawn{50.5, 70.5};
    glm::dvec2 on_cell{50.5, 42.5};
};

TEST_F(AdditiveBuilding, HidesNothing) {
    World world = hall_with("additive");
    const Image picture = draw(world, camera);
    // Cards are drawn after buildings, so the light does not fall on the pawn.
    EXPECT_EQ(count_of(picture, red), 8 * 12);
    EXPECT_PRED2(close_to, picture[on_cell], (Colour{40, 160, 160, 255}));
}

TEST_F(AdditiveBuilding, BlocksNoPickOfWhatIsBehindIt) {
    for (const std::string blend : {"alpha", "additive"}) {
        World world = hall_with(blend);
        Frame& frame = world.begin_frame(camera);
        must(frame.build());
        const std::optional<Hit> object = frame.pick(on_pawn);
        EXPECT_EQ(must(world.objects().get(must(object).object)).name, blend == "alpha" ? "hall" : "pawn");
        EXPECT_EQ(frame.pick(on_cell, {.objects = false}).has_value(), blend == "additive") << blend;
    }
}

}  // namespace
}  // namespace laige::test
