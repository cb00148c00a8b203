#include "world/art_tables.hpp"

#include <array>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace laige {
namespace {

constexpr std::int64_t longest_timeline = 512;
constexpr std::size_t most_timeline_entries = std::size_t{1} << 20;
constexpr std::array look_parts{&LookRecord::top, &LookRecord::picture, &LookRecord::ground_picture, &LookRecord::left,
                                &LookRecord::right};

}  // namespace

ArtTables::ArtTables(const PackTables& tables, const SceneRecord& scene)
    : tables_(tables), tiles_(slice(tables.tiles, scene.tiles)) {
    for (const FrameRecord& frame : tables.frames) add_frame(FrameView::of(frame));
    for (const TileRecord& tile : tiles_) {
        if (tile.steps.count > 1) animated_tiles_.push_back(static_cast<std::uint32_t>(looks_.size()));
        looks_.push_back(tile.steps.count > 1 ? stand_in_for(tile)
                                              : tables.looks[tables.tile_steps[tile.steps.first].shows]);
    }
    for (const TrackRecord& track : tables.tracks) {
        const auto steps = slice(tables.steps, track.steps);
        const std::int64_t ticks = steps.back().end / moments_per_tick;
        const bool tabled = steps.back().end % moments_per_tick == 0 && ticks <= longest_timeline &&
                            frame_by_tick_.size() < most_timeline_entries;
        timelines_.push_back({static_cast<std::uint32_t>(frame_by_tick_.size()),
                              tabled ? static_cast<std::uint32_t>(ticks) : 0, track.mirrored});
        for (std::int64_t tick = 0; tabled && tick <= ticks; ++tick)
            frame_by_tick_.push_back(shown_at(steps, false, tick));
    }
}

void ArtTables::add_frame(const FrameView& frame) {
    const glm::vec2 farthest = glm::max(glm::abs(frame.corner), glm::abs(frame.corner + frame.size));
    summaries_.push_back(
        {texture_bit(frame.texture), glm::length(farthest), frame.footprint.x > 0 ? Shape::building : Shape::card});
    frames_.push_back(frame);
}

LookRecord ArtTables::stand_in_for(const TileRecord& tile) {
    const auto steps = slice(tables_.tile_steps, tile.steps);
    LookRecord look = tables_.looks[steps.front().shows];
    for (const auto part : look_parts) {
        if (look.*part == no_index) continue;
        add_frame(FrameView::of(tables_.frames[look.*part]));
        look.*part = static_cast<std::uint32_t>(frames_.size() - 1);
        for (const StepRecord& step : steps) {
            const std::uint32_t frame = tables_.looks[step.shows].*part;
            if (frame == no_index) continue;
            summaries_.back().textures |= summaries_[frame].textures;
            summaries_.back().radius = std::max(summaries_.back().radius, summaries_[frame].radius);
        }
    }
    return look;
}

void ArtTables::animate_tiles(std::int64_t tick) {
    for (const std::uint32_t index : animated_tiles_) {
        const TileRecord& tile = tiles_[index];
        const LookRecord& now = tables_.looks[shown_at(slice(tables_.tile_steps, tile.steps), tile.loops, tick)];
        for (const auto part : look_parts) {
            if (looks_[index].*part != no_index && now.*part != no_index)
                frames_[looks_[index].*part] = frames_[now.*part];
        }
    }
}

}  // namespace laige
