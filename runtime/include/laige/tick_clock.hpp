#pragma once

#include <cstdint>

namespace laige {

/// Turns the time between frames into whole ticks, so that a world runs alike at any frame rate.
class TickClock {
public:
    explicit TickClock(int ticks_per_second) : rate_(ticks_per_second) {}

    /// The ticks now due. A stall counts as a quarter of a second at most, so that catching up cannot cause the next.
    std::uint32_t advance(double seconds);

    /// For `World::begin_frame`.
    double alpha() const;

private:
    double rate_;
    double owed_ = 0;
};

}  // namespace laige
