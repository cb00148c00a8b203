#include "world/sprite_art.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace laige {
namespace {

constexpr std::int64_t longest_timeline = 1024;
constexpr std::size_t most_timeline_entries = std::size_t{1} << 20;

float farthest_corner(const FrameRecord& record) {
    const FrameView frame = FrameView::of(record);
    return glm::length(glm::max(glm::abs(frame.corner), glm::abs(frame.corner + frame.size)));
}

/// The entries of a track's table. A loop of milliseconds comes round to a whole tick after a few turns.
std::int64_t period_of(std::span<const StepRecord> steps, bool loops) {
    const std::int64_t length = steps.back().end;
    return loops ? length / std::gcd(length, moments_per_tick) : length / moments_per_tick + 2;
}

}  // namespace

double flat_texels_per_tile(const Projection& projection) {
    return std::hypot(projection.axis_x().x, projection.axis_y().x);
}

LAIGE_COLD SpriteArt::SpriteArt(const PackTables& tables, const Projection& projection)
    : tables_(tables),
      sheet_count_(tables.sprites.size()),
      ground_stretch_(static_cast<float>(
          std::max(1.0, std::hypot(projection.axis_x().y, projection.axis_y().y) / flat_texels_per_tile(projection)))) {
    for (std::uint32_t index = 0; const FrameRecord& frame : tables.frames) {
        const std::uint32_t radius = (std::bit_cast<std::uint32_t>(farthest_corner(frame)) | Cel::texture_mask) + 1;
        const bool solid = frame.footprint.x > 0 || tables.shape_of(index) != nullptr;
        cels_.push_back({Instance::bits_of(index++, solid ? Shape::building : Shape::card), radius | frame.texture});
    }
    add_turns();
    // Clips point into the tracks, and those into the timelines.
    std::size_t track_count = tables.cels.size();
    for (const ClipRecord& clip : tables.clips) track_count += clip.tracks.count;
    tracks_.reserve(track_count);
    timelines_.reserve(static_cast<std::size_t>(
        std::min<std::uint64_t>(most_timeline_entries, tables.tracks.size() * longest_timeline)));

    for (const std::uint32_t frame : tables.cels) tracks_.push_back({.table = &cels_[frame], .period = 1});
    for (const ClipRecord& clip : tables.clips) add_clip(clip);
    for (const SpriteRecord& sprite : tables.sprites) {
        const bool plays = sprite.default_clip != none<ClipId>;
        sheets_.push_back(
            {plays ? clips_[index_of(sprite.default_clip)] : Clip{&tracks_[sprite.cels.first], DirectionSet(1)},
             sprite.cels, sprite.clips});
        float& radius = radii_.emplace_back();
        for (const std::uint32_t frame : slice(tables.cels, sprite.cels)) {
            for (int turn = 0; turn < (has_turns() ? 4 : 1); ++turn)
                radius = std::max(radius, radius_of(tables.at_turn(frame, turn).frame));
        }
    }
}

void SpriteArt::add_turns() {
    const auto is_oblong = [](const FrameRecord& frame) { return frame.footprint.x != frame.footprint.y; };
    if (tables_.turns.empty() && std::ranges::none_of(tables_.frames, is_oblong)) return;
    turned_cels_.resize(3 * cels_.size());
    for (std::uint32_t index = 0; Cel & cel : turned_cels_) {
        const TurnedFrame turned = tables_.at_turn(index / 3, static_cast<int>(index % 3) + 1);
        cel = cels_[turned.frame];
        cel.bits |= turned.mirrored ? Cel::mirrored : 0;
        ++index;
    }
}

void SpriteArt::add_clip(const ClipRecord& clip) {
    clips_.push_back({tracks_.data() + tracks_.size(), DirectionSet(clip.tracks.count)});
    for (std::uint32_t record = clip.tracks.first; clip.tracks.contains(record); ++record) {
        tracks_.push_back({.record = record, .loops = clip.loops});
        tabulate(tracks_.back());
    }
}

void SpriteArt::tabulate(Track& track) {
    const std::int64_t period = period_of(slice(tables_.steps, tables_.tracks[track.record].steps), track.loops);
    if (period > longest_timeline || timelines_.size() + period > timelines_.capacity()) return;
    track.inverse = UINT64_MAX / static_cast<std::uint64_t>(period) + 1;
    track.table = timelines_.data() + timelines_.size();
    track.period = static_cast<std::uint32_t>(period);
    track.last = track.loops ? UINT32_MAX : track.period - 1;
    for (std::int64_t tick = 0; tick < period; ++tick) timelines_.push_back(search(track, tick));
}

SpriteArt::Cel SpriteArt::search(const Track& track, std::int64_t elapsed) const {
    if (track.record == no_index) return *track.table;
    const TrackRecord& record = tables_.tracks[track.record];
    Cel cel = cels_[shown_at(slice(tables_.steps, record.steps), track.loops, elapsed)];
    cel.bits |= record.mirrored ? Cel::mirrored : 0;
    return cel;
}

std::optional<SpriteArt::Cel> SpriteArt::cel_of(const Sprite& sprite, std::int64_t tick) const {
    const Track* track = track_of(index_of(sprite.sprite), index_of(sprite.clip), sprite.frame,
                                  bearing_of(sprite.direction.x, sprite.direction.y));
    return track ? std::optional(cel_at(*track, sprite.started, tick)) : std::nullopt;
}

float SpriteArt::margin_of(std::uint32_t material) const {
    return material == no_index ? 0
                                : static_cast<float>(tables_.materials[material].margin) * std::numbers::sqrt2_v<float>;
}

float SpriteArt::reach_of(const Sprite& sprite) const {
    return (radii_[index_of(sprite.sprite)] + margin_of(index_of(sprite.material))) *
           (sprite.facing == Facing::ground ? ground_stretch_ : 1) *
           std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y));
}

}  // namespace laige
