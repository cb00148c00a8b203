#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <random>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include <gtest/gtest.h>

// Runs the properties where there is no build of RapidCheck: always the same cases, and a failed one is not shrunk.
namespace rc {

inline std::mt19937_64 random_bits;  // NOLINT(cert-msc32-c, cert-msc51-cpp): `check` seeds it

/// Of any magnitude, with small ones as likely as large ones.
template <std::integral T>
void draw(T& value) {
    const auto bits = static_cast<std::int64_t>(random_bits());
    const std::int64_t number = bits >> (63 - random_bits() % (8 * sizeof(T)));
    value = static_cast<T>(number);
}

inline void draw(float& value) {
    std::int64_t digits = 0;
    draw(digits);
    value = std::ldexp(static_cast<float>(digits), -static_cast<int>(random_bits() % 64));
}

template <class T>
void draw(std::vector<T>& values) {
    values.resize(random_bits() % 100);
    for (T& value : values) draw(value);
}

template <class... Parameters>
void check(void (*property)(Parameters...)) {
    for (int seed = 0; seed < 100; ++seed) {
        random_bits.seed(seed);
        std::tuple<std::decay_t<Parameters>...> arguments;
        std::apply([](auto&... each) { (draw(each), ...); }, arguments);
        ASSERT_NO_THROW(std::apply(property, arguments))
            << "in case " << seed << ", with " << testing::PrintToString(arguments);
    }
}

// NOLINTBEGIN(readability-identifier-naming): RapidCheck's names.
inline constexpr int kNominalSize = 100;

namespace gen {

struct InRange {
    int first;
    int end;

    int operator*() const { return first + static_cast<int>(random_bits() % (std::int64_t{end} - first)); }
};

inline InRange inRange(int first, int end) {
    return {first, end};
}

/// A range is always used whole.
inline InRange resize(int /*size*/, InRange range) {
    return range;
}

}  // namespace gen
// NOLINTEND(readability-identifier-naming)

inline void require(bool holds, const char* condition) {
    if (!holds) throw std::logic_error(condition);
}

}  // namespace rc

#define RC_ASSERT(condition) rc::require(static_cast<bool>(condition), #condition)

#define RC_GTEST_PROP(suite, name, parameters) \
    void suite##_##name parameters;            \
    TEST(suite, name) {                        \
        rc::check(suite##_##name);             \
    }                                          \
    void suite##_##name parameters
