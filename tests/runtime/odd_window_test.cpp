#include "support/ray_cast.hpp"
#include "support/stage.hpp"

namespace laige::test {
namespace {

using OddWindow = Stage;

// The middles of its pixels lie exactly on the edges of cells, and a plateau's back edge on an edge of the floor.
TEST_F(OddWindow, NoHiddenFloorShowsAlongAPlateausBackEdges) {
    for (const unsigned seed : {1U, 2U}) {
        const Model model = Maker(seed).terrain(0, 3);
        World world = world_of(scene_of(model, workspace));
        for (const glm::ivec2 size : {glm::ivec2(801, 601), {561, 400}, {560, 401}}) {
            const Camera camera{{4.5, 5.25}, 1, size};
            EXPECT_TRUE(equals_truth(draw(world, camera), cast_rays(model, camera), workspace))
                << size.x << " by " << size.y << ", seed " << seed;
        }
    }
}

}  // namespace
}  // namespace laige::test
