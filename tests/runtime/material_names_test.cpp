#include <fmt/format.h>

#include "support/stage.hpp"

namespace laige::test {
namespace {

using MaterialNames = Stage;

TEST_F(MaterialNames, TheRenderersOwnNamesAreFreeForAMaterial) {
    std::string code;
    std::string sum = "0.0";
    for (const char* name : {"TOP", "FLAT", "BLOCK", "CARD", "DECAL", "BUILDING", "LEFT_WALL", "RIGHT_WALL", "ADDITIVE",
                             "SHARP_OUTLINE", "FILTERS", "HAS_MATERIAL", "TESTS_HEIGHT", "ATLAS_SAMPLER"}) {
        code += fmt::format("const float {} = 1.0; ", name);
        sum += fmt::format(" + {}", name);
    }
    for (const char* name : {"project", "snap", "height", "depth", "shade", "fetch"}) {
        code += fmt::format("float {}(float value) {{ return value; }} ", name);
        sum += fmt::format(" + {}(1.0)", name);
    }
    code += fmt::format("vec4 material(vec4 colour) {{ return vec4(({}) / 40.0, tint, atlas, 1.0) * colour.a; }}", sum);
    // One stands on a hill, and one is on a layer without heights.
    World world = world_of(fmt::format(R"(
tiles: {{t: {{top: art/turf.png}}}}
sprites: {{pawn: {{image: art/pawn.png}}}}
materials: {{own: {{parameters: {{tint: 1, atlas: 0}}, code: "{}"}}}}
tilemaps: [{{cells: t, heights: 1}}]
objects: [{{sprite: pawn, at: [0.5, 0.5], material: own}}, {{sprite: pawn, at: [1, 0], layer: 1, material: own}}])",
                                       code));
    EXPECT_EQ(count_of(draw(world, {{0, 0}, 1, {100, 100}}), {128, 255, 0, 255}), 2 * 8 * 12);
}

}  // namespace
}  // namespace laige::test
