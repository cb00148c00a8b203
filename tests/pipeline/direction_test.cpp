#include "../../pipeline/direction.hpp"

#include <gtest/gtest.h>

namespace laige::test {
namespace {

TEST(Direction, IsTheCosineAndTheSine) {
    for (int step = -7000; step <= 7000; ++step) {
        const double radians = step / 1000.0;
        ASSERT_NEAR(direction_at(radians).x, std::cos(radians), 1e-15) << radians;
        ASSERT_NEAR(direction_at(radians).y, std::sin(radians), 1e-15) << radians;
    }
}

TEST(Direction, IsExactAtQuarterTurns) {
    constexpr double quarter = std::numbers::pi / 2;
    EXPECT_TRUE(direction_at(0) == glm::dvec2(1, 0));
    EXPECT_TRUE(direction_at(quarter) == glm::dvec2(0, 1));
    EXPECT_TRUE(direction_at(2 * quarter) == glm::dvec2(-1, 0));
    EXPECT_TRUE(direction_at(-quarter) == glm::dvec2(0, -1));
}

}  // namespace
}  // namespace laige::test
