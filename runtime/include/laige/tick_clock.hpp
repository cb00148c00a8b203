#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace laige {

/// Turns the time between frames into whole ticks, so that a world runs alike at any frame rate.
class TickClock {
public:
    explicit TickClock(int ticks_per_second) : rate_(ticks_per_second) {}

    /// The ticks now due. A stall counts as a quarter of a second at most, so that catching up cannot cause the next.
    std::uint32_t advance(double seconds) {
        if (seconds > 0) owed_ += std::min(seconds, longest_frame) * rate_;
        const double due = std::floor(owed_ + rounding);
        owed_ -= due;
        return static_cast<std::uint32_t>(due);
    }

    /// For `World::begin_frame`.
    double alpha() const { return std::max(owed_, 0.0); }

private:
    static constexpr double longest_frame = 0.25;
    static constexpr double rounding = 1e-9;

    double rate_;
    double owed_ = 0;
};

}  // namespace laige
