#pragma once

#include <algorithm>
#include <span>

#include "sheets/sprite_sheet.hpp"
#include "yaml/value.hpp"

// The steps of reading a sheet, in their order.
namespace laige::sheets {

/// The JSON as YAML, whose tree keeps the order of keys and the place of each value. Reports a file that is missing,
/// too large or not JSON.
std::optional<std::string> read_json_as_yaml(const std::filesystem::path& path, const Location& named_at,
                                             Diagnostics& diagnostics);

/// A key that valid JSON gives twice in one object. Offsets count bytes.
struct RepeatedKey {
    std::size_t offset = 0;
    std::string key;  ///< As it is written, in its quotes.
};

/// Turns each member that repeats an earlier one exactly into spaces. Gives the first frame whose name repeats with
/// another value.
std::optional<RepeatedKey> blank_repeated_members(std::string& json);

/// Appends the frames that lie in one image, which `page` describes.
void read_page(const yaml::Value& frames, const yaml::Value& page, bool only_page, SpriteSheet& sheet, Scene& scene);

std::vector<PivotSlice> read_slices(const yaml::Value& slices);

/// `source_frames` are the frames' numbers in the artist's file, or empty if they are those in the sheet.
void set_pivots(std::span<const PivotSlice> slices, std::span<const int> source_frames, SpriteSheet& sheet);

/// A tag, whose `from` and `to` count the frames of the artist's file.
struct SheetTag : FrameTag {
    Location where;
    std::optional<int> start;  ///< Of its frames in the sheet's sequence, if they were exported.
};

std::vector<SheetTag> read_tags(const yaml::Value& list);

/// Gives the sheet a `sequence` if its names number the artist's frames from 0 in another order than the file's, as
/// after a tool has sorted the keys.
void restore_order(SpriteSheet& sheet);

/// Finds each tag's `start`, and reports an export whose tags do not count its frames. Gives the `source_frames` for
/// `set_pivots`.
std::vector<int> place_tags(std::span<SheetTag> tags, const SpriteSheet& sheet, Diagnostics& diagnostics);

/// Reports tags that are too many or too long. The steps that take tags need them to be within the limits.
bool are_within_limits(std::span<const SheetTag> tags, Diagnostics& diagnostics);

void add_tag_clips(std::span<const SheetTag> tags, SpriteSheet& sheet, Diagnostics& diagnostics);

/// From the `animations` of each file of a sheet.
void add_animations(std::span<const yaml::Value> lists, SpriteSheet& sheet);

void add_numbered_clips(SpriteSheet& sheet, const Location& where);

inline void add_clip(std::string name, Playback playback, std::vector<int> frames, const Location& where,
                     SpriteSheet& sheet) {
    TrackDefinition track{.frames = std::move(frames), .durations = {}, .where = where};
    for (const int frame : track.frames) track.durations.push_back(sheet.durations[frame]);
    sheet.clips.push_back({std::move(name), playback, {std::move(track)}});
}

/// Exporters add keys of their own, so unlike `yaml::Fields` this minds no others. A null counts as absent.
inline yaml::Value member(const yaml::Value& object, std::string_view key) {
    const auto entries = object.entries();
    const auto found = std::ranges::find(entries, key, &yaml::Value::key);
    return found != entries.end() && !found->is_null() ? *found : yaml::Value(object.document(), nullptr, key);
}

inline yaml::Value required_member(const yaml::Value& object, std::string_view key) {
    const yaml::Value value = member(object, key);
    if (!value && (object.is_map() || object.is_null())) object.error(quote(key) + " is missing here");
    return value;
}

/// The mapping's `x` and `y`.
inline glm::dvec2 point_in(const yaml::Value& object, double bound) {
    return {required_member(object, "x").number(-bound, bound).value_or(0),
            required_member(object, "y").number(-bound, bound).value_or(0)};
}

}  // namespace laige::sheets
