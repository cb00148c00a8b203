#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace laige::test {
namespace {

using testing::ElementsAre;

/// A sheet of 4 by 8 frames of 6x6 pixels, with a margin of 3 and a spacing of 2. A frame's red level is its number.
class Animation : public Stage {
protected:
    Animation() {
        Image sheet({3 + 4 * 8, 3 + 8 * 8}, white);
        for (int i = 0; i < 32 * 36; ++i) {
            const int frame = i / 36;
            sheet[{3 + frame % 4 * 8 + i % 6, 3 + frame / 4 * 8 + i / 6 % 6}] = {static_cast<std::uint8_t>(frame), 0, 0,
                                                                                 255};
        }
        workspace.write("sheet.png", sheet);
    }

    World with_sprite(const std::string& keys, const std::string& object = "", const std::string& settings = "") {
        return world_of(
            fmt::format("{}\nsprites: {{s: {{image: sheet.png, {}, {}}}}}\nobjects: [{{sprite: s, at: [0, 0], {}}}]",
                        settings, grid, keys, object));
    }

    /// Every pixel of the frame that stands at the origin has one colour.
    static int frame_in(const Image& picture) {
        EXPECT_EQ(count_of(picture, picture.pixels.front(), 0), 36);
        return picture.pixels.front().r;
    }

    static std::vector<int> frames_at(World world, std::initializer_list<std::uint32_t> ticks,
                                      const Camera& camera = on_sprite) {
        std::vector<int> frames;
        for (const std::uint32_t tick : ticks) {
            world.tick(tick - static_cast<std::uint32_t>(world.ticks()));
            frames.push_back(frame_in(draw(world, camera)));
        }
        return frames;
    }

    static inline const std::string grid = "grid: {size: [6, 6], margin: 3, spacing: 2}";
    static inline const Camera on_sprite{{-3.0 / 32, -3.0 / 32}, 1, {6, 6}};
};

TEST_F(Animation, FramesHaveTheirOwnDurationsAndOrder) {
    EXPECT_THAT(frames_at(with_sprite("frames: [5, 2, 9], ticks: [6, 18, 3]"), {5, 6, 23, 24, 26, 27}),
                ElementsAre(5, 2, 2, 9, 9, 5));
}

TEST_F(Animation, OneDurationPlaysTheWholeSheet) {
    EXPECT_THAT(frames_at(with_sprite("ticks: 4"), {0, 3, 4, 127, 128, 100'003}),
                ElementsAre(0, 0, 1, 31, 0, 100'003 / 4 % 32));
}

TEST_F(Animation, ClipsPlayOnceOrPingPong) {
    const std::string clips = "ticks: 2, clips: {die: {frames: 3-1, mode: once}, sway: {frames: 4-7, mode: ping_pong}}";
    EXPECT_THAT(frames_at(with_sprite(clips, "clip: die"), {0, 2, 4, 6, 999}), ElementsAre(3, 2, 1, 1, 1));
    EXPECT_THAT(frames_at(with_sprite(clips, "clip: sway"), {0, 2, 4, 6, 8, 10, 12, 14}),
                ElementsAre(4, 5, 6, 7, 6, 5, 4, 5));
    EXPECT_THAT(frames_at(with_sprite(clips), {0, 2}), ElementsAre(0, 0)) << "no clip was chosen";
    EXPECT_THAT(frames_at(with_sprite(clips, "frame: 13"), {0, 2}), ElementsAre(13, 13));
}

TEST_F(Animation, MillisecondsDoNotDrift) {
    // A loop lasts 228 ms, so a thousand take 13,680 ticks; the frames end 4.2, 11.7 and 13.68 ticks in.
    const std::string clip = "frames: [1, 2, 3], ms: [70, 125, 33]";
    EXPECT_THAT(frames_at(with_sprite(clip), {13'679, 13'680, 13'684, 13'685, 13'691, 13'692}),
                ElementsAre(3, 1, 1, 2, 2, 3));
    EXPECT_THAT(frames_at(with_sprite(clip, "", "tick_rate: 1000"), {69, 70, 194, 195}), ElementsAre(1, 2, 2, 3));
}

TEST_F(Animation, ASpriteHasItsOwnPhase) {
    EXPECT_THAT(frames_at(with_sprite("frames: 0-3, ticks: 5", "phase: 7"), {0, 3}), ElementsAre(1, 2));
    World world = with_sprite("frames: 0-3, ticks: 5", "visible: false");
    world.tick(100);
    for (const auto& [started, want] : {std::pair(100, 0), {89, 2}, {101, 3}}) {
        Frame& frame = world.begin_frame(on_sprite);
        frame.add({.sprite = SpriteId{0}, .started = started});
        EXPECT_EQ(frame_in(draw(world, frame)), want);
    }
}

TEST_F(Animation, AWorldDirectionChoosesTheRow) {
    const auto rows = [&](int count, std::initializer_list<glm::vec2> directions) {
        World world =
            with_sprite(fmt::format("clips: {{walk: {{ticks: 1, directions: {}}}}}", count), "visible: false");
        world.tick(5);
        std::vector<int> frames;
        for (const glm::vec2 direction : directions) {
            Frame& frame = world.begin_frame(on_sprite);
            frame.add(
                {.sprite = SpriteId{0}, .clip = must(world.pack().clip(SpriteId{0}, "walk")), .direction = direction});
            frames.push_back(frame_in(draw(world, frame)));
        }
        return frames;
    };
    EXPECT_THAT(rows(4, {{3, -2}, {2, 3}, {-1, 0.9}, {0, -0.01}}), ElementsAre(1, 5, 9, 13));
    EXPECT_THAT(rows(8, {{1, 0.4}, {1, 0.43}, {0.4, 1}, {-1, 1}, {-1, 0}, {-2, -3}, {0, -1}, {1, -1}}),
                ElementsAre(1, 5, 9, 13, 17, 21, 25, 29));
    EXPECT_THAT(frames_at(with_sprite("ticks: 9, directions: 8", "direction: -x+y"), {0}), ElementsAre(12));
}

TEST_F(Animation, AMirroredTrimmedFrameKeepsItsFeet) {
    // The art is in columns 2 to 4 and rows 3 to 6 of 12x9, and the feet are at (7, 8).
    Image art({12, 9}, transparent);
    for (int i = 0; i < 12; ++i) art[{2 + i % 3, 3 + i / 3}] = i % 3 == 0 ? green : red;
    workspace.write("art.png", art);
    World world = world_of(R"(
sprites: {s: {image: art.png, pivot: [7, 8], directions: {+x: 0, +y: {mirror: +x}, -x: 0, -y: {mirror: -x}}}}
objects: [{sprite: s, at: [0, 0], direction: +y}])");
    const Image picture = draw(world, {{0, 0}, 1, {40, 40}});
    EXPECT_EQ(corner_of(picture, red), glm::ivec2(20 + 7 - 5, 20 - 8 + 3));
    EXPECT_EQ(corner_of(picture, green), glm::ivec2(20 + 7 - 3, 20 - 8 + 3));
}

TEST_F(Animation, TilesShareOnePhaseOnTopsAndWalls) {
    const std::string scene = fmt::format(R"(
tiles:
  flow: {{top: sheet.png, {0}, side: {{image: sheet.png, {0}}}, frames: [5, 2, 9], ticks: [6, 18, 3]}}
tilemaps: [{{cells: flow flow, heights: 1}}])",
                                          grid);
    for (const glm::dvec2 center : {glm::dvec2(0, 0), glm::dvec2(1, 0), glm::dvec2(0.25, 0.75)})
        EXPECT_THAT(frames_at(world_of(scene), {5, 6, 24, 27}, {center, 1, {6, 6}}), ElementsAre(5, 2, 9, 5));
}

TEST_F(Animation, ASheetMayBeAListOfImages) {
    World world =
        world_of("sprites: {s: {image: [art/turf.png, art/pawn.png], ticks: 2}}\nobjects: [{sprite: s, at: [0, 0]}]");
    EXPECT_EQ(colour_at(world, 0, -1), green);
    world.tick(2);
    EXPECT_EQ(colour_at(world, 3, -11), red) << "each has its own bottom centre";
}

}  // namespace
}  // namespace laige::test
