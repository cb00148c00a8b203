#include "laige/tick_clock.hpp"

#include <algorithm>
#include <cmath>

namespace laige {

std::uint32_t TickClock::advance(double seconds) {
    constexpr double longest_frame = 0.25;
    constexpr double rounding = 1e-9;
    if (seconds > 0) owed_ += std::min(seconds, longest_frame) * rate_;
    const double due = std::floor(owed_ + rounding);
    owed_ -= due;
    return static_cast<std::uint32_t>(due);
}

double TickClock::alpha() const {
    return std::max(owed_, 0.0);
}

}  // namespace laige
