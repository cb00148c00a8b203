#pragma once

#include <cstdint>

#include "laige/compiler.hpp"

// Arithmetic without branches, for loops that become vector code or would branch at random.
namespace laige {

/// A NaN gives the lower bound.
LAIGE_ALWAYS_INLINE inline float clamped(float value, float low, float high) {
    const float above = value > low ? value : low;
    return above < high ? above : high;
}

/// Of a number that 32 bits hold.
LAIGE_ALWAYS_INLINE inline std::int32_t floor_of(float value) {
    const auto truncated = static_cast<std::int32_t>(value);
    return truncated - (static_cast<float>(truncated) > value ? 1 : 0);
}

LAIGE_ALWAYS_INLINE inline std::uint32_t mask_of(bool holds) {
    return 0 - static_cast<std::uint32_t>(holds);
}

LAIGE_ALWAYS_INLINE inline std::uint32_t choose(std::uint32_t mask, std::uint32_t if_set, std::uint32_t otherwise) {
    return (if_set & mask) | (otherwise & ~mask);
}

}  // namespace laige
