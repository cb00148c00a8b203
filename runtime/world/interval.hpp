#pragma once

#include <algorithm>

namespace laige {

/// Inclusive, and empty until something is included.
struct Interval {
    int low = 1 << 30;
    int high = -(1 << 30);

    bool empty() const { return low > high; }
    bool contains(int value) const { return value >= low && value <= high; }
    int size() const { return empty() ? 0 : high - low + 1; }
    void include(Interval other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
    void include(int value) { include({value, value}); }
    Interval within(Interval other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
};

}  // namespace laige
