#include <cmath>
#include <functional>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace laige::test {
namespace {

class ParallaxTest : public Stage {
protected:
    ParallaxTest() {
        for (int i = 0; i < 12 * 10; ++i)
            sky.pixels[i] = {static_cast<std::uint8_t>(i % 12 * 20), static_cast<std::uint8_t>(i / 12 * 20), 99, 255};
        workspace.write("sky.png", sky);
    }

    /// The picture in which each pixel shows the repeating sky at `to_texel` of its offset from the middle.
    Image tiled_sky(glm::ivec2 size, const std::function<glm::dvec2(glm::dvec2)>& to_texel) const {
        Image picture(size, {});
        for (int i = 0; i < size.x * size.y; ++i) {
            const glm::dvec2 texel = to_texel(glm::dvec2(i % size.x, i / size.x) + 0.501 - glm::dvec2(size) / 2.0);
            picture.pixels[i] = sky[glm::mod(glm::floor(texel), glm::dvec2(sky.size))];
        }
        return picture;
    }

    Image sky{{12, 10}, {}};
};

TEST_F(ParallaxTest, ALayerMovesByTheFormula) {
    for (const double factor : {0.0, 0.25, 1.0, -0.5}) {
        const std::string layer = fmt::format("factor: {}, center: [1, 0], offset: [0.5, 0.25]", factor);
        const glm::dvec2 moved =
            factor * (glm::dvec2(3, 1) - glm::dvec2(1, 0)) + glm::dvec2(0.5, 0.25) - glm::dvec2(3, 1);
        const glm::ivec2 want(200 + (moved.x - moved.y) * 32, 200 + (moved.x + moved.y) * 16);
        for (const std::string& scene :
             {fmt::format("parallax: [{{image: art/pawn.png, {}}}]", layer),
              fmt::format("tiles: {{t: {{image: art/pawn.png, pivot: [0, 16]}}}}\ntilemaps: [{{kind: upright, cells: "
                          "t}}]\nparallax: [{{tilemap: upright, {}}}]",
                          layer),
              fmt::format("sprites: {{s: {{image: art/pawn.png, pivot: [0, 0]}}}}\nparallax: [{{name: p, "
                          "{}}}]\nobjects: [{{sprite: s, at: [0, 0], parallax: p}}]",
                          layer)}) {
            World world = world_of(scene);
            EXPECT_EQ(corner_of(draw(world, {{3, 1}, 1, {400, 400}}), red), want) << scene;
        }
    }
}

TEST_F(ParallaxTest, FactorsGoByTheScreensAxes) {
    World world = world_of("parallax: [{image: art/pawn.png, factor: [0.5, 0]}]");
    EXPECT_EQ(corner_of(draw(world, {world.projection().to_ground({100, 40}), 1, {400, 400}}), red),
              glm::ivec2(150, 160));
}

TEST_F(ParallaxTest, ATilemapsKeysAreThoseOfItsMovedCellsAndNothingStandsOnIt) {
    World world = world_of(
        "tiles: {t: {top: art/turf.png}}\ntilemaps: [{cells: t, heights: 2}]\nparallax: [{tilemap: ground, factor: "
        "0.5, layer: midground}]");
    const Camera camera{{3, 1}, 1, {400, 400}};
    Frame& frame = world.begin_frame(camera);
    must(frame.build());
    const Hit hit = must(frame.pick(View(world.projection(), camera).world_to_screen({2, 1, 2})));
    EXPECT_EQ(hit.cell, glm::ivec2(0, 0));
    EXPECT_EQ(hit.key, depth_key(2.0F, 1.0F, 0, -1));
    EXPECT_EQ(must(world.ground_height({0.5, 0.5})), 0);
}

TEST_F(ParallaxTest, AMovedTilemapHasNoCracks) {
    std::string rows;
    for (int i = 0; i < 16 * 16; ++i) rows += i % 16 == 15 ? "t\n" : "t ";
    workspace.write("cells.txt", rows);
    World world = world_of(
        "projection: isometric\ntiles: {t: {top: art/turf.png}}\ntilemaps: [{origin: [-8, -8], cells: {file: "
        "cells.txt}}]\nparallax: [{tilemap: ground, factor: 0.37}]");
    for (int i = 0; i < 20; ++i)
        EXPECT_EQ(count_of(draw(world, {{i * 0.0713, i * -0.031}, 1.3, {300, 200}}), green), 300 * 200);
}

TEST_F(ParallaxTest, UvWrapsExactly) {
    World world = world_of("parallax: [{name: sky, image: sky.png, uv: [1, -0.25], scroll: [0.125, -0.5]}]");
    const ParallaxId id = must(world.parallax("sky"));
    EXPECT_EQ(must(world.definition(id)).uv, glm::dvec2(0, 0.75));
    world.tick(1'000'003);
    Parallax layer = must(world.definition(id));
    EXPECT_EQ(layer.uv, glm::dvec2(0.375, 0.25));
    layer.uv = {-1e-30, 7.5};
    must(world.replace(id, layer));
    EXPECT_EQ(must(world.definition(id)).uv, glm::dvec2(0, 0.5));
}

TEST_F(ParallaxTest, AScrolledImageTilesItsOwnRectangle) {
    World world = world_of("parallax: [{image: sky.png, scroll: [0.25, -0.1]}]");
    world.tick(3);
    const Camera on_image{world.projection().to_ground({6, 5}), 1, sky.size};
    EXPECT_EQ(draw(world, on_image), tiled_sky(sky.size, [](glm::dvec2 at) { return at + glm::dvec2(6 + 9, 5 + 7); }));
    EXPECT_EQ(count_of(draw(world, {on_image.center, 1, {40, 40}}), transparent), 40 * 40 - 12 * 10);
}

TEST_F(ParallaxTest, ARepeatingSkyFillsAnyViewAtAnyZoom) {
    World world = world_of("parallax: [{image: sky.png, repeat: true, factor: 0.75, uv: [0.25, 0]}]");
    for (const auto& [zoom, size] :
         {std::pair(1.0, glm::ivec2(333, 77)), {3.0, {100, 301}}, {1.7, {1, 1}}, {41.0, {640, 200}}}) {
        const glm::dvec2 pan = glm::dvec2(31000, -30000) * 0.25;
        const glm::dvec2 middle((pan.x - pan.y) * 32 + 3, (pan.x + pan.y) * 16);
        const Image want = tiled_sky(size, [&, scale = zoom](glm::dvec2 at) { return middle + at / scale; });
        EXPECT_TRUE(matches(draw(world, {{31000, -30000}, zoom, size}), want, workspace, 0)) << zoom;
    }
    for (const double zoom : {0.9, 0.31, 0.004}) {
        const Image picture = draw(world, {{5, 2}, zoom, {300, 200}});
        EXPECT_TRUE(std::ranges::all_of(picture.pixels, [](Colour pixel) {
            return pixel.a == 255 && std::abs(pixel.b - 99) <= 2;
        })) << zoom;
    }
}

TEST_F(ParallaxTest, UnderLinearTheWrapBlendsLikeAnyOtherPlace) {
    Image pair({2, 1}, black);
    pair[{1, 0}] = white;
    workspace.write("pair.png", pair);
    World world = world_of("filter: linear\nparallax: [{image: pair.png, repeat: true}]");
    const Image picture = draw(world, {{0, 0}, 16, {128, 1}});
    for (int x = 0; x < 128; ++x)
        EXPECT_NEAR((picture[{x, 0}].r), 255 * std::abs(std::remainder((x + 0.5) / 16 - 0.5, 2)), 3) << x;
}

TEST_F(ParallaxTest, OneAxisMayRepeatAlone) {
    World world = world_of("parallax: [{image: art/pawn.png, repeat: x, scale: 2}]");
    EXPECT_EQ(count_of(draw(world, {{0, 0}, 1, {300, 100}}), red), 300 * 24);
}

TEST_F(ParallaxTest, AnImageMayLieOnTheGround) {
    World world = world_of("parallax: [{image: sky.png, size: [3, 2], repeat: true, offset: [1, 0]}]");
    const auto to_texel = [](glm::dvec2 at) {
        return (glm::dvec2(at.y / 32 + at.x / 64, at.y / 32 - at.x / 64) - glm::dvec2(1, 0)) * glm::dvec2(4, 5);
    };
    EXPECT_TRUE(matches(draw(world, {{0, 0}, 1, {300, 200}}), tiled_sky({300, 200}, to_texel), workspace, 0));
}

TEST_F(ParallaxTest, LayersKeepTheirOrderWhateverTheirTextures) {
    workspace.write("veil.png", Image({3, 3}, white));
    World world = world_of(R"(
atlas: {page_size: 16}
tiles: {t: {top: art/turf.png}}
tilemaps: [{cells: t, heights: 1}]
parallax:
  - {name: mist, image: veil.png, repeat: true, layer: foreground, tint: "#200000", blend: additive}
  - {image: art/slab.png, repeat: true, layer: midground}
  - {image: art/pawn.png, repeat: true, layer: background}
  - {image: veil.png, repeat: true, layer: midground, tint: "#00000080"})");
    EXPECT_TRUE(close_to(colour_at(world, 0, 0), {green.r + 32, green.g, green.b, 255}));
    EXPECT_TRUE(close_to(colour_at(world, 200, 0), {65 + 32, 65, 70, 255}));
    world.show_layer(-1, false);
    Parallax mist = must(world.definition(must(world.parallax("mist"))));
    mist.visible = false;
    must(world.replace(ParallaxId{0}, mist));
    EXPECT_EQ(colour_at(world, 200, 0), red);
}

TEST_F(ParallaxTest, AnInvalidReplacementIsRefusedByFieldAndChangesNothing) {
    World world = world_of(
        "sprites: {s: {image: art/turf.png}}\nparallax: [{image: art/pawn.png}, {image: art/slab.png, visible: "
        "false}]");
    const Parallax good = must(world.definition(ParallaxId{0}));
    const auto refusal = [&](const std::function<void(Parallax&)>& change) {
        Parallax layer = good;
        change(layer);
        const auto replaced = world.replace(ParallaxId{0}, layer);
        return replaced ? "" : replaced.error().message;
    };
    EXPECT_THAT(refusal([](Parallax& p) { p.factor.y = NAN; }), testing::StartsWith("'factor'"));
    EXPECT_THAT(refusal([](Parallax& p) { p.layer = 512; }), testing::StartsWith("'layer'"));
    EXPECT_THAT(refusal([](Parallax& p) { p.size = {1, 0}; }), testing::StartsWith("'size'"));
    EXPECT_THAT(refusal([](Parallax& p) { p.image = ImageId{0}; }), testing::StartsWith("image id 0 is not"));
    EXPECT_EQ(colour_at(world, 1, 1), red);
    EXPECT_EQ(refusal([&](Parallax& p) { p.image = must(world.definition(ParallaxId{1})).image; }), "");
    EXPECT_EQ(colour_at(world, 1, 1), grey);
}

}  // namespace
}  // namespace laige::test
