#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "laige/depth_key.hpp"

namespace laige::sort {

inline constexpr int depth_bits = 22;
inline constexpr DepthKey depth_mask = (1U << depth_bits) - 1;
static_assert(layer_of(depth_mask) + 1 == layer_of(depth_mask + 1));

/// What one reading of the keys tells about them.
struct Survey {
    DepthKey min_key;
    DepthKey max_key;
    DepthKey min_depth;
    DepthKey max_depth;
    DepthKey varying_bits;
};

/// Renumbers the surveyed keys from 0 to `max_code`, keeping their order and their ties. Layers lie end to end, each
/// as long as the depths in use, and low bits that all keys share are dropped.
struct KeyCodes {
    int shared_bits;
    std::uint32_t layer_stride;
    std::uint32_t base = 0;
    std::uint32_t max_code = 0;

    constexpr explicit KeyCodes(const Survey& survey)
        : shared_bits(std::min(std::countr_zero(survey.varying_bits), depth_bits)),
          layer_stride(((survey.max_depth - survey.min_depth) >> shared_bits) + 1) {
        base = code(survey.min_key);
        max_code = code(survey.max_key);
    }

    /// Replaces a key, or a vector of them, with its code.
    template <class Keys>
    constexpr void encode(Keys& keys) const {
        keys = (keys >> depth_bits) * layer_stride + ((keys & depth_mask) >> shared_bits) - base;
    }

    constexpr std::uint32_t code(DepthKey key) const {
        encode(key);
        return key;
    }
};

}  // namespace laige::sort
