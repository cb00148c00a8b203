#include "light/light_stage.hpp"

namespace laige::test {
namespace {

using Shadows = LightStage;

const Lights torches{
    {24, 24, 40}, {}, {{{3.25, 4.25, 1.5}, 6, {255, 208, 144}}, {{6.5, 4.75, 2.5}, 5, {112, 160, 255}}}};

Lights together(Lights day, const Lights& night) {
    day.ambient = night.ambient;
    day.sun.colour = {90, 80, 60};
    day.lamps = night.lamps;
    return day;
}

TEST_F(Shadows, TheSunsAreTrueAtEveryTurn) {
    const Model model = village();
    const Lights evening{afternoon.ambient, {{-1, 0.45, 1.2}, afternoon.sun.colour}};
    World world = lit_world_of(model, evening);
    for (const int turn : {0, 1, 2, 3})
        EXPECT_TRUE(is_truly_lit(draw(world, at_turn(turn)), model, evening, at_turn(turn), workspace)) << turn;
}

TEST_F(Shadows, LampsAreTrueAtEveryTurn) {
    const Model model = village(Solid::Art::picture_for_each_turn, false);
    World world = lit_world_of(model, torches);
    for (const int turn : {0, 1, 2, 3})
        EXPECT_TRUE(is_truly_lit(draw(world, at_turn(turn)), model, torches, at_turn(turn), workspace)) << turn;
}

TEST_F(Shadows, AreTrueForALowSunAndAHighOne) {
    for (const glm::vec3 towards : {glm::vec3(1, -0.4, 0.8), glm::vec3(-0.3, -0.5, 3), glm::vec3(-1, -1, 1.5)})
        EXPECT_TRUE(is_lit(village(), {afternoon.ambient, {towards, afternoon.sun.colour}})) << towards.x;
}

TEST_F(Shadows, AreTrueAtOtherZooms) {
    const Model model = village();
    const Lights lights = together(afternoon, torches);
    World world = lit_world_of(model, lights);
    for (const double zoom : {0.8, 1.37, 3.0}) {
        const Camera camera{{4.013, 3.531}, zoom, {560, 400}};
        EXPECT_TRUE(is_truly_lit(draw(world, camera), model, lights, camera, workspace)) << zoom;
    }
}

TEST_F(Shadows, AreTrueInOtherProjections) {
    Model model = village();
    model.axis_x = {24, 14};
    model.axis_y = {-24, 14};
    model.step = 20;
    EXPECT_TRUE(is_lit(model, together(afternoon, torches)));
    model.axis_x = {48, 0};
    model.axis_y = {0, 40};
    EXPECT_TRUE(is_lit(model, together({{}, {{-1, -0.8, 2}}}, torches)));
}

TEST_F(Shadows, SlopesCastThemAndTakeThem) {
    const Model model = rugged(2);
    const Lights lights = together({{}, {{-1, -0.3, 1.3}}}, {torches.ambient, {}, {{{4.3, 4.6, 5.5}, 7}}});
    World world = lit_world_of(model, lights);
    for (const int turn : {0, 3})
        EXPECT_TRUE(is_truly_lit(draw(world, at_turn(turn)), model, lights, at_turn(turn), workspace)) << turn;
}

TEST_F(Shadows, PreDrawnBlocksHaveThreeFaces) {
    const Model model = maker.terrain(0, 3, true);
    EXPECT_TRUE(is_lit(model, together(afternoon, {torches.ambient, {}, {{{4.3, 4.6, 4.5}, 7}}})));
}

TEST_F(Shadows, PreDrawnRampsAndShapesOfManyBoxesAreTrue) {
    Model model = village();
    model.paints.push_back(maker.paint(true));
    model.paints.back().slope = {0, 2, 2, 0};
    model.grounds[0].columns[{4, 1}] = {3, 0, model.paints.back().slope};
    model.solids.push_back({{}, {1, 5, 0}, 1});
    for (int step = 0; step < 16; ++step) {
        const float edge = static_cast<float>(step) / 16;
        model.solids.back().boxes.push_back({{edge, 0, 0}, {edge + 1.0F / 16, 1, 2}});
    }
    const Lights lights = together(afternoon, torches);
    World world = lit_world_of(model, lights);
    for (const Camera& camera : {over_all, {{3.513, 0.531}, 1.37, {400, 300}}, {{1.013, 5.031}, 3, {400, 300}}})
        EXPECT_TRUE(is_truly_lit(draw(world, camera), model, lights, camera, workspace)) << camera.zoom;
}

/// They have more texels than the view has pixels, so each pixel works out its own light.
TEST_F(Shadows, AViewFullOfPreDrawnRampsIsTrue) {
    Model model = maker.terrain(0, 0);
    model.paints.push_back(maker.paint(true));
    model.paints.back().slope = {0, 1, 1, 0};
    for (auto& [cell, column] : model.grounds[0].columns) column = {3, cell.first % 3, model.paints.back().slope};
    EXPECT_TRUE(is_lit(model, together(afternoon, {torches.ambient, {}, {{{4.3, 4.6, 4.5}, 7}}}),
                       {over_all.center, 1, {260, 160}}));
}

TEST_F(Shadows, LightPassesUnderABridge) {
    Model model = maker.terrain(0, 0);
    Ground& bridge = model.grounds.emplace_back();
    bridge.base = 3;
    for (int x = 1; x < 7; ++x) bridge.columns[{x, 3}] = bridge.columns[{x, 4}] = {1, 4};
    EXPECT_TRUE(is_lit(model, together(afternoon, {torches.ambient, {}, {{{4.2, 4.1, 1.5}, 6}}})));
}

TEST_F(Shadows, CardsAreHalfInThemAndCastNone) {
    Model model = walled();
    for (int x = 1; x < 7; ++x)
        model.billboards.push_back({Image({20, 70}, maker.colour()), {10, 70}, {x + 0.5, 3.4 + 0.3 * x, 0}});
    const Lights evening{afternoon.ambient, {{0.1, -1, 1.2}, afternoon.sun.colour}};
    EXPECT_TRUE(is_lit(model, evening));

    World world = night_with("objects: [{sprite: crate, at: [4.5, 3.5]}, {sprite: pole, at: [4.5, 5]}]");
    must(world.lighting().set_sun({{0, -1, 1}, white}));
    const Image picture = draw(world, over_all);
    EXPECT_EQ(light_at(picture, world, {4.5, 5, 1.2}), 0);
    EXPECT_EQ(light_at(picture, world, {4.5, 5, 2.8}), 255);
    EXPECT_EQ(light_at(picture, world, {4.5, 7.6, 0}), 255);
}

TEST_F(Shadows, CastersAndLampsOffScreenCount) {
    Model model = maker.terrain(0, 0);
    for (int x = -12; x < 0; ++x) model.grounds[0].columns[{x, 4}] = {0, x == -12 ? 11 : 0};
    model.solids.push_back({{{{0, 0, 0}, {1, 1, 3}}}, {8, 2, 0}, 0, Solid::Art::textures, false});
    const Camera close{{4.013, 4.031}, 2, {400, 260}};
    EXPECT_TRUE(is_lit(model, {torches.ambient, {{-1, 0, 0.6}, {120, 120, 90}}, {{{11.5, 1.5, 2}, 20}}}, close));
}

TEST_F(Shadows, AFootprintWithoutARoofIsAsHighAsItsPicture) {
    Model model = maker.terrain(0, 0);
    model.solids.push_back({{{{-1, -0.5, 0}, {1, 0.5, 3}}}, {4, 4, 0}, 1, Solid::Art::picture, false});
    model.settings = sections_of(afternoon);
    const std::string scene = scene_of(model, workspace);
    const std::size_t boxes = scene.find("boxes:");
    World world = lit_world_of(scene.substr(0, boxes) + "footprint: [2, 1]}" + scene.substr(scene.find('\n', boxes)));
    EXPECT_TRUE(is_truly_lit(draw(world, over_all), model, afternoon, over_all, workspace));
}

TEST_F(Shadows, FollowEditsAndEqualThoseOfAFreshWorld) {
    Model model = village(Solid::Art::textures, false);
    const Lights lights = together(afternoon, torches);
    World world = lit_world_of(model, lights);
    Renderer renderer = renderer_for(world.pack());
    const Image before = draw(renderer, world.begin_frame(over_all));

    must(world.edit(TilemapId{0}, {2, 4}, {.height = 4}));
    model.grounds[0].columns[{2, 4}].height = 4;
    must(world.objects().move(must(world.objects().find("solid5")), {5, 7, 0}, Move::jump));
    model.solids[5].at = {5, 7, 0};
    must(world.objects().remove(must(world.objects().find("solid3"))));
    model.solids.erase(model.solids.begin() + 3);

    const Image after = draw(renderer, world.begin_frame(over_all));
    EXPECT_FALSE(after.pixels == before.pixels);
    EXPECT_TRUE(is_truly_lit(after, model, lights, over_all, workspace));
    EXPECT_TRUE(alike_in_place(after, draw(world, over_all), workspace, 1));
}

TEST_F(Shadows, ADeclaredSpriteCastsOneAndAHiddenThingNone) {
    World world = night_with("objects: [{name: crate, sprite: crate, at: [2.5, 3.5]}]");
    must(world.lighting().set_sun({{0, -1, 1}, white}));
    EXPECT_EQ(light_at(world, {2.5, 5.5, 0}), 0);
    must(world.objects().show(must(world.objects().find("crate")), false));
    EXPECT_EQ(light_at(world, {2.5, 5.5, 0}), 255);

    // It is far above the view.
    const std::array flying{Sprite{.sprite = must(world.sprite("crate")), .at = {2.5, -25, 29}}};
    EXPECT_EQ(light_at(draw(world, over_all, flying), world, {2.5, 5.5, 0}), 0);
}

TEST_F(Shadows, KeepStillAsTheCameraPans) {
    World world = lit_world_of(village(), together(afternoon, torches));
    Renderer renderer = renderer_for(world.pack());
    const Camera wide{{4, 4}, 1, {640, 400}};
    const Image whole = draw(renderer, world.begin_frame(wide));
    for (const glm::ivec2 corner : {glm::ivec2(101, 37), glm::ivec2(283, 170), glm::ivec2(330, 63)}) {
        const Image part = draw(renderer, world.begin_frame(View(world.projection(), wide).part(corner, {200, 160})));
        Image want = part;
        for (int place = 0; Colour & pixel : want.pixels) {
            pixel = whole[corner + glm::ivec2(place % 200, place / 200)];
            ++place;
        }
        EXPECT_TRUE(alike_in_place(part, want, workspace, 2)) << corner.x;
    }
}

TEST_F(Shadows, AreTrueAtTheEdgeOfTheWorld) {
    const glm::ivec2 corner(32000, -32000);
    const Lights lights = together(afternoon, {torches.ambient, {}, {{{corner.x + 4.25, corner.y + 4.5, 4.5}, 7}}});
    EXPECT_TRUE(is_lit(maker.terrain(0, 3, false, corner), lights,
                       {over_all.center + glm::dvec2(corner), 1, over_all.viewport}));
}

TEST_F(Shadows, ALevelFloorOfPreDrawnBlocksHasNoSeams) {
    Model model = maker.terrain(0, 0, true);
    World plain = world_of(model);
    // The sun is behind both walls of each block.
    World lit = lit_world_of(model, {black, {{-1, -1, 2}, white}});
    for (const double zoom : {1.0, 1.5, 3.0}) {
        const Camera camera{{3, 3}, zoom, {120, 80}};
        EXPECT_TRUE(alike_in_place(draw(lit, camera), draw(plain, camera), workspace, 1)) << zoom;
    }
}

TEST_F(Shadows, AScaledObjectsReachesAViewFarFromIt) {
    World world = night_with("objects: [{sprite: crate, at: [4.5, -40], scale: 8}]");
    must(world.lighting().set_sun({{0, -2, 1}, white}));
    EXPECT_EQ((draw(world, {{4.5, 4.5}, 3, {40, 40}})[{20, 20}]), black);
}

TEST_F(Shadows, AnObjectThatFliesHighCastsOneFromItsFirstTick) {
    World world = night_with("objects: [{name: ship, sprite: crate, at: [-26, 34]}]");
    must(world.lighting().set_sun({{-1, 1, 1}, white}));
    const Camera camera{{2.5, 5.5}, 2, {40, 40}};
    EXPECT_EQ((draw(world, camera)[{20, 20}].g), 255);
    for (int tick = 0; tick < 3; ++tick) {
        world.tick();
        must(world.objects().move(must(world.objects().find("ship")), {-26, 34, 27}, Move::jump));
        EXPECT_EQ((draw(world, camera)[{20, 20}].g), 0) << tick;
    }
}

TEST_F(Shadows, ALowSunLeavesNoneAtTheFootOfASlopeThatFacesIt) {
    World world = lit_world_of(R"(
light: {ambient: '#000000', sun: {towards: [1, 0.3, 0.3]}}
relief: 0
tiles: {w: {top: white.png}}
tilemaps: [{cells: [w w w, w w w, w w w], corner_heights: [3 1 0 0, 3 1 0 0, 3 1 0 0, 3 1 0 0]}])");
    const Camera camera{{1.5, 1.5}, 3, {400, 400}};
    const Image picture = draw(world, camera);
    for (int place = 0; place < 60; ++place) {
        const double x = 0.5 + place / 30.0;
        EXPECT_GE(light_at(picture, world, {x, 1.5, std::max({3 - 2 * x, 2 - x, 0.0})}, camera), 250) << x;
    }
}

TEST_F(Shadows, ReachTheFootOfATallCliff) {
    Model model = maker.terrain(100, 100);
    model.grounds[0].base = 0;
    model.solids.push_back({{{{0, 0, 0}, {0.5, 0.5, 8}}}, {3, 9, 0}, 0, Solid::Art::textures, false});
    const Lights lights{torches.ambient, {{-0.3, 1, 0.6}, {90, 90, 90}}, {{{5, 11, 4}, 9}}};
    EXPECT_TRUE(is_lit(model, lights, {{2.013, 6.031}, 1, {400, 260}}));
}

TEST_F(Shadows, DoNotDependOnWhatIsFarAway) {
    const std::string objects = "objects:\n  - {sprite: crate, at: [4, 4]}\n";
    World alone = night_with(objects);
    World with_rocket = night_with(objects + "  - {sprite: pole, at: [900, -900, 300]}");
    for (World* world : {&alone, &with_rocket}) must(world->lighting().set_sun(afternoon.sun));
    EXPECT_TRUE(alike_in_place(draw(with_rocket, over_all), draw(alone, over_all), workspace, 1));
}

TEST_F(Shadows, ACutLetsNoSunIn) {
    World world = night_with("  - {name: roof, base: 4, origin: [2, 2], cells: [w w w, w w w, w w w], heights: 5}");
    must(world.lighting().set_sun({{0, 0, 1}, white}));
    Camera camera = over_all;
    camera.cut = CameraCut{4};
    const Image picture = draw(world, camera);
    EXPECT_EQ(light_at(picture, world, {2.5, 2.5, 0}), 0);
    EXPECT_EQ(light_at(picture, world, {0.5, 0.5, 0}), 255);
}

}  // namespace
}  // namespace laige::test
