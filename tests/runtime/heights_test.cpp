#include "frame/heights.hpp"

#include <fmt/format.h>

#include "frame/geometry.hpp"
#include "support/gl.hpp"
#include "support/stage.hpp"

// Picks go by the processor's heights, and pictures by the GPU's.
namespace laige::test {
namespace {

class Heights : public Stage, public testing::WithParamInterface<const char*> {};

INSTANTIATE_TEST_SUITE_P(Projection, Heights,
                         testing::Values("dimetric", "isometric", "{preset: top_down, tile: [48, 36]}",
                                         "{axes: {x: [48, 16], y: [12, 16]}, step: 12}",
                                         "{axes: {x: [-44, 14], y: [20, 14]}}"));

TEST_P(Heights, OfEachShapeAreThoseInTheDepthBuffer) {
    workspace.write("sheet.png", Image({150, 110}, red));
    // Water, which is clear, makes cards write their heights too.
    workspace.write("air.png", Image({2, 2}, transparent));
    const std::string art = fmt::format("projection: {}", GetParam()) + R"(
tiles: {faced: {top: art/turf.png}, drawn: {image: sheet.png, pivot: [75, 30]}, air: {top: air.png}}
sprites: {card: {image: sheet.png, pivot: [70, 80]}, hall: {image: sheet.png, pivot: [70, 80], footprint: [2, 1, 3]}}
)";
    const std::string air = "{name: air, kind: water, cells: air}";
    for (const std::string& thing :
         {"tilemaps: [" + air + ", {cells: faced, heights: 3}]",
          "tilemaps: [" + air + ", {cells: drawn, heights: 2, base: 2}]",
          "tilemaps: [" + air + "]\nobjects: [{sprite: card, at: [0.3, 0.6, 1.25], rotation: 20}]",
          "tilemaps: [" + air + "]\nobjects: [{sprite: hall, at: [0.3, 0.6, -1]}]",
          "tilemaps: [" + air + "]\nobjects: [{sprite: hall, at: [0.3, 0.6, 0], flip_x: true, scale: [0.75, 1.25]}]"}) {
        SCOPED_TRACE(thing);
        World world = world_of(art + thing);
        const Camera camera{{0.21, 0.4}, 1.3, {260, 240}};
        Frame& frame = world.begin_frame(camera);
        draw(world, frame);
        Raster<float> depths(camera.viewport, 0);
        LAIGE_GL(glReadPixels)(0, 0, 260, 240, GL_DEPTH_COMPONENT, GL_FLOAT, depths.pixels.data());

        const DrawList list = must(frame.build());
        const HeightModel model(list.projection);
        int compared = 0;
        for (const Batch& batch : list.batches) {
            if (batch.pass == Pass::tested_colour) continue;
            for (const Instance& quad : list.instances_of(batch)) {
                const Placement placement = place(list.projection, list.anchor, quad, list.frame_of(quad));
                for (int i = 0; i < 260 * 240; i += 7) {
                    const glm::dvec2 pixel = list.view_origin() + (glm::dvec2(i % 260, i / 260) + 0.5) / camera.zoom;
                    const glm::dvec2 share = placement.texel_at(pixel) / placement.size;
                    if (std::min(share.x, share.y) < 0.03 || std::max(share.x, share.y) > 0.97) continue;
                    const double height = (0.5 - depths[{i % 260, 239 - i / 260}]) * depth_range;
                    ASSERT_NEAR(height, model.surface_at(quad, list.frame_of(quad), pixel - placement.origin).height,
                                0.008)
                        << i;
                    ++compared;
                }
            }
        }
        EXPECT_GT(compared, 300);
    }
}

}  // namespace
}  // namespace laige::test
