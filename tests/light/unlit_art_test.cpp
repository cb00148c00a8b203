#include "light/light_stage.hpp"

namespace laige::test {
namespace {

class UnlitArt : public LightStage {
protected:
    UnlitArt() {
        // The window is off the picture's middle, and both have clear margins to trim.
        Image house({40, 48}, transparent);
        Image glow({40, 48}, transparent);
        for (int y = 6; y < 48; ++y) {
            for (int x = 3; x < 35; ++x) {
                house[{x, y}] = white;
                if (x >= 8 && x < 16 && y >= 12 && y < 24) glow[{x, y}] = white;
            }
        }
        workspace.write("house.png", house);
        workspace.write("glow.png", glow);
    }

    /// A quarter lit. With a lamp, however faint, quads have patches.
    World dusk_with(const std::string& sections, bool has_lamp) {
        return lit_world_of("background: '#000000'\nlight: {ambient: '#404040'}\n" + sections +
                            (has_lamp ? "\nlights: [{at: [50, 50, 1]}]" : ""));
    }

    /// The picture's pixel (0, 0) is the screen's (30, 22), and its pivot is in the middle of the screen.
    const Camera camera{{0, 0}, 1, {100, 140}};
};

TEST_F(UnlitArt, AMaskKeepsItsPixelsBrightAlsoInAMirrorOrAPart) {
    for (const bool has_lamp : {false, true}) {
        World world = dusk_with("sprites: {house: {image: house.png, pivot: [20, 48], unlit: glow.png}}", has_lamp);
        std::array house{Sprite{.sprite = must(world.sprite("house"))}};
        Image picture = draw(world, camera, house);
        EXPECT_EQ(count_of(picture, white), 8 * 12);
        EXPECT_EQ(corner_of(picture, white), glm::ivec2(38, 34));
        EXPECT_EQ(count_of(picture, {64, 64, 64}), 32 * 42 - 8 * 12);

        house[0].flip_x = true;
        house[0].part = PixelRect{10, 20, 30, 28};
        picture = draw(world, camera, house);
        EXPECT_EQ(count_of(picture, white), 6 * 4);
        EXPECT_EQ(corner_of(picture, white), glm::ivec2(54, 42));
    }
}

TEST_F(UnlitArt, OneImageCanBeLitAndUnlitAndFogCoversBoth) {
    World world = dusk_with(R"(
sprites: {lit: {image: house.png}, flame: {image: house.png, unlit: true}}
objects: [{sprite: lit, at: [-0.3, 0.3]}, {sprite: flame, at: [0.3, -0.3]}])",
                            true);
    EXPECT_EQ(count_of(draw(world, camera), white), 32 * 42);
    EXPECT_EQ(count_of(draw(world, camera), {64, 64, 64}), 32 * 42);
    world.lighting().fill_fog(fog_remembered);
    EXPECT_EQ(count_of(draw(world, camera), {128, 128, 128}), 32 * 42);
}

TEST_F(UnlitArt, TheMaskOfATopLiesOnTheGroundWithIt) {
    Image half({8, 8}, black);
    for (int place = 0; place < 32; ++place) half[{place % 4, place / 4}] = white;
    workspace.write("half.png", half);
    World world = dusk_with("tiles: {lava: {top: white.png, unlit: half.png}}\ntilemaps: [{cells: lava}]", true);
    const Image picture = draw(world, camera);
    EXPECT_EQ(light_at(picture, world, {0.25, 0.5, 0}, camera), 255);
    EXPECT_EQ(light_at(picture, world, {0.75, 0.5, 0}, camera), 64);
}

}  // namespace
}  // namespace laige::test
