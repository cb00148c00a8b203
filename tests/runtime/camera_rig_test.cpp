#include <cmath>
#include <set>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <gmock/gmock.h>

#include "support/stage.hpp"

namespace laige::test {
namespace {

CameraRig rig_with(const CameraSettings& settings) {
    CameraRig rig{Projection()};
    must(rig.configure(settings));
    return rig;
}

TEST(CameraRig, KeepsWithinItsBoundsAndZoomRange) {
    CameraRig rig = rig_with({.zoom_range = {0.5, 3}, .bounds = {{0, 0}, {10, 5}}});
    rig.move_to({-3, 99});
    EXPECT_EQ(rig.center(), glm::dvec2(0, 5));
    rig.follow({50, 2, 0});
    EXPECT_EQ(rig.center(), glm::dvec2(10, 2));
    rig.set_zoom(7);
    EXPECT_EQ(rig.view({8, 8}).zoom, 3);
    rig.move_to({NAN, 0});
    EXPECT_EQ(rig.center(), glm::dvec2(10, 2));
}

TEST(CameraRig, FollowingClosesAShareOfTheGapEachTick) {
    CameraRig rig = rig_with({.zoom = 1.5, .smoothing = 0.75});
    // Two steps up, the target shows where the ground point (8, 0) does.
    rig.follow({9, 1, 2});
    for (int tick = 1; tick <= 5; ++tick) {
        EXPECT_DOUBLE_EQ(rig.center().x, 8 * (1 - std::pow(0.75, tick)));
        EXPECT_DOUBLE_EQ(rig.view({8, 8}, 0.25).center.x, 8 * (1 - std::pow(0.75, tick - 1) * (1 - 0.25 * 0.25)));
        rig.tick();
    }
}

TEST(CameraRig, ShakeStaysWithinItsStrengthAndDiesAway) {
    CameraRig rig = rig_with({.zoom = 1.5});
    rig.shake(10, 20);
    double largest = 0;
    for (int tick = 0; tick <= 25; ++tick, rig.tick()) {
        const glm::dvec2 off = glm::abs(Projection().to_pixels({rig.view({8, 8}).center, 0}));
        EXPECT_LE(std::max(off.x, off.y), std::max(0.0, 10 * (1 - tick / 20.0)) + 1e-9);
        largest = std::max({largest, off.x, off.y});
    }
    EXPECT_GT(largest, 5);
    EXPECT_EQ(rig.center(), glm::dvec2(0, 0));
}

TEST(CameraRig, SnapModeKeepsToTheGridAndToPowersOfTwo) {
    CameraRig rig = rig_with({.zoom_range = {0.3, 7}, .snap = 0.5});
    rig.move_to({1.3, -0.7});
    EXPECT_EQ(rig.view({8, 8}).center, glm::dvec2(1.5, -0.5));
    for (const auto& [asked, given] : {std::pair(1.3, 1.0), {1.5, 2.0}, {7, 4}, {0.01, 0.5}}) {
        rig.set_zoom(asked);
        EXPECT_EQ(rig.view({8, 8}).zoom, given);
    }
    EXPECT_THAT(rig.configure({.zoom = 2, .zoom_range = {2, 4}, .snap = 1}).error().message,
                testing::StartsWith("'zoom_range'"));
    EXPECT_EQ(rig.settings().snap, 0.5);
}

class Following : public Stage {
protected:
    World walker(double zoom, double smoothing) {
        workspace.write("odd.png", Image({5, 7}, red));
        return world_of(fmt::format(R"(
tiles: {{t: {{top: art/turf.png}}}}
sprites: {{hero: {{image: odd.png}}, post: {{image: art/slab.png}}}}
tilemaps: [{{origin: [1001, 999], cells: t}}]
objects:
  - {{name: hero, sprite: hero, at: [1000.1, 1000.2], path: {{points: [[1009, 1002]], speed: 0.0071}}}}
  - {{sprite: post, at: [1000.337, 1000.961]}}
emitters: [{{sprite: post, at: [990, 990], rate: 0.7, velocity: [[-0.1, 0], [0.1, 0.1]]}}]
camera: {{follow: hero, zoom: {}, smoothing: {}}})",
                                    zoom, smoothing));
    }
};

TEST_F(Following, TheSameTicksGiveTheSameWorldAtAnyFrameRate) {
    const auto after_two_seconds = [&](int rate) {
        World world = walker(1, 0.9);
        TickClock clock(60);
        for (int frame = 0; frame < 2 * rate; ++frame) {
            world.tick(clock.advance(1.0 / rate));
            must(world.begin_frame(world.camera().view({64, 64}, clock.alpha()), clock.alpha()).build());
        }
        return std::tuple(world.ticks(), world.camera().center(), must(world.objects().get(ObjectId{0})).at,
                          world.particles().hash());
    };
    EXPECT_EQ(std::get<0>(after_two_seconds(30)), 120);
    EXPECT_TRUE(after_two_seconds(30) == after_two_seconds(240));
    EXPECT_TRUE(after_two_seconds(30) == after_two_seconds(144));
}

TEST_F(Following, AtWholeZoomsNothingShimmersOrJitters) {
    for (const auto& [zoom, smoothing] : {std::pair(1, 0.0), {2, 0.6}, {3, 0.0}}) {
        World world = walker(zoom, smoothing);
        world.tick(40);
        const glm::ivec2 size(161 * zoom, 90 * zoom + 1);
        must(gpu().resize(size));
        Renderer renderer = must(Renderer::create(world.pack(), cli::Offscreen::loader()));
        std::set<std::array<int, 6>> seen;
        std::vector<int> post_columns;
        TickClock clock(60);
        for (int frame = 0; frame < 60; ++frame) {
            world.tick(clock.advance(1.0 / 144));
            must(renderer.draw(world.begin_frame(world.camera().view(size, clock.alpha()), clock.alpha()).build()));
            const Image picture = gpu().read(size);
            const glm::ivec2 hero = corner_of(picture, red);
            const glm::ivec2 post_from_tile = corner_of(picture, grey) - corner_of(picture, green);
            seen.insert(
                {hero.x, hero.y, count_of(picture, red), count_of(picture, grey), post_from_tile.x, post_from_tile.y});
            post_columns.push_back(corner_of(picture, grey).x);
        }
        EXPECT_EQ(seen.size(), 1U) << "the hero holds still on screen, and the world holds together";
        EXPECT_EQ((*seen.begin())[2], 5 * 7 * zoom * zoom);
        EXPECT_TRUE(std::ranges::is_sorted(post_columns, std::greater())) << "the world never steps back";
        EXPECT_GE(post_columns.front() - post_columns.back(), 3 * zoom);
    }
}

TEST_F(Following, ASpriteIsDrawnBetweenItsLastTwoPositions) {
    World world = world_of("sprites: {s: {image: art/pawn.png, pivot: [0, 0]}}");
    Frame& frame = world.begin_frame({{0, 0}, 1, {200, 200}}, 0.25);
    frame.add({.sprite = SpriteId{0}, .at = {2, 0, 1}, .motion = {2, 0, 1}});
    EXPECT_EQ(corner_of(draw(world, frame), red), glm::ivec2(116, 104));
}

TEST(CameraRig, NoInputPutsANanInTheView) {
    CameraRig rig = rig_with({.center = {1, 1}, .zoom = 1.5});
    rig.move_to({3, 1});
    rig.jump_to({NAN, 0});
    for (const auto& [alpha, x] : {std::pair<double, double>(NAN, 1), {-INFINITY, 1}, {INFINITY, 3}, {0.5, 2}})
        EXPECT_EQ(rig.view({8, 8}, alpha).center, glm::dvec2(x, 1)) << alpha;
    rig.shake(1e308, 10);
    const glm::dvec2 shaken = rig.view({8, 8}).center;
    EXPECT_TRUE(std::isfinite(shaken.x) && std::isfinite(shaken.y));
}

class FollowedObject : public Stage {
protected:
    glm::dvec2 center_after(std::uint32_t ticks) {
        world.tick(ticks);
        return world.camera().center();
    }

    World world = world_of(R"(
objects:
  - {name: walker, at: [0, 0, 0], path: {points: [[64, 0, 0]], speed: 0.5}}
  - {name: bird, at: [9, 5, 2]}
camera: {follow: walker})");
};

TEST_F(FollowedObject, MovingOrJumpingStopsTheFollowing) {
    ASSERT_EQ(center_after(4), glm::dvec2(2, 0));
    world.camera().move_to({7, 8});
    EXPECT_EQ(center_after(4), glm::dvec2(7, 8));
    must(world.follow(ObjectId{0}));
    ASSERT_EQ(center_after(4), glm::dvec2(6, 0));
    world.camera().jump_to({-1, 3});
    EXPECT_EQ(center_after(4), glm::dvec2(-1, 3));
}

TEST_F(FollowedObject, NewSettingsAndIgnoredMovesLeaveItFollowing) {
    must(world.camera().configure({.zoom = 2}));
    world.camera().move_to({NAN, 0});
    EXPECT_EQ(center_after(4), glm::dvec2(2, 0));
}

TEST_F(FollowedObject, TheWorldSwitchesBetweenObjectsAndStops) {
    const ObjectId bird = must(world.objects().find("bird"));
    must(world.follow(bird));
    // Two steps up, it shows where the ground one tile back along both axes does.
    EXPECT_EQ(center_after(1), glm::dvec2(8, 4));
    must(world.objects().move(bird, {3, 3, 0}));
    EXPECT_EQ(center_after(1), glm::dvec2(3, 3));
    must(world.follow(ObjectId{0}));
    EXPECT_EQ(center_after(2), glm::dvec2(2, 0));

    must(world.objects().remove(bird));
    EXPECT_EQ(world.follow(bird).error().code, ErrorCode::not_found);
    EXPECT_EQ(center_after(2), glm::dvec2(3, 0)) << "a refusal changes nothing";
    must(world.follow({}));
    EXPECT_EQ(center_after(9), glm::dvec2(3, 0));
}

}  // namespace
}  // namespace laige::test
