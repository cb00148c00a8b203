#include "laige/camera.hpp"

#include <cmath>
#include <numbers>
#include <random>

#include <gtest/gtest.h>

#include "support/workspace.hpp"

namespace laige::test {
namespace {

TEST(Projection, FollowsTheFormulas) {
    EXPECT_EQ(Projection().to_pixels({3, 1, 2}), glm::dvec2(64, 32));
    EXPECT_EQ(must(Projection::diamond({100, 60}, 7)).to_pixels({1, 4, 3}), glm::dvec2(-150, 129));
    EXPECT_EQ(must(Projection::top_down({32, 24}, 12)).to_pixels({2, 3, 1}), glm::dvec2(64, 60));
    EXPECT_EQ(must(Projection::top_down({32, 24}, 12)).row(100, 2.5F), 40);
}

TEST(Projection, RefusesWhatCannotBeSorted) {
    EXPECT_FALSE(Projection::create({32, 16}, {-32, 12}, 16));
    EXPECT_FALSE(Projection::create({32, -16}, {-32, -16}, 16));
    EXPECT_FALSE(Projection::create({32, 16}, {32, 16}, 16));
    EXPECT_FALSE(Projection::create({NAN, 16}, {-32, 16}, 16));
    EXPECT_FALSE(Projection::diamond({64, 32}, 0));
    EXPECT_FALSE(must(Projection::diamond({64, 32}, 8)).supports(DepthRule::screen_row));
    EXPECT_TRUE(Projection().supports(DepthRule::screen_row));
}

TEST(View, PutsTheCentreInTheMiddle) {
    const View view(Projection(), {{10, 20}, 2, {801, 600}});
    EXPECT_EQ(view.world_to_screen({10, 20, 0}), glm::dvec2(400.5, 300));
    EXPECT_EQ(view.world_to_screen({11, 20, 3}), glm::dvec2(464.5, 236));
    EXPECT_EQ(view.screen_to_world({464.5, 236}, 3), glm::dvec2(11, 20));
    const Ray ray = view.screen_to_ray({464.5, 236});
    EXPECT_EQ(ray.origin + 3.0 * ray.direction, glm::dvec3(11, 20, 3));
}

TEST(GridPick, CellsAreHalfOpen) {
    const View view(Projection(), {{0, 0}, 1, {200, 200}});
    EXPECT_EQ(view.grid_pick({100, 100}), glm::ivec2(0, 0));
    EXPECT_EQ(view.grid_pick({100, 99.999}), glm::ivec2(-1, -1));
    EXPECT_EQ(view.grid_pick({132, 116}), glm::ivec2(1, 0));
    EXPECT_EQ(view.grid_pick({132, 116}, 0.25), glm::ivec2(4, 0));
}

TEST(GridPick, FindsTheCellAtEveryZoomAcrossTheDomain) {
    std::mt19937 random(1);
    const auto unit = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
    const double height = 64 / std::numbers::sqrt3;
    for (int trial = 0; trial < 5000; ++trial) {
        const Camera camera{{unit() * 65000 - 32500, unit() * 65000 - 32500}, std::exp2(unit() * 14 - 7), {1920, 1080}};
        const glm::ivec2 cell = glm::ivec2(camera.center) + glm::ivec2(unit() * 40 - 20, unit() * 40 - 20);
        const glm::dvec2 at = glm::dvec2(cell) + 0.0005 + glm::dvec2(unit(), unit()) * 0.999 - camera.center;
        const glm::dvec2 screen(960 + (at.x - at.y) * 32 * camera.zoom, 540 + (at.x + at.y) * height / 2 * camera.zoom);
        ASSERT_EQ(View(must(Projection::diamond({64, height}, height / 2)), camera).grid_pick(screen), cell);
    }
}

TEST(GridPick, SaturatesOnNonFiniteInput) {
    const View view(Projection(), {{0, 0}, 1, {200, 200}});
    EXPECT_EQ(view.grid_pick({NAN, 0}), glm::ivec2(-32767, -32767));
    EXPECT_EQ(view.grid_pick({0, INFINITY}), glm::ivec2(32767, 32767));
    EXPECT_EQ(view.grid_pick({INFINITY, 0}), glm::ivec2(32767, -32767));
    EXPECT_EQ(view.grid_pick({0, INFINITY}, 0), glm::ivec2(327670000, 327670000));
}

}  // namespace
}  // namespace laige::test
