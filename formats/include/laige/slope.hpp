#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <tuple>

namespace laige {

inline constexpr int max_rise = 9;

/// How many steps a cell's corners are above its height: at (x, y), (x+1, y), (x+1, y+1) and (x, y+1).
struct Slope {
    constexpr Slope() = default;
    /// A rise outside 0 to `max_rise` gives a slope that is not valid.
    constexpr Slope(int first, int second, int third, int fourth)
        : rises{stored(first), stored(second), stored(third), stored(fourth)} {}

    constexpr bool is_level() const { return *this == Slope(); }
    constexpr int highest() const { return std::max({rises[0], rises[1], rises[2], rises[3]}); }
    constexpr bool is_valid() const { return highest() <= max_rise; }

    /// The rises as the digits of a number, as a scene writes them: 110 is 0, 1, 1, 0.
    static constexpr int most_digits = 9999;
    static constexpr Slope from_digits(int digits) {
        return {digits / 1000, digits / 100 % 10, digits / 10 % 10, digits % 10};
    }
    constexpr int digits() const { return rises[0] * 1000 + rises[1] * 100 + rises[2] * 10 + rises[3]; }

    /// At the corner whose x and y within the cell are each 0 or 1.
    constexpr int at(int x, int y) const { return rises[y == 0 ? x : 3 - x]; }

    friend constexpr bool operator==(const Slope&, const Slope&) = default;
    static auto fields(auto& r) { return std::tie(r.rises); }

    std::array<std::uint8_t, 4> rises{};

private:
    static constexpr std::uint8_t stored(int rise) {
        return static_cast<std::uint8_t>(rise < 0 || rise > max_rise ? UINT8_MAX : rise);
    }
};

}  // namespace laige
