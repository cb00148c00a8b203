#pragma once

#include <cmath>

// Each takes a number above 0. They do without exp2 and log2, whose tables would add 3 KB to a game on the web.
namespace laige {

inline double power_of_two_at_most(double number) {
    return std::ldexp(1.0, std::ilogb(number));
}

inline double power_of_two_at_least(double number) {
    const double below = power_of_two_at_most(number);
    return below == number ? below : 2 * below;
}

}  // namespace laige
