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
    if (count == 1) return 0;
    constexpr float tan_of_half_an_eighth = 0.41421356F;
    const float x = std::abs(direction.x);
    const float y = std::abs(direction.y);
    const bool back_x = direction.x < 0;
    const bool back_y = direction.y < 0;
    if (count == 8 && std::min(x, y) > std::max(x, y) * tan_of_half_an_eighth) {
        if (back_y) return back_x ? 5 : 7;
        return back_x ? 3 : 1;
    }
    if (y > x) return (back_y ? 3 : 1) * count / 4;
    return back_x ? count / 2 : 0;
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

/// The sprite must be drawable.
inline Cel cel_of(const PackTables& tables, const Sprite& sprite, std::int64_t tick) {
    const SpriteRecord& record = tables.sprites[index_of(sprite.sprite)];
    const ClipId playing = sprite.clip != none<ClipId> ? sprite.clip : record.default_clip;
    if (sprite.frame != no_index || playing == none<ClipId>)
        return {tables.cels[record.cels.first + (sprite.frame != no_index ? sprite.frame : 0)]};
    const ClipRecord& clip = tables.clips[index_of(playing)];
    const TrackRecord& track = tables.tracks[clip.tracks.first + direction_index(sprite.direction, clip.tracks.count)];
    const auto elapsed =
        static_cast<std::int64_t>(static_cast<std::uint64_t>(tick) - static_cast<std::uint64_t>(sprite.started));
    return {shown_at(slice(tables.steps, track.steps), clip.loops, elapsed), track.mirrored};
}

}  // namespace laige
