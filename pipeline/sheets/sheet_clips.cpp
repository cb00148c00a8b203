#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "sheets/sheet_parts.hpp"

namespace laige::sheets {
namespace {

constexpr int most_tag_steps = 1 << 20;

enum class TagDirection : std::uint8_t { forward, reverse, pingpong, pingpong_reverse };

void add_clip(std::string_view name, Playback playback, std::vector<int> frames, const Location& where,
              SpriteSheet& sheet) {
    TrackDefinition track{.frames = std::move(frames), .durations = {}, .where = where};
    for (const int frame : track.frames) track.durations.push_back(sheet.durations[frame]);
    sheet.clips.push_back({std::string(name), playback, {std::move(track)}});
}

/// As Aseprite counts: each way of a ping-pong is one pass, and the frame at a turn shows once.
std::vector<int> repeated(std::vector<int> pass, int passes, bool turns) {
    std::vector<int> frames = pass;
    for (int done = 1; done < passes; ++done) {
        if (turns) std::ranges::reverse(pass);
        frames.insert(frames.end(), pass.begin() + (turns ? 1 : 0), pass.end());
    }
    return frames;
}

/// Empty after an error.
std::vector<int> span_of(const yaml::Value& tag, int frame_count) {
    const auto from = required_member(tag, "from").integer(0, max_frames);
    const auto to = required_member(tag, "to").integer(from.value_or(0), max_frames);
    if (!from || !to) return {};
    if (*to >= frame_count) {
        member(tag, "to").error(
            fmt::format("the tag ends at frame {}, and the sheet's last is {}; export all frames, "
                        "the empty ones too",
                        *to, frame_count - 1));
        return {};
    }
    std::vector<int> frames(*to - *from + 1);
    std::iota(frames.begin(), frames.end(), *from);
    return frames;
}

}  // namespace

void read_tags(const yaml::Value& tags, SpriteSheet& sheet) {
    std::set<std::string_view> names;
    std::int64_t steps = 0;
    for (const yaml::Value& tag : tags.items()) {
        const auto name = required_member(tag, "name").text();
        if (!name) continue;
        if (!names.insert(*name).second) tag.error(fmt::format("two tags are named {}; rename one", quote(*name)));
        const TagDirection direction = member(tag, "direction")
                                           .choice<TagDirection>({"forward", "reverse", "pingpong", "pingpong_reverse"})
                                           .value_or(TagDirection::forward);
        const int passes = member(tag, "repeat").integer(0, most_tag_steps).value_or(0);
        std::vector<int> pass = span_of(tag, static_cast<int>(sheet.frames.size()));
        steps += std::ssize(pass) * std::max(passes, 1);
        if (steps > most_tag_steps) {
            tag.error(fmt::format("with their repeats, the tags play more than {} frames", most_tag_steps));
            return;
        }
        // A broken tag keeps its name, so that objects which play it add no errors.
        if (pass.empty()) pass = {0};
        if (direction == TagDirection::reverse || direction == TagDirection::pingpong_reverse)
            std::ranges::reverse(pass);
        const bool turns = direction == TagDirection::pingpong || direction == TagDirection::pingpong_reverse;
        const Playback endless = turns ? Playback::ping_pong : Playback::loop;
        add_clip(*name, passes > 0 ? Playback::once : endless, repeated(std::move(pass), passes, turns), tag.where(),
                 sheet);
    }
}

void read_animations(const yaml::Value& animations, SpriteSheet& sheet) {
    const std::vector<std::string_view> names(sheet.names.begin(), sheet.names.end());
    std::unordered_map<std::string_view, int> indices;
    for (int index = 0; const std::string_view name : names) indices.emplace(name, index++);
    for (const yaml::Value& animation : animations.entries()) {
        std::vector<int> frames;
        for (const yaml::Value& item : animation.items()) {
            const auto name = item.text();
            const auto found = indices.find(name.value_or(""));
            if (name && found == indices.end())
                item.document().diagnostics().unknown(item.where(), "frame", *name, names);
            frames.push_back(found == indices.end() ? 0 : found->second);
        }
        if (frames.empty()) {
            animation.expected("a list of at least one frame's name");
            frames = {0};
        }
        add_clip(animation.key(), Playback::loop, std::move(frames), animation.where(), sheet);
    }
}

}  // namespace laige::sheets
