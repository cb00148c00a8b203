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

}  // namespace
}  // namespace laige::test
