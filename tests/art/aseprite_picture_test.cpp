#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "art/art_stage.hpp"
#include "art/aseprite_writer.hpp"

// How an Aseprite file's layers become its frames.
namespace laige::test::ase {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using namespace std::string_literals;

constexpr Colour none_there = transparent;

std::vector<Colour> pixels_of(const File& file, const std::vector<std::string>& layers = {}, int frame = 0) {
    return must(decoded(file.bytes(), layers)).at(frame).pixels;
}

std::string dot(const Place& place, Colour colour) {
    return cel(place, {1, 1}, rgba({colour}));
}

Colour blended(Colour below, Colour above, int mode, int opacity = 255) {
    return pixels_of({.frames = {{.chunks = {layer({}), layer({.blend = mode, .opacity = opacity}), dot({}, below),
                                             dot({.layer = 1}, above)}}}})[0];
}

TEST(AsepritePicture, CelsLieAtTheirPlacesAndAreCutToTheCanvas) {
    for (const bool compressed : {false, true}) {
        const std::string square = rgba({shade(0), shade(1), shade(2), shade(3)});
        const File file{.size = {3, 2},
                        .frames = {{.chunks = {layer({}), layer({}), layer({}), chunk(0x7777, "a later chunk"),
                                               cel({.layer = 1, .corner = {2, 1}}, {2, 2}, square, compressed),
                                               cel({.layer = 0, .corner = {-1, -1}}, {2, 2}, square, compressed),
                                               cel({.layer = 2, .corner = {-9, 9}}, {2, 2}, square, compressed)}}}};
        EXPECT_THAT(pixels_of(file), ElementsAre(shade(3), none_there, none_there, none_there, none_there, shade(0)));
    }
}

TEST(AsepritePicture, GreyHasAValueAndAnAlpha) {
    const File file{.size = {2, 1},
                    .bits = 16,
                    .frames = {{.chunks = {layer({}), layer({.blend = 13}), cel({}, {2, 1}, "\x40\xFF\x90\x80"),
                                           cel({.layer = 1}, {1, 1}, "\x20\xFF")}}}};
    // A mode that needs a hue is normal here.
    EXPECT_THAT(pixels_of(file), ElementsAre(Colour{32, 32, 32, 255}, Colour{144, 144, 144, 128}));
}

TEST(AsepritePicture, TheTransparentIndexShowsOnlyOnABackground) {
    const auto with = [](int flags) {
        return File{.size = {3, 1},
                    .bits = 8,
                    .transparent_index = 1,
                    .frames = {{.chunks = {palette(0, {shade(0), shade(1), {9, 8, 7, 100}}), old_palette(4, 0, "zzz"),
                                           layer({.flags = flags}), cel({}, {3, 1}, "\0\1\2"s)}},
                               {.chunks = {palette(0, {shade(5)}), linked_cel({}, 0)}}}};
    };
    EXPECT_THAT(pixels_of(with(visible)), ElementsAre(shade(0), none_there, Colour{9, 8, 7, 100}));
    EXPECT_THAT(pixels_of(with(visible), {}, 1), ElementsAre(shade(5), none_there, Colour{9, 8, 7, 100}));
    EXPECT_EQ(pixels_of(with(visible | background))[1], shade(1));
    EXPECT_EQ(pixels_of(with(background))[1], none_there);
}

TEST(AsepritePicture, OldPalettesHaveEightOrSixBits) {
    const auto colour_with = [](int type) {
        return pixels_of(
            {.bits = 8,
             .frames = {{.chunks = {old_palette(type, 2, "\x3F\x20\x00"s), layer({}), cel({}, {1, 1}, "\2")}}}})[0];
    };
    EXPECT_EQ(colour_with(0x04), (Colour{63, 32, 0, 255}));
    EXPECT_EQ(colour_with(0x11), (Colour{255, 130, 0, 255}));
}

TEST(AsepritePicture, TheOpacitiesOfLayerAndCelMultiply) {
    File file{.frames = {{.chunks = {layer({.opacity = 128}), dot({.opacity = 128}, shade(0))}}}};
    EXPECT_EQ(pixels_of(file)[0], (Colour{25, 80, 160, 64}));
    file.flags = 0;
    EXPECT_EQ(pixels_of(file)[0].a, 128) << "the header says that layers have none";
    EXPECT_EQ(blended({0, 0, 0, 255}, {}, 0, 51), (Colour{51, 51, 51, 255}));
    EXPECT_EQ(blended({0, 0, 255, 128}, {255, 0, 0, 128}, 0), (Colour{170, 0, 85, 192}));
}

// The W3C's "Compositing and Blending" in real numbers, with Aseprite's three further modes.
double separable(int mode, double b, double s) {
    const auto hard = [](double under, double over) {
        return over <= 0.5 ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
    };
    const double curve = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    const double soft = s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (curve - b);
    const auto ratio = [](double top, double bottom) { return top == 0 ? 0 : top / std::max(bottom, 1e-9); };
    const std::array levels{s,
                            b * s,
                            b + s - b * s,
                            hard(s, b),
                            std::min(b, s),
                            std::max(b, s),
                            ratio(b, 1 - s),
                            1 - ratio(1 - b, s),
                            hard(b, s),
                            soft,
                            std::abs(b - s),
                            b + s - 2 * b * s,
                            0.0,
                            0.0,
                            0.0,
                            0.0,
                            b + s,
                            b - s,
                            ratio(b, s)};
    return std::clamp(levels.at(mode), 0.0, 1.0);
}

glm::dvec3 standard_mix(int mode, glm::dvec3 b, glm::dvec3 s) {
    if (mode < 12 || mode > 15)
        return {separable(mode, b.r, s.r), separable(mode, b.g, s.g), separable(mode, b.b, s.b)};
    const auto low = [](glm::dvec3 c) { return std::min({c.r, c.g, c.b}); };
    const auto high = [](glm::dvec3 c) { return std::max({c.r, c.g, c.b}); };
    const auto lum = [](glm::dvec3 c) { return glm::dot(c, glm::dvec3(0.3, 0.59, 0.11)); };
    const auto sat = [&](glm::dvec3 c) { return high(c) - low(c); };
    // Each mode takes its hue, saturation and luminosity from one colour or the other.
    const glm::dvec3 hue = mode == 12 || mode == 14 ? s : b;
    const glm::dvec3 chroma = (hue - lum(hue)) * sat(mode == 13 || mode == 14 ? s : b) / sat(hue);
    const double l = lum(mode == 15 ? s : b);
    return l + chroma * std::min({1.0, l / -low(chroma), (1 - l) / high(chroma)});
}

TEST(AsepritePicture, EveryBlendModeFollowsTheStandard) {
    const std::vector<Colour> colours{
        {200, 100, 50, 255}, {10, 240, 130, 255}, {0, 255, 128, 255}, {90, 30, 170, 255}, {255, 127, 0, 255}};
    const auto real = [](Colour c) { return glm::dvec3(c.r, c.g, c.b) / 255.0; };
    for (int mode = 0; mode <= 18; ++mode) {
        for (std::size_t pair = 0; pair < 25; ++pair) {
            const Colour below = colours[pair / 5];
            const Colour above = colours[pair % 5];
            const glm::dvec3 mixed = standard_mix(mode, real(below), real(above));
            EXPECT_LT(glm::distance(real(blended(below, above, mode)), mixed) * 255, 2) << mode << ' ' << pair;
            EXPECT_LT(glm::distance(real(blended(below, above, mode, 102)), glm::mix(real(below), mixed, 0.4)) * 255, 3)
                << mode << ' ' << pair;
        }
        EXPECT_EQ(blended(transparent, colours[0], mode), colours[0]) << "over nothing, a mode is normal";
    }
}

TEST(AsepritePicture, AModeOverAHalfClearPixelCountsAsInAseprite) {
    // Black multiplies 200 to 0. Aseprite goes half the way there twice, where the standard would give 100.
    EXPECT_EQ(blended({0, 0, 0, 128}, {200, 200, 200, 255}, 1), (Colour{50, 50, 50, 255}));
}

TEST(AsepritePicture, SaturationKeepsAsepritesWayWithTiedChannels) {
    // The standard leaves grey as it is. Aseprite makes (100, 0, 0) of it, and then adds 70 to restore its luminosity.
    const Colour got = blended({100, 100, 100, 255}, {255, 0, 10, 255}, 13);
    EXPECT_EQ(count_of(Image({1, 1}, got), {170, 70, 70, 255}, 1), 1) << got;
}

TEST(AsepritePicture, AGroupIsComposedByItselfOnlyIfTheFileSaysSo) {
    File file{
        .size = {2, 1},
        .frames = {{.chunks = {layer({}), layer({.kind = group, .opacity = 51}), layer({.depth = 1}),
                               layer({.depth = 1, .blend = 1}), cel({}, {2, 1}, rgba({{0, 0, 0, 255}, {0, 0, 0, 255}})),
                               dot({.layer = 2}, {200, 200, 200, 255}),
                               cel({.layer = 3}, {2, 1}, rgba({{255, 0, 255, 255}, {100, 100, 100, 255}}))}}}};
    EXPECT_THAT(pixels_of(file), ElementsAre(Colour{200, 0, 200, 255}, Colour{0, 0, 0, 255}));
    file.flags = 3;
    EXPECT_THAT(pixels_of(file), ElementsAre(Colour{40, 0, 40, 255}, Colour{20, 20, 20, 255}));
}

TEST(AsepritePicture, AZIndexMovesACelAmongTheLayers) {
    const auto top = [](int first, int last, int lowest_flags = visible) {
        return pixels_of({.frames = {{.chunks = {layer({.flags = lowest_flags}), layer({.flags = 0}), layer({}),
                                                 dot({.z_index = first}, shade(0)),
                                                 dot({.layer = 2, .z_index = last}, shade(2))}}}})[0];
    };
    EXPECT_EQ(top(1, 0), shade(2)) << "a hidden layer counts";
    EXPECT_EQ(top(2, 0), shade(0));
    EXPECT_EQ(top(0, -1), shade(2));
    EXPECT_EQ(top(0, -2), shade(0));
    EXPECT_EQ(top(0, -9, visible | background), shade(2));
}

TEST(AsepritePicture, ALinkedCelHasItsOwnPlaceAndAFrameMayBeEmpty) {
    const File file{
        .size = {2, 1},
        .frames = {{.chunks = {layer({}), dot({}, shade(4))}}, {}, {.chunks = {linked_cel({.corner = {1, 0}}, 0)}}}};
    EXPECT_THAT(pixels_of(file, {}, 1), ElementsAre(none_there, none_there));
    EXPECT_THAT(pixels_of(file, {}, 2), ElementsAre(none_there, shade(4)));
}

TEST(AsepritePicture, TilesAreFlippedAndTurned) {
    const std::string tiles = rgba({shade(9), shade(9), shade(9), shade(9), shade(0), shade(1), shade(2), shade(3)});
    const auto digits = [&](std::uint32_t tile) {
        const File file{.size = {2, 2},
                        .frames = {{.chunks = {tileset({2, 2}, 2, tiles), layer({.kind = tilemap}),
                                               tilemap_cel({.corner = {-2, -2}}, {2, 2}, {1, 1, 1, tile})}}}};
        std::string text;
        for (const Colour pixel : pixels_of(file)) text += pixel.a == 0 ? "." : std::to_string(pixel.r / 25 - 1);
        return text;
    };
    EXPECT_EQ(digits(1), "0123");
    EXPECT_EQ(digits(1 | flip_x), "1032");
    EXPECT_EQ(digits(1 | flip_y), "2301");
    EXPECT_EQ(digits(1 | swap_axes), "0213");
    EXPECT_EQ(digits(1 | swap_axes | flip_x), "2031") << "a quarter turn clockwise";
    EXPECT_EQ(digits(0), "....");
    EXPECT_EQ(digits(2), "....");
}

TEST(AsepritePicture, LayersAreChosenByNameOrPath) {
    File file{
        .size = {6, 1},
        .frames = {{.chunks = {layer({.name = "body"}), layer({.name = "gear", .kind = group}),
                               layer({.name = "hat", .depth = 1}), layer({.name = "cape", .flags = 0, .depth = 1}),
                               layer({.name = "old", .flags = 0, .kind = group}), layer({.name = "hat", .depth = 1}),
                               layer({.name = "sketch", .flags = visible | reference})}}}};
    for (const int index : {0, 2, 3, 5, 6})
        file.frames[0].chunks.push_back(
            dot({.layer = index, .corner = {std::min(index, 5) - (index == 6 ? 1 : 0), 0}}, shade(index)));
    const auto drawn = [&](const std::vector<std::string>& layers) {
        std::string text;
        for (const Colour pixel : pixels_of(file, layers)) text += pixel.a == 0 ? "" : std::to_string(pixel.r / 25 - 1);
        return text;
    };
    for (const std::uint32_t flags : {1, 3}) {
        file.flags = flags;
        EXPECT_EQ(drawn({}), "02");
        EXPECT_EQ(drawn({"gear"}), "2");
        EXPECT_EQ(drawn({"cape", "body"}), "03");
        EXPECT_EQ(drawn({"hat"}), "25");
        EXPECT_EQ(drawn({"old/hat"}), "5");
        EXPECT_EQ(drawn({"old"}), "5");
    }
    EXPECT_THAT(refusal_of(file.bytes(), {"bodyy"}), HasSubstr("has no layer 'bodyy' to draw; did you mean 'body'?"));
    EXPECT_THAT(refusal_of(file.bytes(), {"sketch"}), HasSubstr("it has 'body', 'gear', 'hat', 'cape', 'old', 'hat'"));
}

}  // namespace
}  // namespace laige::test::ase
