#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "sheets/sheet_parts.hpp"

// Aseprite's tags count the frames of the artist's file, whatever the export's options did to those frames. Only the
// frames' names show it: by default they are `title (layer) #tag number.aseprite`, with the parts that apply.
namespace laige::sheets {
namespace {

using Names = std::span<const NameParts>;

constexpr int most_repeats = 1 << 20;
constexpr std::string_view keep_empty_frames = "export without Ignore Empty (--ignore-empty)";

bool has_default_form(const NameParts& name) {
    return name.extension == ".aseprite" || name.extension == ".ase";
}

bool has_tag_mark(const NameParts& name) {
    return name.stem.find(" #") != std::string_view::npos && !name.stem.ends_with('#');
}

bool is_marked_as(const NameParts& name, const FrameTag& tag) {
    const std::size_t at = name.base.rfind(" #" + tag.name);
    return at != std::string_view::npos &&
           (at + 2 + tag.name.size() == name.base.size() || name.base[at + 2 + tag.name.size()] == ' ');
}

/// Whether the names are those of the tag's frames, counted from its first.
bool starts_with_tag(Names names, const FrameTag& tag, bool marked) {
    if (tag.length() > std::ssize(names)) return false;
    for (int index = 0; const NameParts& name : names.first(tag.length())) {
        const bool alone = tag.length() == 1 && name.base.ends_with(tag.name);
        if ((name.number != index++ && !alone) || (marked && !is_marked_as(name, tag))) return false;
    }
    return true;
}

/// With Split Tags, or with one tag chosen, the sheet is each tag's frames in turn. Empty if it is not.
std::vector<int> place_split_tags(std::span<SheetTag> tags, Names names) {
    const bool marked = std::ranges::all_of(names, has_tag_mark);
    std::vector<int> source_frames;
    for (SheetTag& tag : tags) {
        const bool found = starts_with_tag(names.subspan(source_frames.size()), tag, marked);
        if (!marked && (!found || tags.size() == 1)) return {};
        if (!found) continue;
        tag.start = static_cast<int>(source_frames.size());
        for (int frame = tag.from; frame <= tag.to; ++frame) source_frames.push_back(frame);
    }
    // If the frames are in their own places and no tag lacks any, nothing was split or left out.
    const auto is_whole = [&](const SheetTag& tag) {
        return tag.to < std::ssize(names) && tag.start.value_or(tag.from) == tag.from;
    };
    if (source_frames.size() != names.size() || std::ranges::all_of(tags, is_whole)) source_frames.clear();
    return source_frames;
}

/// Whether a frame that is named for a tag lies outside it.
bool marks_disagree(std::span<const SheetTag> tags, Names names) {
    std::vector<bool> named_for_a_tag(names.size());
    for (const SheetTag& tag : tags) {
        for (int frame = tag.from; frame <= tag.to && frame < std::ssize(names); ++frame)
            named_for_a_tag[frame] = named_for_a_tag[frame] || is_marked_as(names[frame], tag);
    }
    for (std::size_t frame = 0; const NameParts& name : names) {
        if (!named_for_a_tag[frame++] && has_tag_mark(name) && name.stem != names.front().stem) return true;
    }
    return false;
}

/// What a frame's name shows to be amiss since the frame before, or nothing.
std::string break_between(const NameParts& before, const NameParts& name, bool one_count, bool at_a_tags_edge) {
    if (!before.number || !name.number) return {};
    const bool same_run = name.stem == before.stem;
    const double step = *name.number - *before.number;
    if (step > 1 && (same_run || one_count))
        return fmt::format("the frames skip from {} to {}; {}", quote(before.base), quote(name.base),
                           keep_empty_frames);
    if (same_run && (step == 0 || *name.number == 0) && !at_a_tags_edge)
        return fmt::format("{} follows {}; export without Split Grid or Split Tags", quote(name.base),
                           quote(before.base));
    return {};
}

/// The first frame whose count starts again for another reason than that its name holds a tag, or no longer does.
const NameParts* start_of_another_picture(std::span<const SheetTag> tags, Names names) {
    for (int frame = 1; frame < std::ssize(names); ++frame) {
        const NameParts& name = names[frame];
        if (name.number != 0 || names[frame - 1].stem.starts_with(name.stem)) continue;
        const auto starts_here = [&](const FrameTag& tag) {
            return tag.from == frame && name.stem.ends_with(tag.name);
        };
        if (std::ranges::none_of(tags, starts_here)) return &name;
    }
    return nullptr;
}

/// Why the tags cannot be taken to count the sheet's frames, or nothing.
std::string reason_to_doubt(std::span<const SheetTag> tags, Names names) {
    const int last = std::ranges::max(tags, {}, &FrameTag::to).to;
    const bool tags_fill_sheet = last + 1 == std::ssize(names);
    const NameParts& first = names.front();
    if (marks_disagree(tags, names))
        return fmt::format("the frames do not match their tags; {}, or without Split Tags", keep_empty_frames);
    std::vector<bool> edges(last + 2);
    for (const SheetTag& tag : tags) edges[tag.from] = edges[tag.to + 1] = true;
    const bool one_count = std::ranges::adjacent_find(names, std::greater_equal(), &NameParts::number) == names.end();
    for (int frame = 1; frame <= last && frame < std::ssize(names); ++frame) {
        std::string reason = break_between(names[frame - 1], names[frame], one_count, edges[frame] && tags_fill_sheet);
        if (!reason.empty()) return reason;
    }
    if ((tags_fill_sheet && edges.front()) || !has_default_form(first)) return {};
    if (first.number > 0) return fmt::format("the frames start at {}; {}", quote(first.base), keep_empty_frames);
    const NameParts* other = start_of_another_picture(tags, names);
    if (other == nullptr) return {};
    return fmt::format("{} and {} are frames of different layers or sprites; export one sprite, without Split Layers",
                       quote(first.base), quote(other->base));
}

}  // namespace

std::vector<SheetTag> read_tags(const yaml::Value& list) {
    std::vector<SheetTag> tags;
    for (const yaml::Value& value : list.items()) {
        const auto name = required_member(value, "name").text();
        if (!name) continue;
        SheetTag& tag = tags.emplace_back();
        tag.name = *name;
        tag.from = required_member(value, "from").integer(0, max_frames).value_or(0);
        const yaml::Value to = required_member(value, "to");
        tag.to = to.integer(tag.from, max_frames).value_or(tag.from);
        tag.direction = member(value, "direction")
                            .choice<TagDirection>({"forward", "reverse", "pingpong", "pingpong_reverse"})
                            .value_or(TagDirection::forward);
        tag.repeat = member(value, "repeat").integer(0, most_repeats).value_or(0);
        tag.where = (to ? to : value).where();
    }
    return tags;
}

void restore_order(SpriteSheet& sheet) {
    const std::vector<NameParts> names = sheet.names.parts();
    std::vector<int> sequence(names.size(), -1);
    for (int frame = 0; const NameParts& name : names) {
        const double number = name.number.value_or(-1);
        if (name.stem != names.front().stem || number < 0 || number >= static_cast<double>(names.size())) return;
        if (std::exchange(sequence[static_cast<std::size_t>(number)], frame++) >= 0) return;
    }
    if (!std::ranges::is_sorted(sequence)) sheet.sequence = std::move(sequence);
}

std::vector<int> place_tags(std::span<SheetTag> tags, const SpriteSheet& sheet, Diagnostics& diagnostics) {
    const std::vector<NameParts> names = sheet.names.parts();
    const bool in_order = sheet.sequence.empty();
    std::vector<int> source_frames = in_order ? place_split_tags(tags, names) : std::vector<int>(names.size());
    if (in_order && !source_frames.empty()) return source_frames;
    for (int number = 0; const int frame : sheet.sequence) source_frames[frame] = number++;
    const std::string doubt = sheet.timed && in_order && !tags.empty() ? reason_to_doubt(tags, names) : "";
    if (!doubt.empty())
        diagnostics.error(tags.front().where, "tags count the frames of the Aseprite file, but " + doubt);
    for (SheetTag& tag : tags) {
        if (tag.to >= std::ssize(names)) {
            if (doubt.empty()) {
                diagnostics.error(tag.where,
                                  fmt::format("the tag ends at frame {}, and the sheet's last is {}; {}, and "
                                              "with all frames",
                                              tag.to, names.size() - 1, keep_empty_frames));
            }
            // A broken tag keeps its name, so that objects which play it add no errors.
            tag.from = tag.to = 0;
        }
        tag.start = tag.from;
    }
    return source_frames;
}

}  // namespace laige::sheets
