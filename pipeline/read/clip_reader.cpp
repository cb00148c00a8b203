#include "read/clip_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "laige/parse.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

constexpr std::size_t most_steps = 65536;
constexpr double longest_duration = 1e7;
constexpr std::array<std::string_view, 8> direction_names{"+x", "+x+y", "+y", "-x+y", "-x", "-x-y", "-y", "+x-y"};

/// A number, a run such as `2-5` or `5-2`, or a name.
void add_frames(const yaml::Value& value, const FrameNames& names, std::vector<int>& frames) {
    const std::string_view text = value.node().text;
    const std::size_t dash = text.find('-', 1);
    const auto index = [](std::string_view digits) {
        const double number = parse_number(digits).value_or(-1);
        return number >= 0 && number < max_frames && number == std::floor(number) ? static_cast<int>(number) : -1;
    };
    const int first = index(text.substr(0, dash));
    const int last = dash == std::string_view::npos ? first : index(text.substr(dash + 1));
    if ((first < 0 || last < 0) && !names.empty() && value.is_scalar()) {
        frames.push_back(names.resolve(value).value_or(0));
    } else if (first < 0 || last < 0) {
        value.expected("frame numbers from 0, or runs such as 0-3");
    } else if (frames.size() + std::abs(last - first) >= most_steps) {
        value.error(fmt::format("'frames' lists more than {} frames", most_steps));
    } else {
        for (int done = 0; done <= std::abs(last - first); ++done)
            frames.push_back(last < first ? first - done : first + done);
    }
}

std::vector<int> read_frames(const yaml::Value& value, const FrameNames& names) {
    std::vector<int> frames;
    if (value.is_list() && value.items().empty()) value.expected("at least one frame");
    for (const yaml::Value& item : value.one_or_items()) add_frames(item, names, frames);
    return frames;
}

std::vector<std::int64_t> read_durations(const yaml::Fields& fields, int tick_rate) {
    if (fields["ticks"] && fields["ms"]) fields["ms"].error("give 'ticks' or 'ms', not both");
    const auto unit = static_cast<double>(fields["ms"] ? tick_rate : moments_per_tick);
    const yaml::Value given = fields[fields["ms"] ? "ms" : "ticks"];
    if (given.is_list() && given.items().empty()) {
        given.expected("at least one duration");
        return {1};
    }
    std::vector<std::int64_t> durations;
    for (const yaml::Value& item : given.one_or_items())
        durations.push_back(
            std::max<std::int64_t>(1, std::llround(item.number(0.001, longest_duration).value_or(1) * unit)));
    return durations;
}

std::optional<std::size_t> find_direction(std::string_view name, const Location& where, Diagnostics& diagnostics) {
    const auto found = std::ranges::find(direction_names, name);
    if (found != direction_names.end()) return found - direction_names.begin();
    diagnostics.error(
        where, fmt::format("unknown direction {}; expected one of: {}", quote(name), fmt::join(direction_names, ", ")));
    return std::nullopt;
}

/// Each direction has its own frames, or mirrors one that does.
std::vector<TrackDefinition> read_named_directions(const yaml::Value& value, const TrackDefinition& shared,
                                                   const FrameNames& names) {
    // What stands in after an error must cause no other.
    const TrackDefinition stand_in{.frames = {0}, .durations = {1}, .where = value.where()};
    std::array<std::optional<TrackDefinition>, 8> tracks;
    std::vector<std::pair<std::size_t, yaml::Value>> mirrors;
    for (const yaml::Value& entry : value.entries()) {
        const auto index = find_direction(entry.key(), entry.where_key(), value.document().diagnostics());
        if (!index) return {stand_in};
        if (entry.is_map()) {
            mirrors.emplace_back(*index, yaml::Fields(entry, {"mirror"}).require("mirror"));
        } else {
            tracks[*index] = {
                .frames = read_frames(entry, names), .durations = shared.durations, .where = entry.where()};
        }
    }
    for (const auto& [index, name] : mirrors) {
        const auto source = read_direction_name(name);
        if (!source) return {stand_in};
        std::optional<TrackDefinition> track = tracks[*source];
        if (!track || track->mirrored) {
            name.error("'mirror' must name a direction that has frames of its own");
            return {stand_in};
        }
        track->mirrored = true;
        tracks[index] = track;
    }
    const bool diagonals = tracks[1] || tracks[3] || tracks[5] || tracks[7];
    std::vector<TrackDefinition> ordered;
    for (std::size_t index = 0; index < tracks.size(); index += diagonals ? 1 : 2) {
        const std::optional<TrackDefinition>& track = tracks[index];
        if (!track) value.error(fmt::format("'directions' lacks '{}'", direction_names[index]));
        ordered.push_back(track.value_or(stand_in));
    }
    return ordered;
}

std::vector<TrackDefinition> read_tracks(const yaml::Value& directions, const TrackDefinition& shared,
                                         const FrameNames& names) {
    if (!directions) return {shared};
    if (directions.is_map()) return read_named_directions(directions, shared, names);
    const std::string& count = directions.node().text;
    if (count != "4" && count != "8") directions.expected("4, 8, or a mapping from directions to frames");
    std::vector<TrackDefinition> tracks(count == "8" ? 8 : 4, shared);
    for (int row = 0; TrackDefinition & track : tracks) track.row = row++;
    return tracks;
}

/// A frame past the end is the baker's to report.
std::vector<std::int64_t> durations_of(std::span<const int> frames, std::span<const std::int64_t> by_frame) {
    if (frames.empty() || by_frame.empty()) return {by_frame.begin(), by_frame.end()};
    std::vector<std::int64_t> durations;
    for (const int frame : frames) durations.push_back(by_frame[std::min<std::size_t>(frame, by_frame.size() - 1)]);
    return durations;
}

}  // namespace

std::optional<std::size_t> read_direction_name(const yaml::Value& value) {
    const auto name = value.text();
    return name ? find_direction(*name, value.where(), value.document().diagnostics()) : std::nullopt;
}

std::optional<ClipDefinition> read_clip(const yaml::Fields& own, const yaml::Fields& timed_by, int tick_rate,
                                        const SpriteSheet& sheet) {
    const bool timed = own["ticks"] || own["ms"];
    if (!timed && !own["frames"] && !own["mode"] && !own["directions"] && &own == &timed_by) return std::nullopt;
    if (own["frames"] && own["directions"].is_map()) own["frames"].error("'directions' gives the frames already");
    TrackDefinition shared{.frames = read_frames(own["frames"], sheet.names),
                           .durations = read_durations(timed ? own : timed_by, tick_rate),
                           .where = own["frames"] ? own["frames"].where() : own.where()};
    if (!own["frames"] && !own["directions"]) shared.frames = sheet.sequence;
    ClipDefinition clip{.name = {},
                        .playback = read_playback(own["mode"]),
                        .tracks = read_tracks(own["directions"], shared, sheet.names)};
    for (TrackDefinition& track : clip.tracks) {
        if (track.durations.empty()) track.durations = durations_of(track.frames, sheet.durations);
        if (!track.durations.empty()) continue;
        if (track.frames.size() != 1) own.lacks("'ticks' or 'ms'");
        track.durations = {moments_per_tick};
    }
    return clip;
}

}  // namespace laige
