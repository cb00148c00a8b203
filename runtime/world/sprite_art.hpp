#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "laige/compiler.hpp"
#include "laige/draw_list.hpp"
#include "laige/sprite.hpp"
#include "world/animation.hpp"
#include "world/bearing.hpp"

namespace laige {

/// A sprite laid on the ground spans one tile for this many texels, which keeps a circle's width on screen.
double flat_texels_per_tile(const Projection& projection);

/// A pack's sprites and clips, laid out so that finding a sprite's frame is a few table reads.
class SpriteArt {
public:
    /// What a sprite shows at one tick.
    struct Cel {
        static constexpr std::uint32_t mirrored = 1U << 31;
        static constexpr std::uint32_t texture_mask = 0xFFFF;

        std::uint32_t bits = 0;  ///< `Instance::bits` for when it faces the camera, and `mirrored`.
        /// The upper half of a float, and the texture. That float is the radius of a circle round the pivot that holds
        /// the frame.
        std::uint32_t radius_and_texture = 0;

        std::uint32_t frame() const { return bits & Instance::frame_mask; }
        Shape shape() const { return static_cast<Shape>(bits >> Instance::shape_shift & Instance::shape_mask); }
    };

    /// A clip as seen from one direction, or one still frame.
    struct Track {
        const Cel* table = nullptr;  ///< A cel for each tick; null if that would be too long.
        std::uint64_t inverse = 0;   ///< 2^64 over the period, rounded up.
        std::uint32_t period = 0;
        std::uint32_t last = 0;  ///< The elapsed tick at which it stops.
        std::uint32_t record = no_index;
        bool loops = true;
    };

    SpriteArt(const PackTables& tables, const Projection& projection);

    /// Null if the pack lacks the sprite, or the sprite lacks the clip or the frame.
    LAIGE_ALWAYS_INLINE const Track* track_of(std::uint32_t sprite, std::uint32_t clip, std::uint32_t frame,
                                              std::uint32_t bearing) const {
        if (sprite >= sheet_count_) return nullptr;
        const Sheet& sheet = sheets_[sprite];
        const Clip* playing = &sheet.playing;
        if (clip != no_index) {
            if (!sheet.clips.contains(clip)) return nullptr;
            playing = &clips_[clip];
        }
        if (frame != no_index) return frame < sheet.stills.count ? &tracks_[sheet.stills.first + frame] : nullptr;
        return playing->tracks + playing->directions.index_of(bearing);
    }

    LAIGE_ALWAYS_INLINE Cel cel_at(const Track& track, std::int64_t started, std::int64_t tick) const {
        // Unsigned, so that any start tick at all is defined.
        const std::uint64_t elapsed = static_cast<std::uint64_t>(tick) - static_cast<std::uint64_t>(started);
        if (elapsed > UINT32_MAX || !track.table) [[unlikely]]
            return search(track, static_cast<std::int64_t>(elapsed));
        // The remainder by the period, without a division.
        const std::uint64_t fraction = track.inverse * std::min(static_cast<std::uint32_t>(elapsed), track.last);
        return track.table[((fraction >> 32) + 1) * track.period >> 32];
    }

    /// Whether any frame shows otherwise at some turn.
    bool has_turns() const { return !turned_cels_.empty(); }
    /// Needs `has_turns`, and a turn from 1 to 3. `flipped` says whether the sprite itself is mirrored.
    Cel at_turn(Cel cel, int turn, bool flipped) const {
        // The mirror image of a thing turns as the thing does backwards.
        const bool backwards = flipped != ((cel.bits & Cel::mirrored) != 0);
        Cel turned = turned_cels_[std::size_t{3} * cel.frame() + (backwards ? 3 - turn : turn - 1)];
        turned.bits ^= cel.bits & Cel::mirrored;
        return turned;
    }

    /// None if the sprite is invalid.
    std::optional<Cel> cel_of(const Sprite& sprite, std::int64_t tick) const;

    /// The most pixels that a valid sprite ever draws from its position.
    float reach_of(const Sprite& sprite) const;

    /// Of a circle round its pivot that holds the frame.
    float radius_of(std::uint32_t frame) const { return std::bit_cast<float>(cels_[frame].radius_and_texture); }

    /// What a material adds to a radius.
    float margin_of(std::uint32_t material) const;
    /// The most pixels that a texel spans when it is laid on the ground.
    float ground_stretch() const { return ground_stretch_; }

private:
    struct Clip {
        const Track* tracks = nullptr;
        DirectionSet directions;
    };
    struct Sheet {
        Clip playing;  ///< Its default clip, or its first frame.
        Range stills;  ///< A track for each of its frames.
        Range clips;
    };

    void add_turns();
    void add_clip(const ClipRecord& clip);
    void tabulate(Track& track);
    Cel search(const Track& track, std::int64_t elapsed) const;

    const PackTables& tables_;
    std::size_t sheet_count_;
    float ground_stretch_;
    std::vector<Cel> cels_;         ///< By frame.
    std::vector<Cel> turned_cels_;  ///< By frame, and then by turn from 1.
    std::vector<Cel> timelines_;
    std::vector<Track> tracks_;
    std::vector<Clip> clips_;
    std::vector<Sheet> sheets_;
    std::vector<float> radii_;  ///< By sprite: the largest of its frames'.
};

}  // namespace laige
