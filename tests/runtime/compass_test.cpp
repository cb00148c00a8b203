#include "world/compass.hpp"

#include <numbers>

#include <gtest/gtest.h>

namespace laige::test {
namespace {

TEST(Compass, GivesTheNearestDirection) {
    for (const std::uint32_t count : {1U, 4U, 8U}) {
        const Compass compass(count);
        for (int step = 0; step < 360; ++step) {
            const double turns = (step + 0.25) / 360;
            const auto x = static_cast<float>(std::cos(turns * 2 * std::numbers::pi));
            const auto y = static_cast<float>(std::sin(turns * 2 * std::numbers::pi));
            EXPECT_EQ(compass.index_of(bearing_of(x, y)), std::lround(turns * count) % count) << step;
        }
        EXPECT_EQ(compass.index_of(bearing_of(0, 0)), 0U);
    }
    EXPECT_EQ(Compass(4).index_of(bearing_of(-1, 1)), 2U) << "a tie goes to the x axis";
}

}  // namespace
}  // namespace laige::test
