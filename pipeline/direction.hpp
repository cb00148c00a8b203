#pragma once

#include <cmath>
#include <numbers>

#include <glm/vec2.hpp>

namespace laige {

/// The cosine and the sine of an angle of at most a few turns, by arithmetic alone. `std::cos` and `std::sin` differ in
/// their last bits from one C library to the next, and so would the pack.
inline glm::dvec2 direction_at(double radians) {
    constexpr double quarter_turn = std::numbers::pi / 2;
    const double quarters = std::round(radians / quarter_turn);
    const double rest = radians - quarters * quarter_turn;
    // Taylor's series, from the last term that counts within an eighth of a turn.
    glm::dvec2 direction(1, 1);
    for (int power = 18; power > 0; power -= 2)
        direction = 1.0 - direction * (rest * rest) / glm::dvec2((power - 1) * power, power * (power + 1));
    direction.y *= rest;
    for (int turns = static_cast<int>(quarters) & 3; turns > 0; --turns) direction = {0 - direction.y, direction.x};
    return direction;
}

}  // namespace laige
