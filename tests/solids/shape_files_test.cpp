#include <gmock/gmock.h>

#include "solids/solid_stage.hpp"

namespace laige::test {
namespace {

using testing::HasSubstr;
using ShapeFiles = SolidStage;

TEST_F(ShapeFiles, AHeightMapIsCutLikeItsArt) {
    Image art({16, 8}, transparent);
    Image levels({16, 8}, black);
    for (int index = 0; index < 16; ++index) {
        const glm::ivec2 at(10 + index % 4, 2 + index / 4);
        art[at] = red;
        const auto level = static_cast<std::uint8_t>(17 * index);
        levels[at] = {level, level, level, 255};
    }
    workspace.write("art.png", art);
    workspace.write("levels.png", levels);
    World world = world_of(R"(
sprites: {bust: {image: art.png, grid: [8, 8], pivot: [0, 0], height_map: {file: levels.png, range: [-1, 14]}}}
objects: [{sprite: bust, frame: 1, at: [0, 0, 0]}])");
    Frame& frame = world.begin_frame({{0, 0}, 1, {20, 20}});
    must(frame.build());
    for (int index = 0; index < 16; ++index)
        EXPECT_NEAR(must(frame.pick(glm::dvec2(12 + index % 4, 12 + index / 4) + 0.5)).point.z, index - 1, 1e-3);
}

TEST_F(ShapeFiles, FaultsAreNamed) {
    workspace.write("small.png", Image({2, 2}, black));
    const std::string pawn = "image: art/pawn.png, ";
    const std::string box = "boxes: [[[0, 0, 0], [1, 1, 1]]]";
    for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
             {pawn + "boxes: [[0, 0, 0], [1, 1, 1]]", "each of two corners"},
             {pawn + "boxes: [[[0, 0], [1, 1]]]", "[x, y, z]"},
             {pawn + "boxes: [[[0, 0, 0], [0, 1, 1]]]", "some width"},
             {pawn + "footprint: [1, 1], boxes: [[[0, 0, 0], [1, 1, 1]]]", "'footprint' is a shape"},
             {pawn + "side: art/turf.png", "needs 'top'"},
             {"top: art/turf.png", "'boxes'"},
             {"top: art/turf.png, pivot: [1, 1], " + box, "remove 'pivot'"},
             {"top: art/turf.png, boxes: [[[0, 0, 0], [900, 1, 1]]]", "the limit is 4096"},
             {pawn + "height_map: {file: small.png, range: [0, 1]}", "is 2x2, and its art is 8x12"},
             {pawn + "height_map: {file: art/pawn.png, range: [0, 1]}", "not grey"},
             {pawn + "height_map: {file: gone.png, range: [0, 1]}", "gone.png"},
             {pawn + "height_map: {file: small.png}", "range"},
             {"image: [art/pawn.png, small.png], height_map: {file: small.png, range: [0, 1]}", "for each"},
             {pawn + "turns: [mirror, same]", "turns 1, 2 and 3"},
             {pawn + "turns: [same, {image: art/pawn.png, grid: [4, 4]}, same]", "has 6 frames, and turn 0 has 1"}})
        EXPECT_THAT(workspace.errors_of("sprites: {thing: {" + keys + "}}"), HasSubstr(message)) << keys;
    EXPECT_THAT(workspace.errors_of("tiles: {thing: {" + pawn + "slope: [0, 1, 1, 10]}}"), HasSubstr("0 to 9"));
    EXPECT_THAT(workspace.errors_of("tiles: {thing: {" + pawn + "slope: [0, 1, 1, 0], " + box + "}}"),
                HasSubstr("or 'boxes'"));
}

TEST_F(ShapeFiles, AnAnimatedHeightMapIsRefused) {
    using namespace std::string_literals;
    const std::string frame = ",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"s;
    workspace.write("two.gif", "GIF89a\1\0\1\0\x80\0\0\0\0\0\xFF\xFF\xFF"s + frame + frame + ";");
    for (const std::string files : {"two.gif", "[two.gif, two.gif]"}) {
        EXPECT_THAT(
            workspace.errors_of("sprites: {s: {image: two.gif, height_map: {range: [0, 1], file: " + files + "}}}"),
            HasSubstr("two.gif' has 2 frames, and a height map has one"));
    }
}

TEST_F(ShapeFiles, ATurnInheritsPremultiplied) {
    workspace.write("front.png", Image({4, 4}, Colour{100, 0, 0, 128}));
    workspace.write("back.png", Image({4, 4}, Colour{0, 100, 0, 128}));
    const auto with_turn = [&](const std::string& turn) {
        return workspace.bytes_of("sprites: {s: {image: front.png, premultiplied: true, turns: [same, " + turn +
                                  ", same]}}");
    };
    EXPECT_EQ(with_turn("back.png"), with_turn("{image: back.png, premultiplied: true}"));
    EXPECT_NE(with_turn("back.png"), with_turn("{image: back.png, premultiplied: false}"));
}

TEST_F(ShapeFiles, TurnsCostNothingUnlessArtNeedsThem) {
    const Pack plain = workspace.bake(small_scene);
    EXPECT_TRUE(plain.tables().turns.empty());
    const std::string fence = "tiles: {fence: {top: art/turf.png, boxes: [[[0, 0, 0], [1, 0.25, 2]]]}}\n";
    EXPECT_EQ(workspace.bake(fence + "turns: false").tables().frames.size(), 1);
    EXPECT_EQ(workspace.bake(fence).tables().frames.size(), 4);
    // One picture serves all four turns.
    const Pack drawn = workspace.bake("tiles: {fence: {image: art/pawn.png, boxes: [[[0, 0, 0], [1, 0.25, 2]]]}}");
    EXPECT_EQ(drawn.tables().height_maps.size(), 1);
    EXPECT_EQ(drawn.tables().textures[0].page_texels(),
              workspace.bake("tiles: {fence: {image: art/pawn.png}}").tables().textures[0].page_texels());
}

}  // namespace
}  // namespace laige::test
