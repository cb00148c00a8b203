#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace laige {

/// A Q16.16 number. Every operation saturates, and rounds to nearest with ties to even, the same on every platform.
struct Fixed {
    static constexpr std::int64_t one = 1 << 16;

    std::int32_t raw = 0;

    static constexpr Fixed from_raw(std::int64_t raw) {
        return {static_cast<std::int32_t>(std::clamp<std::int64_t>(raw, INT32_MIN, INT32_MAX))};
    }

    /// NaN goes to the lower bound.
    static constexpr Fixed from(double value) {
        constexpr double beyond = 65536;
        const double scaled = (value >= -beyond ? std::min(value, beyond) : -beyond) * one;
        auto whole = static_cast<std::int64_t>(scaled);
        const double rest = scaled - static_cast<double>(whole);
        const double half = whole % 2 == 0 ? 0.5 : 0.49999999999999994;
        if (rest > half) ++whole;
        if (rest < -half) --whole;
        return from_raw(whole);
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
