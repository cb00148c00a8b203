#include <functional>
#include <numbers>

#include <glm/common.hpp>

#include "support/pictures.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

class SpriteTest : public testing::Test {
protected:
    SpriteTest() {
        for (int i = 0; i < 4 * 6; ++i) {
            const auto level = [](int value) { return static_cast<std::uint8_t>(value); };
            art[{3 + i % 4, 2 + i / 4}] = {level(40 + i % 4 * 60), level(30 + i / 4 * 40), 200, 255};
        }
        workspace.write("art.png", art);
    }

    /// Draws the sprite with its pivot, (4, 7), in the middle of 40 by 40 pixels.
    Image picture_of(Sprite sprite, const std::string& settings = "") {
        World world = must(World::create(workspace.bake(settings + "\nsprites: {s: {image: art.png, pivot: [4, 7]}}")));
        Frame& frame = world.begin_frame({{0, 0}, 1, {40, 40}});
        sprite.sprite = must(world.sprite("s"));
        frame.add(sprite);
        return draw(world, frame);
    }

    /// The picture in which a pixel's offset from the middle shows the art at `to_art(offset)` from the pivot.
    Image expected(const std::function<glm::dvec2(glm::dvec2)>& to_art) const {
        Image picture({40, 40}, transparent);
        for (int i = 0; i < 40 * 40; ++i) {
            const glm::ivec2 texel = glm::floor(to_art(glm::dvec2(i % 40, i / 40) - 19.5) + glm::dvec2(4, 7));
            if (art.contains(texel)) picture.pixels[i] = art[texel];
        }
        return picture;
    }

    SmallWorkspace workspace;
    Image art{{11, 9}, transparent};
};

// If each sprite cost time for all the room that is left, this would not end in the sanitizers' unoptimised build.
TEST_F(SpriteTest, AFullBudgetOfUnusualSpritesIsDrawnInOrder) {
    constexpr std::size_t count = 200'000;
    World world = must(World::create(workspace.bake("sprites: {s: {image: art.png}}"), {.max_sprites = count}));
    Frame& frame = world.begin_frame({{0, 0}, 1, {40, 40}});
    // Every other one is out of view.
    for (std::uint32_t id = 0; id < count; ++id)
        frame.add({.sprite = SpriteId{0}, .at = {id % 2 == 0 ? 99 : 0, 0, 0}, .key = id, .id = id});
    EXPECT_EQ(must(frame.build()).instances.size(), count / 2);
    EXPECT_EQ(must(frame.pick({19.5, 15.5})).id, count - 1);
}

TEST_F(SpriteTest, TrimmingKeepsThePivot) {
    EXPECT_EQ(picture_of({}), expected([](glm::dvec2 at) { return at; }));
}

TEST_F(SpriteTest, FlipsScaleAndRotationGoAboutThePivot) {
    EXPECT_EQ(picture_of({.flip_x = true}), expected([](glm::dvec2 at) { return glm::dvec2(-at.x, at.y); }));
    EXPECT_EQ(picture_of({.flip_y = true}), expected([](glm::dvec2 at) { return glm::dvec2(at.x, -at.y); }));
    EXPECT_EQ(picture_of({.scale = {3, 2}}), expected([](glm::dvec2 at) { return at / glm::dvec2(3, 2); }));
    EXPECT_EQ(picture_of({.scale = {3, 1}, .rotation = std::numbers::pi_v<float> / 2}),
              expected([](glm::dvec2 at) { return glm::dvec2(at.y / 3, -at.x); }));
}

TEST_F(SpriteTest, HeightMayBeFractional) {
    EXPECT_EQ(picture_of({.at = {0, 0, 0.25}}), expected([](glm::dvec2 at) { return at + glm::dvec2(0, 4); }));
}

TEST_F(SpriteTest, BetweenPixelsNoColumnIsLostOrDoubled) {
    for (int part = 0; part < 16; ++part) {
        const Image picture = picture_of({.at = {static_cast<float>(part) / (16 * 32), 0, 0}});
        for (const Colour texel : art.pixels) {
            if (texel.a == 0) continue;
            ASSERT_EQ(count_of(picture, texel), 1) << part;
        }
    }
}

TEST_F(SpriteTest, APartStaysWhereItIsInTheWhole) {
    const auto part = [](glm::dvec2 at) { return at.x < 1 && at.y > -3 ? at : glm::dvec2(99); };
    EXPECT_EQ(picture_of({.part = PixelRect{0, 4, 5, 5}}), expected(part));
    EXPECT_EQ(count_of(picture_of({.part = PixelRect{0, 0, 2, 2}}), transparent), 40 * 40);
}

TEST_F(SpriteTest, FacingTheGroundLaysItAlongTheAxes) {
    const auto to_art = [](glm::dvec2 at) {
        return glm::dvec2(at.y / 32 + at.x / 64, at.y / 32 - at.x / 64) * 32.0 * std::numbers::sqrt2 / 3.0;
    };
    EXPECT_TRUE(matches(picture_of({.scale = {3, 3}, .facing = Facing::ground}), expected(to_art), workspace, 0));
}

TEST_F(SpriteTest, TintMultipliesAndAdditiveAdds) {
    const glm::ivec2 pixel(20, 20);
    ASSERT_EQ((art[{4, 7}]), (Colour{100, 230, 200, 255}));
    const std::string dark = "background: '#202020'";
    const auto shows = [&](const Image& picture, Colour colour) {
        return count_of(Image({1, 1}, picture[pixel]), colour) == 1;
    };
    EXPECT_TRUE(shows(picture_of({.tint = {255, 128, 0, 255}}, dark), {100, 115, 0, 255}));
    EXPECT_TRUE(shows(picture_of({.tint = {255, 255, 255, 128}}, dark), {66, 131, 116, 255}));
    EXPECT_TRUE(shows(picture_of({.tint = {255, 255, 255, 128}, .blend = Blend::additive}, dark), {82, 147, 132, 255}));
    EXPECT_TRUE(shows(picture_of({.blend = Blend::additive}), {111, 255, 222, 230})) << "light over nothing";
}

TEST_F(SpriteTest, ACellsTintColoursItsTopAndWalls) {
    World world = must(World::create(
        workspace.bake("tiles: {t: {top: art/slab.png, side: art/slab.png}}\ntilemaps: [{cells: t, heights: 1}]")));
    const Camera camera{{0, 0}, 1, {80, 80}};
    const int area = count_of(draw(world, camera), grey);
    must(world.edit(TilemapId{0}, {0, 0}, {.tint = Colour{255, 0, 0, 255}}));
    EXPECT_EQ(area, 64 * 32 / 2 + 64 * 16);
    EXPECT_EQ(count_of(draw(world, camera), {grey.r, 0, 0, 255}), area);
}

TEST_F(SpriteTest, WallsWithoutASideTakeTheTopDarkened) {
    World world =
        must(World::create(workspace.bake("tiles: {t: {top: art/slab.png}}\ntilemaps: [{cells: t, heights: 1}]")));
    const Image picture = draw(world, {{0, 0}, 1, {80, 80}});
    EXPECT_EQ(count_of(picture, {97, 97, 105, 255}), 32 * 16);
    EXPECT_EQ(count_of(picture, {71, 71, 77, 255}), 32 * 16);
}

}  // namespace
}  // namespace laige::test
