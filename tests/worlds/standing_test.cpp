#include "support/stage.hpp"

namespace laige::test {
namespace {

using Standing = Stage;

TEST_F(Standing, IsOnGroundThatRisesWithoutAGapAndUnderABridge) {
    World world = world_of(R"(
tiles: {t: {top: art/turf.png}}
sprites: {pawn: {image: art/pawn.png}}
tilemaps:
  - {name: floor,   cells: t t t t t ., heights: 1}
  - {name: tower,   cells: . . t . . ., heights: 5, base: 2}
  - {name: terrace, cells: . t t . . ., heights: 2, base: 1}
  - {name: bridge,  cells: . . . t . t, heights: 4, base: 3}
  - {name: cellar,  cells: . . . . t ., heights: 0, base: -1}
  - {name: trees, kind: upright}
objects: [{name: pawn, sprite: pawn, at: [1.5, 0.5]}]
)");
    const Snapshot snapshot = must(world.snapshot());
    for (int x = 0; const int want : {1, 2, 5, 1, 1, 4, 0}) {
        EXPECT_EQ(must(world.ground_height({x, 0})), want) << x;
        EXPECT_EQ(must(world.cell(must(world.tilemap("trees")), {x, 0})).height, want) << x;
        EXPECT_EQ(snapshot.ground_height({x, 0}), want) << x;
        ++x;
    }
    EXPECT_EQ(must(world.objects().get(ObjectId{0})).at.z, 2);
    must(world.edit(must(world.tilemap("terrace")), {1, 0}, {.height = 3}));
    EXPECT_EQ(must(world.objects().get(ObjectId{0})).at.z, 3);
}

}  // namespace
}  // namespace laige::test
