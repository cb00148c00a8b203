// Clang 19 reports a deprecated call inside the std::stable_sort of libstdc++ 12.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include <algorithm>
#pragma GCC diagnostic pop

#include <array>
#include <numeric>
#include <ostream>
#include <random>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "laige/sorter.hpp"

namespace laige {
namespace {

using Keys = std::vector<DepthKey>;
using Order = std::vector<std::uint32_t>;

constexpr std::array paths = {Sorter::Path::fastest, Sorter::Path::portable};

Order stable_order(const Keys& keys) {
    Order order(keys.size());
    std::iota(order.begin(), order.end(), 0U);
    std::stable_sort(order.data(), order.data() + order.size(),
                     [key = keys.data()](auto a, auto b) { return key[a] < key[b]; });
    return order;
}

Order order_of(const Sorter& sorter) {
    return {sorter.order().begin(), sorter.order().end()};
}

/// Each sorter has no spare capacity, so that a sanitizer sees any overrun.
testing::AssertionResult equals_stable_sort(const Keys& keys) {
    const auto expected = stable_order(keys);
    for (const auto path : paths) {
        Sorter sorter(keys.size(), path);
        if (!sorter.sort(keys) || order_of(sorter) != expected) {
            return testing::AssertionFailure() << sorter.instruction_set() << " missorts " << keys.size() << " keys";
        }
    }
    return testing::AssertionSuccess();
}

/// Makes key number `i` from 32 random bits.
using KeyMaker = DepthKey (*)(std::uint32_t i, std::uint32_t bits);

template <class Maker>
Keys make_keys(std::size_t count, Maker maker, std::uint32_t seed = 1) {
    std::mt19937 random(seed);
    Keys keys(count);
    for (std::uint32_t i = 0; i < count; ++i) keys[i] = maker(i, static_cast<std::uint32_t>(random()));
    return keys;
}

DepthKey sprite(std::uint32_t bits, int layer) {
    return key_of_row(static_cast<int>(bits >> 20) - static_cast<int>(bits >> 8 & 0xFFF), 0, layer);
}

struct Spread {
    const char* name;
    KeyMaker maker;
};

std::ostream& operator<<(std::ostream& out, const Spread& shape) {
    return out << shape.name;
}

constexpr std::array shapes = {
    Spread{"AllEqual", [](auto, auto) { return 0x80200010U; }},
    Spread{"Ascending", [](auto i, auto) { return i / 3 * 40'000; }},
    Spread{"Descending", [](auto i, auto) { return ~(i / 3); }},
    Spread{"LongRuns", [](auto i, auto) { return i / 200 * 5 % 7; }},
    Spread{"Tiles", [](auto i, auto) { return key_of_row(static_cast<int>(16 * (i % 23 + i / 23 + 1)), 0, 0); }},
    Spread{"Scene", [](auto, auto bits) { return sprite(bits, static_cast<int>(bits % 3) - 1); }},
    Spread{"DistantLayers", [](auto, auto bits) { return sprite(bits, bits % 2 == 0 ? -2 : 100); }},
    Spread{"EveryLayerAtOneDepth", [](auto, auto bits) { return bits >> 22 << 22 | 77; }},
    Spread{"AcrossALayerBoundary", [](auto, auto bits) { return 0x7FFFFF00U + bits % 512; }},
    Spread{"OneFarOutlier", [](auto i, auto bits) { return i == 5 ? 0xFFFFFFFFU : bits % 1000; }},
    Spread{"Extremes", [](auto, auto bits) { return bits % 4 - 2; }},
    Spread{"AllBits", [](auto, auto bits) { return bits; }},
    Spread{"AllBitsWithTies", [](auto, auto bits) { return bits % 20'011 * 0x9E3779B1U; }},
};

class SorterOnShape : public testing::TestWithParam<Spread> {};

TEST_P(SorterOnShape, EqualsStableSortAtEverySmallSize) {
    for (std::uint32_t count = 0; count <= 80; ++count) {
        ASSERT_TRUE(equals_stable_sort(make_keys(count, GetParam().maker, count)));
    }
}

TEST_P(SorterOnShape, EqualsStableSortAtLargerSizes) {
    for (const std::size_t count : {300, 1023, 1024, 1025, 2050, 5000, 66'000}) {
        ASSERT_TRUE(equals_stable_sort(make_keys(count, GetParam().maker)));
    }
}

INSTANTIATE_TEST_SUITE_P(Keys, SorterOnShape, testing::ValuesIn(shapes), testing::PrintToStringParamName());

RC_GTEST_PROP(Sorter, EqualsStableSortOnAnyKeys, (const Keys& keys)) {
    RC_ASSERT(static_cast<bool>(equals_stable_sort(keys)));
}

RC_GTEST_PROP(Sorter, EqualsStableSortWhicheverBitsVary, (DepthKey offset, std::uint32_t seed)) {
    const auto up_to = [](int last) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, last + 1)); };
    const int high = up_to(31);
    const int low = up_to(31 - high);
    const auto mask = ~0U >> high >> low << low | 1U << up_to(31);
    const auto keys = make_keys(up_to(2500), [&](auto, auto bits) { return offset + (bits & mask); }, seed);
    RC_ASSERT(static_cast<bool>(equals_stable_sort(keys)));
}

TEST(Sorter, SortsACrowdOfKeysAtEveryWidthOfRange) {
    for (int width = 1; width <= 32; ++width) {
        const auto maker = [&](auto i, auto bits) { return i % 4 == 0 ? bits % 2 : bits >> (32 - width); };
        for (const std::size_t count : {200, 1100}) ASSERT_TRUE(equals_stable_sort(make_keys(count, maker))) << width;
    }
}

TEST(Sorter, SortsAReversedClusterOfAnySizeAmongSpreadKeys) {
    for (std::uint32_t cluster = 2; cluster <= 40; ++cluster) {
        // The cluster comes to lie across place 1024, where the sorter starts a new block.
        auto keys = make_keys(1100, [](auto i, auto) { return i << 21; });
        for (std::uint32_t i = 0; i < cluster; ++i) keys[1010 + i] = (1010U << 21) + cluster - i;
        ASSERT_TRUE(equals_stable_sort(keys)) << cluster;
    }
}

TEST(Sorter, NoticesOneKeyOutOfOrderWhereverItIs) {
    for (std::size_t place = 1; place < 60; ++place) {
        auto keys = make_keys(60, [](auto i, auto) { return 0x7FFFFFE0U + i; });
        std::swap(keys[place - 1], keys[place]);
        ASSERT_TRUE(equals_stable_sort(keys)) << place;
    }
}

TEST(Sorter, SortsAcrossTheLimitsOfSixteenBits) {
    for (const std::size_t count : {65'535, 65'536, 65'537}) {
        ASSERT_TRUE(equals_stable_sort(make_keys(count, [](auto i, auto) { return i == 9 ? 0U : 1U; })));
    }
    for (const DepthKey last : {65'534, 65'535, 65'536}) {
        auto keys = make_keys(4096, [&](auto, auto bits) { return bits % last; });
        keys.front() = last;
        keys.back() = 0;
        ASSERT_TRUE(equals_stable_sort(keys)) << last;
    }
}

TEST(Sorter, SortsAMillionWideKeys) {
    // Key number i is the (i * step mod count)th smallest, so the order is known without a slow second sort.
    constexpr std::uint32_t count = 1 << 20;
    constexpr std::uint32_t step = 0x9E3779B1;
    Keys keys(count);
    Order expected(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto place = i * step % count;
        keys[i] = place << 12 | i % 4093;
        expected[place] = i;
    }
    Sorter sorter(count);
    ASSERT_TRUE(sorter.sort(keys));
    EXPECT_TRUE(order_of(sorter) == expected);
}

TEST(Sorter, IsReusableAcrossSizesAndShapes) {
    for (const auto path : paths) {
        Sorter sorter(3000, path);
        for (const std::size_t count : {3000, 20, 0, 1500, 1, 100}) {
            for (const auto& shape : shapes) {
                const auto keys = make_keys(count, shape.maker);
                ASSERT_TRUE(sorter.sort(keys));
                ASSERT_EQ(order_of(sorter), stable_order(keys)) << shape.name << ' ' << count;
            }
        }
    }
}

TEST(Sorter, TooManyKeysIsABudgetErrorThatLeavesTheLastOrder) {
    Sorter sorter(3);
    EXPECT_TRUE(sorter.order().empty());
    ASSERT_TRUE(sorter.sort(Keys{30, 10, 20}));

    const auto refused = sorter.sort(Keys{1, 2, 3, 4});
    ASSERT_FALSE(refused);
    EXPECT_EQ(refused.error().code, ErrorCode::budget);
    EXPECT_EQ(order_of(sorter), (Order{1, 2, 0}));
}

TEST(Sorter, MovingKeepsTheOrderAndTheCapacity) {
    Sorter first(5);
    ASSERT_TRUE(first.sort(Keys{2, 1}));
    Sorter second(0);
    second = std::move(first);
    EXPECT_EQ(second.capacity(), 5U);
    EXPECT_EQ(order_of(second), (Order{1, 0}));
}

TEST(Sorter, ThePortablePathIsPortableOnEveryProcessor) {
    EXPECT_EQ(Sorter(0, Sorter::Path::portable).instruction_set(), "portable");
}

TEST(Sorter, TheFastestPathIsTheProcessorsVectorCode) {
#if defined(__GNUC__) && defined(__x86_64__)
    const std::string_view expected = __builtin_cpu_supports("avx2") ? "AVX2" : "portable";
#elif defined(__GNUC__) && defined(__aarch64__)
    const std::string_view expected = "NEON";
#else
    const std::string_view expected = "portable";
#endif
    EXPECT_EQ(Sorter(0).instruction_set(), expected);
}

}  // namespace
}  // namespace laige
