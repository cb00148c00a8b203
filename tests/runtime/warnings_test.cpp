#include <algorithm>

#include "support/stage.hpp"

namespace laige::test {
namespace {

class Warnings : public Stage {
protected:
    World world_with(const WorldOptions& options) {
        return world_of(R"(
sprites:
  one: {image: art/pawn.png, grid: [4, 6], ticks: 1, clips: {walk: {frames: 0-1}}}
  other: {image: art/pawn.png, grid: [4, 4], ticks: 1, clips: {fly: {frames: 0-1}}})",
                        options);
    }

    /// The lines that a frame of these sprites prints on standard error.
    static std::ptrdiff_t lines_said(World& world, const std::vector<Sprite>& sprites) {
        testing::internal::CaptureStderr();
        Frame& frame = world.begin_frame(camera);
        for (const Sprite& sprite : sprites) frame.add(sprite);
        const bool built = frame.build().has_value();
        const std::string said = testing::internal::GetCapturedStderr();
        EXPECT_TRUE(built);
        return std::ranges::count(said, '\n');
    }

    /// A frame for each kind of warning, in a world that takes two sprites.
    static std::vector<std::vector<Sprite>> faulty_frames(SpriteId sprite) {
        return {std::vector(3, Sprite{.sprite = sprite}),
                {{.sprite = sprite, .frame = 99}},
                {{.sprite = sprite, .key = 7}}};
    }

    static constexpr Camera camera{{0, 0}, 1, {40, 40}};
};

TEST_F(Warnings, WithNoCallbackEachKindIsSaidOnceOnStandardError) {
    World world = world_with({.max_sprites = 2});
    const SpriteId one = must(world.sprite("one"));
    EXPECT_EQ(lines_said(world, {{.sprite = one}}), 0);
    for (const int lines : {1, 0}) {
        const auto frames = faulty_frames(one);
        EXPECT_EQ(lines_said(world, frames[0]), lines);
        EXPECT_EQ(lines_said(world, frames[1]), lines);
        EXPECT_EQ(lines_said(world, frames[2]), 0) << "a key override loses nothing";
    }
}

TEST_F(Warnings, ACallbackHearsOfEveryFrameAndNothingIsPrinted) {
    std::vector<Warning::Kind> heard;
    World world =
        world_with({.max_sprites = 2, .on_warning = [&](const Warning& what) { heard.push_back(what.kind); }});
    for (int round = 0; round < 2; ++round) {
        heard.clear();
        for (const std::vector<Sprite>& sprites : faulty_frames(must(world.sprite("one"))))
            EXPECT_EQ(lines_said(world, sprites), 0);
        EXPECT_EQ(heard, std::vector({Warning::Kind::dropped_sprites, Warning::Kind::invalid_sprites,
                                      Warning::Kind::key_overrides}));
    }
}

TEST_F(Warnings, AClipOfAnotherSpriteIsAnInvalidSprite) {
    std::size_t invalid = 0;
    World world = world_with({.on_warning = [&](const Warning& what) {
        if (what.kind == Warning::Kind::invalid_sprites) invalid += what.count;
    }});
    const SpriteId one = must(world.sprite("one"));
    const ClipId own = must(world.pack().clip(one, "walk"));
    const ClipId foreign = must(world.pack().clip(must(world.sprite("other")), "fly"));
    EXPECT_EQ(count_of(draw(world, camera, std::vector<Sprite>{{.sprite = one, .clip = own}}), red), 4 * 6);
    EXPECT_EQ(invalid, 0U);
    EXPECT_EQ(count_of(draw(world, camera, std::vector<Sprite>{{.sprite = one, .clip = foreign}}), red), 0);
    EXPECT_EQ(invalid, 1U);
}

}  // namespace
}  // namespace laige::test
