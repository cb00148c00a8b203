#include "laige/axes.hpp"

#include <gtest/gtest.h>

#include "support/workspace.hpp"

namespace laige::test {
namespace {

TEST(Axes, PresetsSendRightToXForwardToYAndUpToZ) {
    EXPECT_EQ(must(ForeignSpace::create(unity_axes)).to_world({1, 2, 3}), glm::dvec3(1, 3, 2));
    EXPECT_EQ(must(ForeignSpace::create(monogame_axes)).to_world({1, 2, 3}), glm::dvec3(1, -3, 2));
    EXPECT_EQ(must(ForeignSpace::create(unreal_axes)).to_world({1, 2, 3}), glm::dvec3(2, 1, 3));
}

TEST(Axes, UnitsAndOriginAreSeparate) {
    const ForeignSpace space = must(ForeignSpace::create(unreal_axes, {100, 50, {1000, 0, 50}}));
    EXPECT_EQ(space.to_world({1250, 300, 150}), glm::dvec3(3, 2.5, 2));
    EXPECT_EQ(space.offset_to_world({250, 300, 100}), glm::dvec3(3, 2.5, 2));
}

TEST(Axes, AllFortyEightChoicesRoundTripAndNoOtherIsTaken) {
    int valid = 0;
    for (int choice = 0; choice < 6 * 6 * 6; ++choice) {
        const auto axis = [&](int place) { return static_cast<Axis>(choice / place % 6); };
        const auto space = ForeignSpace::create({axis(1), axis(6), axis(36)}, {4, 0.5, {7, -8, 9}});
        if (!space) continue;
        ++valid;
        EXPECT_EQ(space->from_world(space->to_world({1.5, -20, 300})), glm::dvec3(1.5, -20, 300));
    }
    EXPECT_EQ(valid, 48);
    EXPECT_FALSE(ForeignSpace::create(unity_axes, {.per_tile = 0}));
}

}  // namespace
}  // namespace laige::test
