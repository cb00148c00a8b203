#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "sheets/sheet_parts.hpp"

// The clips that go by frames' names.
namespace laige::sheets {
namespace {

void sort_by_number(std::vector<int>& frames, std::span<const NameParts> names) {
    std::ranges::stable_sort(frames, {}, [&](int frame) { return names[frame].number; });
}

std::vector<int> frames_named(const yaml::Value& list, const FrameNames& names) {
    std::vector<int> frames;
    for (const yaml::Value& item : list.items()) frames.push_back(names.resolve(item).value_or(0));
    if (!frames.empty()) return frames;
    list.expected("a list of at least one frame's name");
    return {0};
}

struct Animation {
    yaml::Value list;
    std::vector<int> frames;
    std::set<int> listed;
    bool in_parts = false;
};

}  // namespace

void add_animations(std::span<const yaml::Value> lists, SpriteSheet& sheet) {
    std::vector<Animation> animations;
    std::map<std::string_view, std::size_t> by_name;
    for (const yaml::Value& list : lists) {
        const std::vector<int> frames = frames_named(list, sheet.names);
        const auto [entry, added] = by_name.emplace(list.key(), animations.size());
        if (added) animations.push_back({list, frames, {frames.begin(), frames.end()}});
        // Each file of a multipack lists either the whole animation, or the part that is in its own image.
        Animation& animation = animations[entry->second];
        for (const int frame : frames) {
            if (!animation.listed.insert(frame).second) continue;
            animation.frames.push_back(frame);
            animation.in_parts = true;
        }
    }
    const std::vector<NameParts> names = sheet.names.parts();
    for (Animation& animation : animations) {
        if (animation.in_parts) sort_by_number(animation.frames, names);
        add_clip(std::string(animation.list.key()), Playback::loop, std::move(animation.frames), animation.list.where(),
                 sheet);
    }
}

void add_numbered_clips(SpriteSheet& sheet, const Location& where) {
    const std::vector<NameParts> names = sheet.names.parts();
    std::map<std::string_view, std::vector<int>> by_stem;
    for (int frame = 0; frame < std::ssize(names); ++frame) {
        if (names[frame].number) by_stem[names[frame].stem].push_back(frame);
    }
    std::vector<int> sequence(names.size());
    std::iota(sequence.begin(), sequence.end(), 0);
    for (const auto& [stem, places] : by_stem) {
        std::vector<int> frames = places;
        sort_by_number(frames, names);
        const auto repeat = std::ranges::adjacent_find(frames, {}, [&](int frame) { return names[frame].number; });
        if (frames.size() < 2 || repeat != frames.end()) continue;
        for (std::size_t index = 0; index < frames.size(); ++index) sequence[places[index]] = frames[index];
        if (!stem.empty()) add_clip(std::string(stem), Playback::loop, std::move(frames), where, sheet);
    }
    sheet.clips_are_implied = true;
    // An editor that gives durations lists frames as they play, and a packer as it packed them.
    if (!sheet.timed && !std::ranges::is_sorted(sequence)) sheet.sequence = std::move(sequence);
}

}  // namespace laige::sheets
