#include "laige/fixed.hpp"

#include <cmath>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace laige::test {
namespace {

TEST(Fixed, ConversionRoundsTiesToEven) {
    for (const auto& [steps, raw] :
         {std::pair(0.5, 0), {1.5, 2}, {2.5, 2}, {-0.5, 0}, {-1.5, -2}, {2.51, 3}, {-2.49, -2}})
        EXPECT_EQ(Fixed::from(steps / 65536).raw, raw) << steps;
    EXPECT_EQ(static_cast<double>(Fixed::from(-3.25)), -3.25);
}

RC_GTEST_PROP(Fixed, ConversionGivesTheNearestEven, (std::int64_t digits, std::uint8_t shift)) {
    const double value = std::ldexp(static_cast<double>(digits), -shift % 90);
    RC_ASSERT(Fixed::from(value).raw == std::clamp<double>(std::nearbyint(value * 65536), INT32_MIN, INT32_MAX));
}

TEST(Fixed, Saturates) {
    const Fixed most{INT32_MAX};
    const Fixed least{INT32_MIN};
    EXPECT_EQ(Fixed::from(1e300), most);
    EXPECT_EQ(Fixed::from(-INFINITY), least);
    EXPECT_EQ(Fixed::from(NAN), least);
    EXPECT_EQ(Fixed::from(5e-324), Fixed{});
    EXPECT_EQ(most + Fixed{1}, most);
    EXPECT_EQ(least - Fixed{1}, least);
    EXPECT_EQ(-least, most);
    EXPECT_EQ(least * least, most);
    EXPECT_EQ(least / Fixed{-1}, most);
    EXPECT_EQ(Fixed{-1} / Fixed{}, least);
    EXPECT_EQ(least / Fixed{}, least);
    EXPECT_EQ(Fixed{} / Fixed{}, Fixed{});
}

RC_GTEST_PROP(Fixed, ProductsAndQuotientsAreTheNearestEven, (std::int32_t a, std::int32_t b, std::uint8_t shift)) {
    // A long double has the 64 bits that these need; few low bits make ties likely.
    b = b >> shift % 32 << shift % 17;
    const auto nearest = [](long double exact) {
        return static_cast<std::int32_t>(std::clamp<long double>(std::nearbyint(exact), INT32_MIN, INT32_MAX));
    };
    RC_ASSERT((Fixed{a} * Fixed{b}).raw == nearest(static_cast<long double>(a) * b / 65536));
    if (b != 0) RC_ASSERT((Fixed{a} / Fixed{b}).raw == nearest(static_cast<long double>(a) * 65536 / b));
}

}  // namespace
}  // namespace laige::test
