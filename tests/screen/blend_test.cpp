#include <random>

#include <fmt/format.h>

#include "support/stage.hpp"

namespace laige::test {
namespace {

/// Straight colour, from 0 to 1.
using Shade = glm::dvec4;

Shade shade_of(Colour colour) {
    return Shade(colour.r, colour.g, colour.b, colour.a) / 255.0;
}

/// The formula of the W3C's "Compositing and Blending".
Shade blended(Shade below, Shade above, Blend blend) {
    Shade mixed = above;
    if (blend == Blend::multiply) mixed = below * above;
    if (blend == Blend::screen) mixed = below + above - below * above;
    const double alpha = above.a + below.a * (1 - above.a);
    const Shade sum = above.a * ((1 - below.a) * above + below.a * mixed) + (1 - above.a) * below.a * below;
    return {alpha > 0 ? glm::dvec3(sum) / alpha : glm::dvec3(0), alpha};
}

Colour premultiplied(Shade shade) {
    const glm::u8vec4 levels = glm::round(Shade(glm::dvec3(shade) * shade.a, shade.a) * 255.0);
    return {levels.r, levels.g, levels.b, levels.a};
}

class Blending : public Stage {
protected:
    Blending() {
        workspace.write("paint.png", Image({16, 16}, paint));
        workspace.write("hall.png", Image({64, 80}, {200, 100, 50, 255}));
    }

    /// Premultiplied.
    Image picture_of(World& world, Frame& frame) {
        Renderer renderer = renderer_for(world.pack());
        const DrawList list = must(frame.build());
        must(gpu().resize(list.camera.viewport));
        stats = must(renderer.draw(list));
        return gpu().read(list.camera.viewport);
    }

    static constexpr Colour paint{220, 120, 60, 200};
    const std::string art = "sprites: {paint: {image: paint.png, pivot: [0, 0]}}\n";
    RenderStats stats;
};

TEST_F(Blending, OverlappingSpritesFollowTheFormulaOverAnyBackground) {
    const std::vector<std::vector<Blend>> mixes{
        {Blend::multiply}, {Blend::screen}, {Blend::alpha, Blend::screen, Blend::multiply, Blend::multiply}};
    std::mt19937 random(1);
    const auto level = [&] { return static_cast<std::uint8_t>(random()); };
    for (const Colour background : {transparent, Colour{90, 200, 250, 100}, Colour{90, 200, 250, 255}}) {
        World world = world_of(fmt::format("{}background: '{}'", art, testing::PrintToString(background)));
        for (const std::vector<Blend>& mix : mixes) {
            Frame& frame = world.begin_frame({world.projection().to_ground({32, 32}), 1, {64, 64}});
            Raster<Shade> shades({64, 64}, shade_of(background));
            for (int top = 0; top < 48; top += 2) {
                const glm::ivec2 corner(random() % 48, top);
                const Sprite sprite{.sprite = must(world.sprite("paint")),
                                    .at = {world.projection().to_ground(corner), 0},
                                    .tint = {level(), level(), level(), level()},
                                    .blend = mix[random() % mix.size()]};
                frame.add(sprite);
                for (int texel = 0; texel < 16 * 16; ++texel) {
                    Shade& shade = shades[corner + glm::ivec2(texel % 16, texel / 16)];
                    shade = blended(shade, shade_of(paint) * shade_of(sprite.tint), sprite.blend);
                }
            }
            Image want(shades.size, {});
            std::ranges::transform(shades.pixels, want.pixels.begin(), premultiplied);
            EXPECT_TRUE(alike_in_place(picture_of(world, frame), want, workspace)) << background << mix.size();
            if (mix.size() > 1) continue;
            EXPECT_EQ(stats.draw_calls, mix.front() == Blend::multiply && background.a < 255 ? 2 : 1);
        }
    }
}

TEST_F(Blending, EverythingThatTakesABlendHasBothModes) {
    // Each covers the pixel just below and to the right of the origin with the paint.
    const std::string material = "materials: {same: {code: 'vec4 material(vec4 c) { return c; }'}}";
    const std::vector<std::string> sources{
        "objects: [{sprite: paint, at: [0, 0], blend: MODE}]",
        "objects: [{sprite: paint, at: [0, 0], blend: MODE, facing: ground}]",
        "objects: [{sprite: paint, at: [0, 0], blend: MODE, material: same}]\n" + material,
        "emitters: [{sprite: paint, at: [0, 0], burst: 1, life: 50, blend: MODE}]",
        "parallax: [{image: paint.png, blend: MODE}]",
        "parallax: [{image: paint.png, size: [1, 1], blend: MODE}]",
        "tilemaps: [{name: m, cells: t}]\nparallax: [{tilemap: m, blend: MODE}]",
        "tilemaps: [{name: m, cells: t, kind: overlay}]\nparallax: [{tilemap: m, blend: MODE}]",
        "tilemaps: [{name: m, cells: t, kind: upright}]\nparallax: [{tilemap: m, blend: MODE}]",
        "depth: screen_row\ntilemaps: [{name: m, cells: t}]\nparallax: [{tilemap: m, blend: MODE}]"};
    constexpr Colour background{90, 200, 250, 160};
    for (const std::string& source : sources) {
        for (const auto& [name, blend] : {std::pair("screen", Blend::screen), {"multiply", Blend::multiply}}) {
            World world = world_of(art + "background: '#5ac8faa0'\ntiles: {t: {top: paint.png}}\n" +
                                   replaced(source, "MODE", name));
            world.tick();
            const Image got =
                picture_of(world, world.begin_frame({world.projection().to_ground({1.5, 5.5}), 1, {1, 1}}));
            EXPECT_PRED2(close_to, got.pixels.front(),
                         premultiplied(blended(shade_of(background), shade_of(paint), blend)))
                << name << ": " << source;
        }
    }
}

TEST_F(Blending, ABuildingInEitherModeHidesNothing) {
    for (const auto& [name, blend] : {std::pair("screen", Blend::screen), {"multiply", Blend::multiply}}) {
        World world = world_of(replaced(R"(
tiles: {t: {top: art/turf.png}}
sprites: {hall: {image: hall.png, pivot: [32, 64], footprint: [1, 1]}, pawn: {image: art/pawn.png}}
tilemaps: [{origin: [-2, -2], cells: t, heights: 1}]
objects:
  - {sprite: pawn, at: [-0.75, -0.75, 0]}
  - {sprite: hall, at: [0, 0, 0], blend: MODE}
)",
                                        "MODE", name));
        Frame& frame = world.begin_frame({{0, 0}, 1, {100, 200}});
        const Image picture = picture_of(world, frame);
        EXPECT_EQ(count_of(picture, red), 8 * 12) << name;
        EXPECT_PRED2(close_to, (picture[{50, 42}]),
                     premultiplied(blended(shade_of(green), shade_of({200, 100, 50, 255}), blend)));
        EXPECT_TRUE(frame.pick({50.5, 42.5}, {.objects = false})) << name;
    }
}

TEST_F(Blending, AdditiveSpritesStillShareABatchWithPlainOnes) {
    World world = world_of(art);
    Frame& frame = world.begin_frame({{0, 0}, 1, {64, 64}});
    for (const Blend blend :
         {Blend::alpha, Blend::additive, Blend::alpha, Blend::screen, Blend::screen, Blend::additive})
        frame.add({.sprite = must(world.sprite("paint")), .blend = blend});
    std::vector<std::pair<Blend, int>> batches;
    for (const Batch& batch : must(frame.build()).batches) batches.emplace_back(batch.blend, batch.count);
    EXPECT_EQ(batches, (decltype(batches){{Blend::alpha, 3}, {Blend::screen, 2}, {Blend::alpha, 1}}));
}

}  // namespace
}  // namespace laige::test
