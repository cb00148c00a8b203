#include "world/bearing.hpp"

#include <numbers>

#include <gtest/gtest.h>

namespace laige::test {
namespace {

TEST(Bearing, GivesTheNearestDirection) {
    for (const std::uint32_t count : {1U, 4U, 8U}) {
        const DirectionSet directions(count);
        for (int step = 0; step < 360; ++step) {
            const double turns = (step + 0.25) / 360;
            const auto x = static_cast<float>(std::cos(turns * 2 * std::numbers::pi));
            const auto y = static_cast<float>(std::sin(turns * 2 * std::numbers::pi));
            EXPECT_EQ(directions.index_of(bearing_of(x, y)), std::lround(turns * count) % count) << step;
        }
        EXPECT_EQ(directions.index_of(bearing_of(0, 0)), 0U);
    }
    EXPECT_EQ(DirectionSet(4).index_of(bearing_of(-1, 1)), 2U) << "a tie goes to the x axis";
}

}  // namespace
}  // namespace laige::test
