#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "laige/pack_records.hpp"

namespace laige {

/// What the steps show `ticks` after their start.
inline std::uint32_t shown_at(std::span<const StepRecord> steps, bool loops, std::int64_t ticks) {
    if (steps.size() == 1) return steps.front().shows;
    // Unsigned, so that any start tick at all is defined.
    auto moment = static_cast<std::int64_t>(static_cast<std::uint64_t>(ticks) * moments_per_tick);
    if (loops) {
        moment %= steps.back().end;
        if (moment < 0) moment += steps.back().end;
    }
    return std::ranges::upper_bound(steps.begin(), steps.end() - 1, moment, {}, &StepRecord::end)->shows;
}

}  // namespace laige
