#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "laige/compiler.hpp"

namespace laige {

/// The top of the first of the ground tilemaps that has a cell, or of whatever ground rises from there without a gap.
/// So things stand on a terrace, and under a bridge. `top_of(ground)` gives none where that has no tile.
LAIGE_ALWAYS_INLINE inline std::optional<int> standing_height(std::span<const std::uint32_t> grounds,
                                                              const auto& base_of, const auto& top_of) {
    std::optional<int> height;
    std::size_t standing_on = 0;
    for (std::size_t next = 0; next < grounds.size();) {
        const std::size_t index = next++;
        if (height && (index == standing_on || base_of(grounds[index]) > *height)) continue;
        const std::optional<int> top = top_of(grounds[index]);
        if (top <= height) continue;
        // From higher up, one that was passed over may be within reach.
        if (height) next = 0;
        height = top;
        standing_on = index;
    }
    return height;
}

}  // namespace laige
