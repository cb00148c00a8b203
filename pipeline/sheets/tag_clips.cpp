#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "sheets/sheet_parts.hpp"

namespace laige::sheets {
namespace {

constexpr std::size_t most_tags = 8192;
constexpr std::int64_t most_tag_steps = 1 << 20;

std::string too_long() {
    return fmt::format("with their repeats, the tags play more than {} frames", most_tag_steps);
}

bool turns(const FrameTag& tag) {
    return tag.direction == TagDirection::pingpong || tag.direction == TagDirection::pingpong_reverse;
}

/// Lists the frames that Aseprite's editor shows for a tag, with the tags inside it. Each way of a ping-pong is one
/// pass, and the frame at a turn shows once.
class TagPlayer {
public:
    explicit TagPlayer(std::span<const SheetTag> tags) {
        for (const FrameTag& tag : tags) {
            if (tag.repeat > 1 || tag.direction != TagDirection::forward) altering_.push_back(&tag);
        }
        std::ranges::stable_sort(altering_, {}, [](const FrameTag* tag) { return std::pair(tag->from, -tag->to); });
    }

    /// Once it is, the lists are cut short.
    bool exhausted() const { return steps_ > most_tag_steps; }

    std::vector<int> frames_of(const FrameTag& tag, int passes, bool backwards = false) {
        play(tag, passes, backwards);
        return std::exchange(frames_, {});
    }

private:
    /// The outermost that change how their frames play. A tag over the very same frames is an alternative.
    const std::vector<const FrameTag*>& tags_in(const FrameTag& outer) {
        const auto [entry, added] = inner_tags_.try_emplace(&outer);
        std::vector<const FrameTag*>& inner = entry->second;
        if (!added) return inner;
        for (const FrameTag* tag : altering_) {
            const bool inside = tag->from >= outer.from && tag->to <= outer.to && tag->length() < outer.length();
            if (inside && (inner.empty() || tag->to > inner.back()->to)) inner.push_back(tag);
        }
        return inner;
    }

    void show(int frame) {
        ++steps_;
        if (!std::exchange(turning_, false) || frame != frames_.back()) frames_.push_back(frame);
    }

    void play_pass(const FrameTag& tag, bool backwards) {
        const std::vector<const FrameTag*>& inner = tags_in(tag);
        const int step = backwards ? -1 : 1;
        int frame = backwards ? tag.to : tag.from;
        const auto show_until = [&](int end) {
            for (; (end - frame) * step > 0; frame += step) show(frame);
        };
        for (std::size_t done = 0; done < inner.size() && !exhausted(); ++done) {
            const FrameTag& next = *inner[backwards ? inner.size() - 1 - done : done];
            show_until(backwards ? next.to : next.from);
            const int usual_passes = turns(next) ? 2 : 1;
            play(next, next.repeat > 0 ? next.repeat : usual_passes, backwards);
            frame = (backwards ? next.from : next.to) + step;
        }
        show_until((backwards ? tag.from : tag.to) + step);
    }

    void play(const FrameTag& tag, int passes, bool backwards) {
        if (tag.direction == TagDirection::reverse || tag.direction == TagDirection::pingpong_reverse)
            backwards = !backwards;
        for (int pass = 0; pass < passes && !exhausted(); ++pass) {
            if (pass > 0 && turns(tag)) {
                backwards = !backwards;
                turning_ = tag.length() > 1;
            }
            play_pass(tag, backwards);
        }
    }

    std::vector<const FrameTag*> altering_;
    std::map<const FrameTag*, std::vector<const FrameTag*>> inner_tags_;
    std::vector<int> frames_;
    std::int64_t steps_ = 0;
    bool turning_ = false;
};

std::pair<Playback, std::vector<int>> playback_of(const FrameTag& tag, TagPlayer& player) {
    std::vector<int> frames = player.frames_of(tag, std::max(tag.repeat, 1));
    if (tag.repeat > 0 || !turns(tag)) return {tag.repeat > 0 ? Playback::once : Playback::loop, frames};
    std::vector<int> back = player.frames_of(tag, 1, true);
    std::ranges::reverse(back);
    if (back == frames) return {Playback::ping_pong, frames};
    // A ping-pong inside it makes the way back differ from the way there.
    frames = player.frames_of(tag, 2);
    if (frames.size() > 1 && frames.back() == frames.front()) frames.pop_back();
    return {Playback::loop, frames};
}

}  // namespace

bool are_within_limits(std::span<const SheetTag> tags, Diagnostics& diagnostics) {
    std::int64_t steps = 0;
    for (std::size_t count = 0; const SheetTag& tag : tags) {
        steps += tag.length();
        if (++count <= most_tags && steps <= most_tag_steps) continue;
        diagnostics.error(tag.where,
                          count > most_tags ? fmt::format("a sheet has at most {} tags", most_tags) : too_long());
        return false;
    }
    return true;
}

void add_tag_clips(std::span<const SheetTag> tags, SpriteSheet& sheet, Diagnostics& diagnostics) {
    std::set<std::string> names;
    for (const SheetTag& tag : tags) names.insert(tag.name);
    std::map<std::string_view, int> uses;
    TagPlayer player(tags);
    for (const SheetTag& tag : tags) {
        if (!tag.start) continue;
        std::string name = tag.name;
        for (int& use = ++uses[tag.name]; use > 1; ++use) {
            name = fmt::format("{}#{}", tag.name, use);
            if (names.insert(name).second) break;
        }
        auto [playback, frames] = playback_of(tag, player);
        if (player.exhausted()) {
            diagnostics.error(tag.where, too_long());
            return;
        }
        for (int& frame : frames) {
            frame += *tag.start - tag.from;
            if (!sheet.sequence.empty()) frame = sheet.sequence[frame];
        }
        add_clip(std::move(name), playback, std::move(frames), tag.where, sheet);
    }
}

}  // namespace laige::sheets
