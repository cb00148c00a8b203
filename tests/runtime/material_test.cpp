#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace laige::test {
namespace {

const std::string material_scene = R"(
sprites: {pawn: {image: art/pawn.png}}
materials:
  flash:
    parameters: {amount: 0.5, colour: "#0000ff"}
    code: |
      vec4 material(vec4 plain) { return mix(plain, colour * plain.a, amount); }
  outline:
    margin: 1
    code: |
      vec4 material(vec4 plain) {
          float near = art(vec2(1, 0)).a + art(vec2(-1, 0)).a + art(vec2(0, 1)).a + art(vec2(0, -1)).a;
          return plain.a == 0.0 && near > 0.0 ? vec4(1.0) : plain;
      }
  wipe: {code: "vec4 material(vec4 plain) { return -from_pivot().y < seconds * 6.0 ? plain : vec4(0.0); }"}
)";

class MaterialTest : public Stage {
protected:
    static Image picture_of(World& world, std::string_view material) {
        Frame& frame = world.begin_frame({{0, 0}, 1, {40, 40}});
        frame.add({.sprite = SpriteId{0}, .material = must(world.material(material))});
        return draw(world, frame);
    }

    std::string refusal_of(const std::string& scene) {
        gpu();
        const auto renderer = Renderer::create(workspace.bake(scene), cli::Offscreen::loader());
        return renderer ? "" : renderer.error().message;
    }
};

TEST_F(MaterialTest, ParametersComeFromTheSceneAndThenTheGame) {
    World world = world_of(material_scene);
    EXPECT_EQ(count_of(picture_of(world, "flash"), {100, 20, 148, 255}), 8 * 12);
    must(world.set_parameter(must(world.material("flash")), "amount", glm::vec4(1)));
    EXPECT_EQ(count_of(picture_of(world, "flash"), {0, 0, 255, 255}), 8 * 12);
    EXPECT_FALSE(world.set_parameter(must(world.material("outline")), "amount", {}));
}

TEST_F(MaterialTest, AnOutlineDrawsInTheMarginEvenWhenTheArtIsOffScreen) {
    World world = world_of(material_scene + "objects: [{sprite: pawn, at: [0, 0], material: outline}]");
    const Image picture = draw(world, {{0, 0}, 1, {40, 40}});
    EXPECT_EQ(count_of(picture, white), 2 * (8 + 12));
    EXPECT_EQ(count_of(picture, red), 8 * 12);
    EXPECT_EQ(colour_at(world, 4, -3), white);
}

TEST_F(MaterialTest, ItKnowsTheTimeAndThePixelsPlace) {
    World world = world_of(material_scene);
    world.tick(30);
    EXPECT_EQ(count_of(picture_of(world, "wipe"), red), 8 * 3);
}

TEST_F(MaterialTest, ItStartsABatchAndKeepsItsPlaceInTheOrder) {
    World world = world_of(material_scene);
    Frame& frame = world.begin_frame({{0, 0}, 1, {40, 40}});
    const MaterialId flash = must(world.material("flash"));
    for (const MaterialId material : {none<MaterialId>, flash, flash, none<MaterialId>})
        frame.add({.sprite = SpriteId{0}, .material = material});
    EXPECT_EQ(must(frame.build()).batches.size(), 3U);
    EXPECT_EQ(count_of(draw(world, frame), red), 8 * 12);
}

TEST_F(MaterialTest, AFaultGivesItsNameAndTheDriversMessage) {
    EXPECT_THAT(refusal_of(replaced(material_scene, "near > 0.0", "naer > 0.0")),
                testing::AllOf(testing::StartsWith("material 'outline' does not compile: "), testing::HasSubstr("naer"),
                               testing::AnyOf(testing::HasSubstr("0:3"), testing::HasSubstr("0(3"))));
    EXPECT_THAT(refusal_of("materials: {empty: {code: 'void other() {}'}}"),
                testing::StartsWith("material 'empty' does not compile: "));
}

}  // namespace
}  // namespace laige::test
