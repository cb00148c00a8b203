#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>

#include "laige/compiler.hpp"

namespace laige {

/// A Q16.16 number. Every operation saturates, and rounds to nearest with ties to even, the same on every platform.
struct Fixed {
    static constexpr std::int64_t one = 1 << 16;

    std::int32_t raw = 0;

    static constexpr Fixed from_raw(std::int64_t raw) {
        return {static_cast<std::int32_t>(std::clamp<std::int64_t>(raw, INT32_MIN, INT32_MAX))};
    }

    /// NaN goes to the lower bound. It works on the number's bits, so that no compiler flag can change the answer.
    LAIGE_ALWAYS_INLINE static constexpr Fixed from(double value) {
        constexpr std::uint64_t infinity = 0x7FF0000000000000;
        constexpr std::uint64_t leading_one = std::uint64_t{1} << 52;
        const auto bits = std::bit_cast<std::uint64_t>(value);
        // The magnitude is digits * 2^(exponent - 1075). Past the shift's bounds, the answer is saturated or zero.
        const std::uint64_t digits = leading_one | (bits & (leading_one - 1));
        const int shift = std::clamp(1075 - 16 - static_cast<int>((bits & infinity) >> 52), 1, 63);
        const std::uint64_t half = std::uint64_t{1} << (shift - 1);
        const auto whole = static_cast<std::int64_t>((digits + half - 1 + (digits >> shift & 1)) >> shift);
        const bool negative_or_nan = bits > infinity;
        return from_raw(negative_or_nan ? -whole : whole);
    }

    constexpr explicit operator double() const { return static_cast<double>(raw) / one; }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;
    friend constexpr Fixed operator-(Fixed a) { return from_raw(-std::int64_t{a.raw}); }
    friend constexpr Fixed operator+(Fixed a, Fixed b) { return from_raw(std::int64_t{a.raw} + b.raw); }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return from_raw(std::int64_t{a.raw} - b.raw); }
    friend constexpr Fixed operator*(Fixed a, Fixed b) { return quotient(std::int64_t{a.raw} * b.raw, one); }

    /// Division by zero gives the bound on the dividend's side, or zero for zero.
    friend constexpr Fixed operator/(Fixed a, Fixed b) {
        return b.raw == 0 ? from_raw(a.raw * one * one) : quotient(a.raw * one, b.raw);
    }

private:
    static constexpr Fixed quotient(std::int64_t dividend, std::int64_t divisor) {
        const auto size = [](std::int64_t value) { return value < 0 ? -value : value; };
        std::int64_t whole = size(dividend) / size(divisor);
        if (2 * (size(dividend) % size(divisor)) + whole % 2 > size(divisor)) ++whole;
        return from_raw((dividend < 0) == (divisor < 0) ? whole : -whole);
    }
};

}  // namespace laige
