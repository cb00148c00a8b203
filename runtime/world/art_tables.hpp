#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "laige/draw_list.hpp"
#include "world/animation.hpp"

namespace laige {

/// A set of textures, in which the last bit stands for all the rest.
using TextureSet = std::uint64_t;

constexpr TextureSet texture_bit(std::uint16_t texture) {
    return TextureSet{1} << std::min<int>(texture, 63);
}

/// A pack's art, laid out for building frames quickly.
class ArtTables {
public:
    struct FrameSummary {
        TextureSet textures = 0;
        float radius = 0;  ///< Of a circle round the pivot that holds the picture.
        Shape standing = Shape::card;
    };

    ArtTables(const PackTables& tables, const SceneRecord& scene);

    /// The pack's frames, and then stand-ins for those of animated tiles. A tile's quads name its stand-ins, so they
    /// need not change as it plays.
    std::span<const FrameView> frames() const { return frames_; }
    std::size_t baked_frames() const { return tables_.frames.size(); }
    const FrameSummary& summary(std::uint32_t frame) const { return summaries_[frame]; }
    const LookRecord& look(TileId tile) const { return looks_[index_of(tile)]; }
    std::span<const LookRecord> looks() const { return looks_; }

    /// Makes the stand-ins show the tick's frames.
    void animate_tiles(std::int64_t tick);

    /// The sprite must be drawable.
    Cel cel_of(const Sprite& sprite, std::int64_t tick) const {
        const SpriteRecord& record = tables_.sprites[index_of(sprite.sprite)];
        const ClipId playing = sprite.clip != none<ClipId> ? sprite.clip : record.default_clip;
        if (sprite.frame != no_index || playing == none<ClipId>)
            return {tables_.cels[record.cels.first + (sprite.frame != no_index ? sprite.frame : 0)]};
        const ClipRecord& clip = tables_.clips[index_of(playing)];
        const std::uint32_t track = clip.tracks.first + direction_index(sprite.direction, clip.tracks.count);
        const Timeline& timeline = timelines_[track];
        // Unsigned, so that any start tick at all is defined.
        const std::uint64_t elapsed = static_cast<std::uint64_t>(tick) - static_cast<std::uint64_t>(sprite.started);
        if (timeline.ticks == 0 || elapsed > UINT32_MAX) [[unlikely]]
            return {shown_at(slice(tables_.steps, tables_.tracks[track].steps), clip.loops,
                             static_cast<std::int64_t>(elapsed)),
                    timeline.mirrored};
        const auto ticks = static_cast<std::uint32_t>(elapsed);
        return {
            frame_by_tick_[timeline.first + (clip.loops ? ticks % timeline.ticks : std::min(ticks, timeline.ticks))],
            timeline.mirrored};
    }

private:
    /// A track that lasts a few whole ticks has a table with its frame at each, which spares a search.
    struct Timeline {
        std::uint32_t first = 0;
        std::uint32_t ticks = 0;  ///< 0 if it has no table.
        bool mirrored = false;
    };

    void add_frame(const FrameView& frame);
    LookRecord stand_in_for(const TileRecord& tile);

    const PackTables& tables_;
    std::span<const TileRecord> tiles_;
    std::vector<FrameView> frames_;
    std::vector<FrameSummary> summaries_;
    std::vector<LookRecord> looks_;
    std::vector<std::uint32_t> animated_tiles_;
    std::vector<Timeline> timelines_;
    std::vector<std::uint32_t> frame_by_tick_;
};

}  // namespace laige
