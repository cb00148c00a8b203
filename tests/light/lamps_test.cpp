#include <set>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "light/light_stage.hpp"

namespace laige::test {
namespace {

using Lamps = LightStage;

TEST_F(Lamps, FallOffWithDistanceAndAddUp) {
    World world = night_with("lights: [{at: [2, 4, 2], radius: 5}, {at: [7, 4, 0], radius: 4, intensity: 2}]");
    const Image picture = draw(world, over_all);
    EXPECT_NEAR(light_at(picture, world, {2, 4, 0}), falloff(1, 5), 3);
    EXPECT_NEAR(light_at(picture, world, {2, 6, 0}), falloff(std::sqrt(5), 5), 3);
    EXPECT_NEAR(light_at(picture, world, {5, 4, 0}), falloff(std::sqrt(10), 5) + 2 * falloff(2, 4), 4);
    EXPECT_EQ(light_at(picture, world, {7, 4.3, 0}), 255);
    EXPECT_EQ(light_at(picture, world, {0.2, 8.8, 0}), 0);
}

TEST_F(Lamps, OneThatIsDeclaredLastsAFrame) {
    World world = night_with("");
    Frame& frame = world.begin_frame(over_all);
    frame.add_lamp({.at = {4, 4, 2}, .radius = 5});
    EXPECT_NEAR(light_at(draw(world, frame), world, {4, 4, 0}), falloff(1, 5), 3);
    EXPECT_EQ(must(frame.build()).stats.lamps, 1U);
    EXPECT_EQ(light_at(world, {4, 4, 0}), 0);
}

TEST_F(Lamps, LightEachPixelOfAHeightMapAtItsOwnPlace) {
    const auto level_at = [](glm::ivec2 texel) { return 20 + texel.x * texel.x / 32 + 2 * (47 - texel.y); };
    Image heights({64, 48}, white);
    for (int index = 0; index < 64 * 48; ++index) {
        const auto level = static_cast<std::uint8_t>(level_at({index % 64, index / 64}));
        heights.pixels[index] = {level, level, level};
    }
    workspace.write("heights.png", heights);
    workspace.write("rock.png", Image({64, 48}, white));
    World world = lit_world_of(R"(
light: {ambient: '#000000'}
lights: [{at: [1.5, 0.5, 2], radius: 5}]
sprites: {rock: {image: rock.png, pivot: [32, 40], height_map: {file: heights.png, range: [0, 4]}}})");

    const Sprite plain{.sprite = must(world.sprite("rock"))};
    for (const Sprite& rock : {plain,
                               {.sprite = plain.sprite, .scale = {-2, 2}},
                               {.sprite = plain.sprite, .part = PixelRect{9, 7, 50, 35}}}) {
        // At the first zoom there are no patches, and at the last the view has only a part of the picture.
        for (const double zoom : {0.25, 1.0, 3.0, 8.0}) {
            const Camera camera{{-0.5, -0.5}, zoom, {400, 300}};
            const View view(world.projection(), camera);
            Frame& frame = world.begin_frame(camera);
            frame.add(rock);
            const Image picture = draw(world, frame);
            for (const glm::ivec2 texel : {glm::ivec2(23, 17), {40, 20}, {33, 26}}) {
                const glm::dvec2 offset = (glm::dvec2(texel - glm::ivec2(32, 40)) + 0.5) * glm::dvec2(rock.scale);
                const glm::dvec2 screen = view.world_to_screen({0, 0, 0}) + offset * zoom;
                if (!picture.contains(screen)) continue;
                const double z = level_at(texel) * 4.0 / 255 * rock.scale.y;
                const glm::dvec3 away(view.screen_to_world(screen, z) - glm::dvec2(1.5, 0.5), (z - 2) / 2);
                EXPECT_NEAR(picture[screen].g, falloff(glm::length(away), 5), zoom < 1 ? 12 : 5)
                    << "zoom " << zoom << ", scale " << rock.scale.x << ", texel " << texel.x;
            }
        }
    }
}

TEST_F(Lamps, GoWithTheirObjects) {
    World world = night_with(R"(
prefabs: {torch: [{lamp: {at: [0, 0, 2], radius: 3}}]}
objects: [{name: bearer, at: [1, 1], lamp: {at: [0, 0, 2], radius: 3}}]
)");
    const ObjectId bearer = must(world.objects().find("bearer"));
    EXPECT_NEAR(light_at(world, {1, 1, 0}), falloff(1, 3), 3);
    must(world.objects().place_on_ground(bearer, {7, 1}, Move::jump));
    must(world.objects().spawn({.prefab = must(world.prefab("torch")), .at = {4, 7}}));
    EXPECT_EQ(light_at(world, {1, 1, 0}), 0);
    EXPECT_NEAR(light_at(world, {7, 1, 0}), falloff(1, 3), 3);
    EXPECT_NEAR(light_at(world, {4, 7, 0}), falloff(1, 3), 3);
    must(world.objects().show(bearer, false));
    EXPECT_EQ(light_at(world, {7, 1, 0}), 0);
}

TEST_F(Lamps, GoWithTheirTiles) {
    World world = night_with("", "ember: {top: white.png, lamp: {at: [0.5, 0.5, 2], radius: 3}}");
    must(world.edit(TilemapId{0}, {4, 4}, {must(world.tile("ember")), 2}));
    EXPECT_NEAR(light_at(world, {4.5, 4.5, 2}), falloff(1, 3), 3);
    must(world.edit(TilemapId{0}, {4, 4}, {must(world.tile("w"))}));
    EXPECT_EQ(light_at(world, {4.5, 4.5, 2}), 0);
}

TEST_F(Lamps, ShineOutOfTheirOwnBoxButOfNoOther) {
    World own = night_with("objects: [{sprite: crate, at: [4, 4], lamp: {at: [0, 0, 2], radius: 5}}]");
    EXPECT_NEAR(light_at(own, {6, 4, 0}), falloff(std::sqrt(5), 5), 3);
    World other = night_with("objects: [{sprite: crate, at: [4, 4]}]\nlights: [{at: [4, 4, 2]}]");
    EXPECT_EQ(light_at(other, {6, 4, 0}), 0);
    World ghostly = night_with("objects: [{sprite: crate, at: [4, 4]}]\nlights: [{at: [4, 4, 2], shadows: false}]");
    EXPECT_NEAR(light_at(ghostly, {6, 4, 0}), falloff(std::sqrt(5), 5), 3);
}

TEST_F(Lamps, OneOnAWallLightsThatSide) {
    World world = night_with("objects: [{sprite: crate, at: [4, 4]}]\nlights: [{at: [4, 4.5, 2]}]");
    const Image picture = draw(world, over_all);
    EXPECT_NEAR(light_at(picture, world, {4, 6.5, 0}), falloff(std::sqrt(5), 5), 5);
    EXPECT_EQ(light_at(picture, world, {5.2, 3, 0}), 0);
}

TEST_F(Lamps, OneOnASideOfItsOwnBoxDoesNotShineThroughIt) {
    for (const double side : {-1, 1}) {
        World world =
            night_with(fmt::format("objects: [{{sprite: crate, at: [4, 4], lamp: {{at: [{}, 0, 2]}}}}]", side / 2));
        const Camera camera = at_turn(side < 0 ? 0 : 2);
        const Image picture = draw(world, camera);
        EXPECT_NEAR(light_at(picture, world, {4 + 1.5 * side, 4 - 2 * side, 0}, camera), falloff(std::sqrt(6), 5), 5);
        EXPECT_EQ(light_at(picture, world, {4 - 1.5 * side, 4, 0}, camera), 0);
    }
    World brazier = night_with("objects: [{sprite: crate, at: [4, 4], lamp: {at: [0, 0, 3]}}]");
    EXPECT_NEAR(light_at(brazier, {6, 4, 0}), falloff(2.5, 5), 3);
}

TEST_F(Lamps, OneBetweenTwoOfItsOwnBoxesShinesOutOfBoth) {
    World world = night_with("  - {kind: upright, origin: [4, 4], cells: stove}",
                             "stove: {top: white.png, boxes: [[[0, 0, 0], [0.5, 1, 3]], [[0.5, 0, 0], [1, 1, 3]]], "
                             "lamp: {at: [0.5, 0.5, 2]}}");
    for (const glm::dvec3 point : {glm::dvec3(6.5, 4.5, 0), {4.5, 6.5, 0}})
        EXPECT_NEAR(light_at(world, point), falloff(std::sqrt(5), 5), 3);
}

TEST_F(Lamps, AreScaledAndMirroredWithTheirPictures) {
    World world = lit_world_of(R"(
light: {ambient: '#000000'}
tiles: {w: {top: white.png}}
sprites: {guard: {image: white.png, clips: {go: {directions: {+x: 0, +y: {mirror: +x}, -x: 0, -y: 0}}}}}
objects: [{name: guard, sprite: guard, clip: go, at: [-12, -12], lamp: {at: [0.5, 0.4, 0.05], radius: 3}}])" +
                               white_floor);
    const ObjectId guard = must(world.objects().find("guard"));
    Sprite style = must(must(world.objects().get(guard)).sprite);
    style.scale = {38, 40};
    for (const glm::vec2 direction : {glm::vec2(1, 0), {0, 1}}) {
        style.direction = direction;
        must(world.objects().restyle(guard, style));
        const glm::dvec2 below = direction.x > 0 ? glm::dvec2(7, 3.2) : glm::dvec2(3.2, 7);
        EXPECT_NEAR((draw(world, {below, 2, {40, 40}})[{20, 20}].g), falloff(1, 3), 3) << direction.x;
    }
}

TEST_F(Lamps, AnEnlargedCardKeepsItsLightAndTheFloors) {
    World world = night_with("lights: [{at: [4, 4, 2]}]");
    const SpriteId pole = must(world.sprite("pole"));
    Frame& tall = world.begin_frame(over_all);
    tall.add({.sprite = pole, .at = {0, 8, 0}, .scale = {1, 1000}});
    EXPECT_NEAR(light_at(draw(world, tall), world, {4, 4, 0}), falloff(1, 5), 3);

    // The view has only an end of the wide card, and only a piece of the tall one.
    for (const auto& [scale, point] :
         {std::pair(glm::vec2(100, 1), glm::dvec3(30, 10, 2)), {{1, 100}, {20, 20, 300}}}) {
        Frame& frame = world.begin_frame({glm::dvec2(point) - point.z / 2, 1, {20, 20}});
        frame.add({.sprite = pole, .at = {20, 20, 0}, .scale = scale});
        frame.add_lamp({.at = {21, 20, point.z}, .radius = 2});
        EXPECT_NEAR((draw(world, frame)[{10, 10}].g), falloff(1, 2), 4) << scale.x;
    }
}

TEST_F(Lamps, FlickerByTheTickWithinTheirShare) {
    World world = night_with("lights: [{at: [4, 4, 2], flicker: 0.5}]");
    Renderer renderer = renderer_for(world.pack());
    const Camera camera{{4, 4}, 1, {8, 8}};
    std::set<int> levels;
    for (int frame = 0; frame < 40; ++frame) {
        world.tick(3);
        const int level = draw(renderer, world.begin_frame(camera))[{4, 4}].g;
        EXPECT_EQ(level, (draw(renderer, world.begin_frame(camera, 0.3))[{4, 4}].g));
        levels.insert(level);
    }
    EXPECT_GE(*levels.begin(), falloff(1, 5) / 2 - 2);
    EXPECT_LE(*levels.rbegin(), falloff(1, 5) + 2);
    EXPECT_GT(*levels.rbegin() - *levels.begin(), 25);
}

TEST_F(Lamps, PastTheBudgetTheLeastImportantAreDroppedAndCounted) {
    std::size_t warned = 0;
    World world = night_with("lights: [{at: [1, 7, 2], radius: 3}, {at: [100, 0, 2]}]", "",
                             {.on_warning = [&](const Warning& warning) { warned = warning.count; }, .max_lamps = 2});
    Frame& frame = world.begin_frame(over_all);
    for (int faint = 0; faint < 20; ++faint) frame.add_lamp({.at = {4, 4, 1}, .radius = 1, .colour = {60, 60, 60}});
    frame.add_lamp({.at = {7, 1, 2}, .radius = 3});
    frame.add_lamp({.radius = -1});
    const FrameStats stats = must(frame.build()).stats;
    EXPECT_EQ(stats.lamps, 2U);
    EXPECT_EQ(stats.dropped_lamps, 21U);
    EXPECT_EQ(warned, 21U);
    const Image picture = draw(world, frame);
    EXPECT_NEAR(light_at(picture, world, {1, 7, 0}), falloff(1, 3), 3);
    EXPECT_NEAR(light_at(picture, world, {7, 1, 0}), falloff(1, 3), 3);
    EXPECT_EQ(light_at(picture, world, {4, 4, 0}), 0);
}

TEST_F(Lamps, AThousandAllShineAndCastShadows) {
    World world = night_with("objects: [{sprite: crate, at: [4, 4]}]", "", {.max_lamps = 1024});
    const Camera camera{{5.5, 4}, 1, {200, 120}};
    Frame& frame = world.begin_frame(camera);
    for (int index = 0; index < 1024; ++index) frame.add_lamp({{2.5, 3.9 + index / 5120.0, 1}, 8, {1, 1, 1}});
    const Image picture = draw(world, frame);
    EXPECT_EQ(light_at(picture, world, {5.5, 4, 0}, camera), 0);
    EXPECT_NEAR(light_at(picture, world, {6.5, 6.6, 0}, {camera}), 1024 * falloff(4.8, 8) / 255, 8);
}

TEST_F(Lamps, OnlyWhatHasChangedIsDrawnAgain) {
    World world =
        night_with("objects: [{sprite: crate, at: [4, 4]}]\nlights: [{at: [2, 4, 2], flicker: 0.3}, {at: [6, 4, 2]}]");
    must(world.lighting().set_sun(afternoon.sun));
    Renderer renderer = renderer_for(world.pack());
    must(gpu().resize(over_all.viewport));
    const auto calls = [&] {
        world.tick();
        return must(renderer.draw(world.begin_frame(over_all).build())).draw_calls;
    };
    calls();
    const std::uint64_t steady = calls();
    world.lighting().set_ambient(white);
    EXPECT_EQ(steady, calls() + 1);
}

using Light = LightStage;

TEST_F(Light, AScenesIsNeverLeftOutInSilence) {
    World world = world_of("light: {ambient: '#808080'}\ntiles: {w: {top: white.png}}" + white_floor);
    Renderer renderer = renderer_for(world.pack());
    const auto refused = renderer.draw(world.begin_frame(over_all).build());
    ASSERT_FALSE(refused);
    EXPECT_NE(refused.error().message.find("World::lighting"), std::string::npos);
    world.lighting();
    EXPECT_EQ(light_at(world, {4, 4, 0}), 128);
}

TEST_F(Light, UnderWhiteThePictureIsTheUnlitOne) {
    const Model model = village();
    World plain = world_of(model);
    World lit = lit_world_of(model, {white, afternoon.sun, {{{4, 4, 2}}}});
    EXPECT_TRUE(same(draw(lit, over_all), draw(plain, over_all), workspace));
}

TEST_F(Light, ASunThatHasSetGivesNone) {
    World world = night_with("");
    must(world.lighting().set_sun({{1, 0, 0.01}, white}));
    EXPECT_EQ(light_at(world, {4, 4, 0}), 255);
    must(world.lighting().set_sun({{1, 0, -0.01}, white}));
    EXPECT_EQ(light_at(world, {4, 4, 0}), 0);
    EXPECT_FALSE(world.lighting().set_sun({{NAN, 0, 1}}));
}

TEST_F(Light, AdditiveThingsAndTheScreenTakeNoneAndABackdropTheSkys) {
    World world = night_with(R"(
parallax: [{image: white.png, repeat: true, layer: -1}]
objects: [{sprite: pole, at: [2, 6], blend: additive, tint: '#00c800'}]
lights: [{at: [9, 0, 1], radius: 3}]
)");
    world.lighting().set_ambient({20, 20, 20});
    must(world.lighting().set_sun({{1, 1, 2}, {10, 10, 10}}));
    Frame& frame = world.begin_frame(over_all);
    frame.add_on_screen({.sprite = must(world.sprite("pole")), .at = {20, 70}});
    const Image picture = draw(world, frame);
    EXPECT_EQ(light_at(picture, world, {2, 6, 2}), 230);
    EXPECT_EQ((picture[{20, 40}]), white);
    EXPECT_EQ(light_at(picture, world, {8.8, -0.5, 0}), 30);
}

TEST_F(Light, OverlaysFloorTilesWaterAndSpritesOnTheGroundHaveTheGrounds) {
    workspace.write("diamond.png", diamond_of(white));
    const std::string lit = "lights: [{at: [2, 4.2, 2], radius: 7}]\nobjects:\n  - {sprite: crate, at: [3.5, 4]}\n";
    World bare = night_with(lit);
    World covered = night_with(
        "  - {kind: overlay, origin: [4, 4], cells: [d d, d w]}\n  - {kind: upright, origin: [1, 5], cells: d d}\n  - "
        "{kind: water, origin: [4, 2], cells: w w, "
        "heights: 0}\n" +
            lit + "  - {sprite: pole, at: [6.5, 6], facing: ground, rotation: 40}",
        "d: {image: diamond.png, pivot: [32, 16]}");
    EXPECT_TRUE(alike_in_place(draw(covered, over_all), draw(bare, over_all), workspace, 5));
}

TEST_F(Light, FallsSmoothlyOnFloorsWhoseTopsAreOffTheirCells) {
    for (const auto& [kind, pivot, walls] : {std::tuple("upright", 32, 16), {"ground", 0, 0}, {"ground", 12, 0}}) {
        workspace.write("tile.png", diamond_of(white, walls));
        World world =
            lit_world_of(fmt::format("light: {{ambient: '#000000'}}\nlights: [{{at: [4, 4, 2]}}]\ntiles: {{w: {{image: "
                                     "tile.png, pivot: [32, {}]}}}}{}    kind: {}",
                                     pivot, white_floor, kind));
        const Image picture = draw(world, over_all);
        for (int place = 0; place < 100; ++place) {
            const glm::dvec2 at(2.5 + place % 10 * 0.31, 2.5 + place / 10.0 * 0.31);
            EXPECT_NEAR(light_at(picture, world, {at, 0}), falloff(glm::length(glm::dvec3(at - 4.0, 1)), 5), 4)
                << kind << pivot;
        }
    }
}

TEST_F(Light, ABuriedLampFadesInAsShadowsFadeOut) {
    World world = night_with("lights: [{at: [2, 2, 2], radius: 60}]\nobjects: [{sprite: crate, at: [2, 2]}]");
    for (const auto& [zoom, share] : {std::pair(0.13, 0.0), {6.0 / 64, 0.5}, {0.063, 1}, {0.062, 1}})
        EXPECT_NEAR((draw(world, {{6, 6}, zoom, {41, 41}})[{20, 20}].g), share * falloff(5.7, 60), 6) << zoom;
}

TEST_F(Light, AFarViewKeepsItsLightAndLosesItsShadows) {
    World world = night_with("lights: [{at: [4, 4, 8], radius: 60}]\nobjects: [{sprite: crate, at: [2, 2]}]");
    for (const double zoom : {0.2, 0.1, 0.03}) {
        const Camera far{{5.5, 5.5}, zoom, {41, 41}};
        EXPECT_NEAR((draw(world, far)[{20, 20}].g), falloff(4.5, 60), 6) << zoom;
    }
}

}  // namespace
}  // namespace laige::test
