#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "laige/frame.hpp"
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

/// The nearest of `count` (1, 4 or 8) directions, which go from +x round through +y.
inline std::uint32_t direction_index(glm::vec2 direction, std::uint32_t count) {
    constexpr float tan_of_half_an_eighth = 0.41421356F;
    // By the signs of x and y, and then: nearest to the x axis, to the y axis, or to the diagonal.
    constexpr std::uint64_t eighths = 0x0564'0760'0324'0120;
    const float x = std::abs(direction.x);
    const float y = std::abs(direction.y);
    // Arithmetic, since a crowd faces every way and branches here would be taken at random.
    const auto bit = [](bool set) { return static_cast<std::uint32_t>(set); };
    const std::uint32_t diagonal = bit(count == 8) & bit(std::min(x, y) > std::max(x, y) * tan_of_half_an_eighth);
    const std::uint32_t place =
        4 * (bit(direction.x < 0) + 2 * bit(direction.y < 0)) + 2 * diagonal + (bit(y > x) & ~diagonal);
    return static_cast<std::uint32_t>(eighths >> 4 * place & 7) * count / 8;
}

/// Whether the pack has everything that the sprite names.
inline bool is_drawable(const PackTables& tables, const Sprite& sprite) {
    const auto known = [](auto id, std::size_t count) { return index_of(id) == no_index || index_of(id) < count; };
    return index_of(sprite.sprite) < tables.sprites.size() && known(sprite.clip, tables.clips.size()) &&
           known(sprite.frame, tables.sprites[index_of(sprite.sprite)].cels.count) &&
           known(sprite.material, tables.materials.size());
}

struct Cel {
    std::uint32_t frame = 0;
    bool mirrored = false;
};

}  // namespace laige
