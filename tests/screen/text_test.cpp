#include "screen/block_font.hpp"

namespace laige::test {
namespace {

using Lettering = BlockFontStage;

TEST_F(Lettering, IsOnWholePixelsWhateverTheCameraAndTheFilter) {
    for (const std::string filter : {"nearest", "linear"}) {
        World world = world_of(scene + "filter: " + filter);
        for (const Camera& camera : {Camera{{0, 0}, 1, {64, 48}}, Camera{{32000.37, -17.2}, 0.013, {64, 48}},
                                     Camera{{-5e8, 3.3}, 201.7, {64, 48}}}) {
            EXPECT_TRUE(alike_in_place(picture_of(world, {.text = sample, .at = {7.3, 4.8}, .tint = red}, camera),
                                       sample_at({7, 5}, 1, red), workspace, 1))
                << filter << camera.zoom;
        }
    }
}

TEST_F(Lettering, ScalesAboutItsPosition) {
    World world = world_of(scene);
    EXPECT_TRUE(same(picture_of(world, {.text = sample, .at = {3, 2}, .scale = 2}), sample_at({3, 2}, 2), workspace));
}

TEST_F(Lettering, AlignsEachLineAndTheWhole) {
    World world = world_of(scene);
    // The lines are 12 and 6 wide, and together 20 high.
    for (const auto& [align, first, second] :
         {std::tuple(Align::left, 30, 30), {Align::center, 24, 27}, {Align::right, 18, 24}}) {
        for (const auto& [vertical, top] : {std::pair(VerticalAlign::top, 24),
                                            {VerticalAlign::middle, 14},
                                            {VerticalAlign::baseline, 17},
                                            {VerticalAlign::bottom, 4}}) {
            Image want({64, 48}, grey);
            for (const glm::ivec2 pen : {glm::ivec2(first, top), {first + 6, top}, {second, top + 10}})
                fill(want, pen + 1, {4, 6});
            EXPECT_TRUE(
                same(picture_of(world, {.text = "AA\r\nA", .at = {30, 24}, .align = align, .vertical_align = vertical}),
                     want, workspace));
        }
    }
}

TEST_F(Lettering, IsMeasuredWithoutAFrame) {
    const Pack pack = workspace.bake(scene);
    const auto size = [&](std::string_view text, float scale = 1) {
        return must(measure(pack, {.font = FontId{0}, .text = text, .scale = scale}));
    };
    EXPECT_EQ(size(""), glm::vec2(0, 10));
    EXPECT_EQ(size("VA"), glm::vec2(13, 10));
    EXPECT_EQ(size("AV"), glm::vec2(12, 10));
    EXPECT_EQ(size("\uFEFFA\u200DV"), glm::vec2(12, 10));
    EXPECT_EQ(size("A\tA"), glm::vec2(18, 10));
    EXPECT_EQ(size(sample, 1.5), glm::vec2(25.5, 30));
    EXPECT_EQ(measure(pack, {}).error().code, ErrorCode::not_found);
    EXPECT_EQ(measure(pack, {.font = FontId{0}, .scale = NAN}).error().code, ErrorCode::invalid);
}

TEST_F(Lettering, AMissingGlyphIsAHollowBox) {
    World world = world_of(scene);
    Image want({64, 48}, grey);
    fill(want, {1, 2}, {3, 5});
    fill(want, {2, 3}, {1, 3}, grey);
    fill(want, {6, 1}, {4, 6});
    EXPECT_TRUE(same(picture_of(world, {.text = "\u4E2DA"}), want, workspace));
}

TEST_F(Lettering, InvalidUtf8GivesBoxesAndLosesNothingAfterIt) {
    const Pack pack = workspace.bake(scene);
    constexpr int box = 5;
    // The counts are those of the Unicode Standard's "substitution of maximal subparts".
    for (const auto& [bytes, boxes] : {std::pair<std::string, int>("\x80", 1),
                                       {"\xC1\x81", 2},
                                       {"\xE0\x81\x81", 3},
                                       {"\xED\xA0\x80", 3},
                                       {"\xF4\x90\x80\x80", 4},
                                       {"\xF0\x9F\x98", 1},
                                       {"\xE2\x82", 1},
                                       {"\xFF\xFE", 2},
                                       {std::string(1, '\0'), 1}}) {
        EXPECT_EQ(must(measure(pack, {FontId{0}, bytes})).x, boxes * box);
        EXPECT_EQ(must(measure(pack, {FontId{0}, bytes + "A"})).x, boxes * box + 6);
    }
}

TEST_F(Lettering, APinnedTextStandsAtItsPointsPixel) {
    World world = world_of(scene);
    // At zoom 0.5 the point is 8 pixels to the right of the middle, and 4 above it.
    EXPECT_TRUE(same(picture_of(world, {.text = sample, .at = {-20, -3}, .pin = glm::vec3(101, 50.5, 2)},
                                {{100, 50}, 0.5, {64, 48}}),
                     sample_at({32 + 8 - 20, 24 - 4 - 3}), workspace));
}

TEST_F(Lettering, WhatIsInvalidIsCountedAndNotDrawn) {
    std::size_t warned = 0;
    World world = world_of(scene, {.on_warning = [&](const Warning& warning) { warned += warning.count; }});
    Frame& frame = world.begin_frame({{0, 0}, 1, {64, 48}});
    frame.add_text({.text = "A"});
    frame.add_text({.font = FontId{1}, .text = "A"});
    frame.add_text({.font = FontId{0}, .text = "A", .scale = -1});
    frame.add_text({.font = FontId{0}, .text = "A", .material = MaterialId{0}});
    frame.add_on_screen({});
    frame.add_text({.font = FontId{0}, .text = "A", .at = {NAN, 0}});
    frame.add_text({.font = FontId{0}, .text = "A", .pin = glm::vec3(INFINITY)});
    frame.add_text({.font = FontId{0}, .text = "A", .scale = 0});
    const DrawList list = must(frame.build());
    EXPECT_EQ(list.stats.invalid_sprites, 5);
    EXPECT_EQ(warned, 5);
    EXPECT_TRUE(list.batches.empty());
}

TEST_F(Lettering, TextsAndScreenSpritesAreOneBatch) {
    World world = world_of(scene + "sprites: {pawn: {image: art/pawn.png}}");
    Frame& frame = world.begin_frame({{0, 0}, 1, {64, 48}});
    for (int count = 0; count < 100; ++count) {
        frame.add_text({FontId{0}, sample});
        frame.add_on_screen({.sprite = SpriteId{0}, .at = {9, 9}, .blend = Blend::additive});
    }
    const DrawList list = must(frame.build());
    ASSERT_EQ(list.batches.size(), 1);
    EXPECT_EQ(list.batches.front().count, 500);
}

}  // namespace
}  // namespace laige::test
