#include "laige/depth_key.hpp"

#include <cmath>
#include <limits>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace laige {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

TEST(DepthKey, HasTheDocumentedValues) {
    EXPECT_EQ(depth_key(0.5F, 0.5F, 0, 0), 0x80200010U);
    EXPECT_EQ(depth_key(0.5F, 0.5F, 2, 0), 0x801FFFF0U);
    EXPECT_EQ(depth_key(-1.0F / 32, 0, 0, -2), 0x7F9FFFFFU);
}

TEST(DepthKey, RoundsTiesAwayFromZero) {
    EXPECT_EQ(quantise_row(1.0F / 32, 0), 1);
    EXPECT_EQ(quantise_row(std::nextafter(1.0F / 32, 0.0F), 0), 0);
    EXPECT_EQ(quantise_row(-5.0F / 32, 0), -3);
    EXPECT_EQ(quantise_row(std::nextafter(-5.0F / 32, 0.0F), 0), -2);
}

TEST(DepthKey, SaturatesOutsideTheDomain) {
    const DepthKey last = 1023U << 22 | ((1U << 21) + 2 * 32767 * 16 + 2047 * 16);
    const DepthKey first = (1U << 21) - 2 * 32767 * 16 - 2047 * 16;
    EXPECT_EQ(depth_key(32767.0F, 32767.0F, -2047, 511), last);
    EXPECT_EQ(depth_key(infinity, 1e30F, INT32_MIN, INT32_MAX), last);
    EXPECT_EQ(depth_key(Fixed{INT32_MAX}, Fixed{INT32_MAX}, -5000, 512), last);
    EXPECT_EQ(depth_key(-infinity, -40000.0F, INT32_MAX, INT32_MIN), first);
    EXPECT_EQ(depth_key(Fixed{INT32_MIN}, Fixed{INT32_MIN}, 2048, -513), first);
}

TEST(DepthKey, TakesNanToTheLowerBound) {
    EXPECT_EQ(depth_key(NAN, 3.0F, 0, 0), depth_key(-32767.0F, 3.0F, 0, 0));
    EXPECT_EQ(depth_key(NAN, NAN, 0, 0), depth_key(-infinity, -infinity, 0, 0));
}

RC_GTEST_PROP(DepthKey, FollowsTheFormulaInFloatAndFixed, ()) {
    const auto draw = [](int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); };
    // In 256ths of a tile, which both types hold exactly.
    const int x = draw(-32767 * 256, 32767 * 256);
    const int y = draw(-32767 * 256, 32767 * 256);
    const int z = draw(-2047, 2047);
    const int layer = draw(-512, 511);
    const auto want = (layer + 512LL) * (1 << 22) + std::llround((x + y) / 16.0) - 16LL * z + (1 << 21);
    RC_ASSERT(std::int64_t{depth_key(static_cast<float>(x) / 256, static_cast<float>(y) / 256, z, layer)} == want);
    RC_ASSERT(std::int64_t{depth_key(Fixed{x * 256}, Fixed{y * 256}, z, layer)} == want);
    RC_ASSERT(layer_of(static_cast<DepthKey>(want)) == layer);
}

RC_GTEST_PROP(DepthKey, IsMonotone, (float a, float b, float y, int z, int layer)) {
    RC_ASSERT(depth_key(std::min(a, b), y, z, layer) <= depth_key(std::max(a, b), y, z, layer));
}

}  // namespace
}  // namespace laige
