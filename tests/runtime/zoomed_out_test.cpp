#include <array>
#include <functional>
#include <random>

#include <fmt/format.h>

#include "support/stage.hpp"

namespace laige::test {
namespace {

class ZoomedOut : public Stage, public testing::WithParamInterface<std::string> {
protected:
    /// Black and white at random, in an atlas full of red.
    World noise_as(const std::string& use) {
        std::mt19937 random(1);
        Image noise({509, 510}, black);
        for (Colour& pixel : noise.pixels) pixel = random() % 2 == 0 ? black : white;
        workspace.write("noise.png", noise);
        std::string sprites;
        for (int i = 0; i < 12; ++i) {
            workspace.write(fmt::format("red{}.png", i),
                            Image({i < 4 ? 511 + i : 60 + i, i < 4 ? 511 : 200}, {255, 0, 0, 255}));
            sprites += fmt::format("  red{0}: {{image: red{0}.png}}\n", i);
        }
        return world_of(fmt::format("filter: {}\nsprites:\n{}{}", GetParam(), sprites, use));
    }

    /// A mean of 64 such texels is within 80 of mid-grey but once in a million.
    static void expect_grey(World& world, double zoom, int least_area) {
        for (const double pan : {0.0, 0.013, 0.37}) {
            const Image picture = draw(world, {{pan, 0}, zoom, {128, 128}});
            const int drawn = 128 * 128 - count_of(picture, transparent);
            EXPECT_GE(drawn, least_area);
            EXPECT_EQ(count_of(picture, {128, 128, 128, 255}, 80), drawn) << zoom;
            EXPECT_TRUE(std::ranges::all_of(picture.pixels, [](Colour pixel) { return pixel.r == pixel.g; }))
                << "red at " << zoom;
        }
    }

    /// Shows `check` the middle of the art at several zooms, as the camera crosses a few texels in uneven steps.
    static void pan_over(World& world, const std::function<void(const Image&, double zoom)>& check) {
        Renderer renderer = renderer_for(world.pack());
        for (const double zoom : {0.7, 0.6, 0.45, 0.3}) {
            for (int step = 0; step < 10; ++step) {
                SCOPED_TRACE(fmt::format("zoom {}, step {}", zoom, step));
                const glm::dvec2 center = 0.5 + world.projection().to_ground({step * 0.37, step * 0.29 - 64});
                check(draw(renderer, world.begin_frame({center, zoom, {24, 24}})), zoom);
            }
        }
    }

    static double total_red(const Image& picture) {
        double total = 0;
        for (const Colour pixel : picture.pixels) total += pixel.r;
        return total;
    }

    /// The art stands on its cell, so that it is not taken for a block, whose faces are kept apart.
    static constexpr std::array uses_of_art{
        "sprites: {s: {image: art.png, pivot: [64, 128]}}\nobjects: [{sprite: s, at: [0.5, 0.5]}]",
        "tiles: {t: {image: art.png, pivot: [64, 128]}}\ntilemaps: [{kind: upright, cells: t}]"};
};

INSTANTIATE_TEST_SUITE_P(Filter, ZoomedOut, testing::Values("nearest", "linear"));

TEST_P(ZoomedOut, ASpriteIsAveragedWithoutItsAtlasNeighbours) {
    World world = noise_as("  s: {image: noise.png, pivot: [255, 255]}\nobjects: [{sprite: s, at: [0, 0]}]");
    for (const double zoom : {0.1, 0.0625, 0.013}) expect_grey(world, zoom, static_cast<int>(400 * zoom * 400 * zoom));
}

TEST_P(ZoomedOut, TopsAndWallsAreAveragedToo) {
    World world =
        noise_as("tiles: {t: {top: noise.png, side: noise.png}}\ntilemaps: [{cells: [t t, t t], heights: 2}]");
    for (const double zoom : {0.7, 0.25}) expect_grey(world, zoom, static_cast<int>(6000 * zoom * zoom));
}

TEST_P(ZoomedOut, ThinArtFadesEvenlyAndDoesNotFlicker) {
    Image lines({256, 256}, transparent);
    for (int i = 0; i < 256 * 256; i += 4) lines.pixels[i] = white;
    workspace.write("lines.png", lines);
    World world = world_of(fmt::format(
        "filter: {}\nsprites: {{s: {{image: lines.png, pivot: [128, 128]}}}}\nobjects: [{{sprite: s, at: [0, 0]}}]",
        GetParam()));
    for (int step = 0; step < 8; ++step)
        EXPECT_EQ(count_of(draw(world, {{step / 64.0, 0}, 0.2, {32, 32}}), {255, 255, 255, 64}), 32 * 32);
}

// A pixel that took one texel would be black or white.
TEST_P(ZoomedOut, ADitherStaysGreyAsTheCameraPans) {
    Image dither({128, 128}, black);
    for (int i = 0; i < 128 * 128; ++i) dither.pixels[i] = (i + i / 128) % 2 == 0 ? black : white;
    workspace.write("art.png", dither);
    for (const char* use : uses_of_art) {
        World world = world_of(fmt::format("filter: {}\n{}", GetParam(), use));
        pan_over(world, [&](const Image& picture, double zoom) {
            EXPECT_EQ(count_of(picture, {128, 128, 128, 255}, zoom > 0.5 ? 80 : 12), 24 * 24) << use;
            EXPECT_NEAR(total_red(picture) / (24 * 24), 127.5, 6) << use;
        });
    }
}

// A pixel that took one texel would show all of a line, or none.
TEST_P(ZoomedOut, AThinLineKeepsItsWeightAsTheCameraPans) {
    for (const bool level : {false, true}) {
        Image line({128, 128}, black);
        for (int i = 0; i < 128; ++i) line[level ? glm::ivec2(i, 65) : glm::ivec2(65, i)] = white;
        workspace.write("art.png", line);
        for (const char* use : uses_of_art) {
            World world = world_of(fmt::format("filter: {}\n{}", GetParam(), use));
            pan_over(world, [&](const Image& picture, double zoom) {
                EXPECT_NEAR(total_red(picture) / (24 * 255 * zoom), 1, 0.3) << use;
            });
        }
    }
}

}  // namespace
}  // namespace laige::test
