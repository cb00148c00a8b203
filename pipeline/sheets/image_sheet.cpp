#include "sheets/sheet_parts.hpp"

namespace laige {

SpriteSheet sheet_of_image(const ImageSource& image, const Timeline& timeline, int tick_rate,
                           Diagnostics& diagnostics) {
    SpriteSheet sheet;
    sheet.timed = timeline.milliseconds.front() > 0;
    for (int frame = 0; const std::int64_t milliseconds : timeline.milliseconds) {
        ImageSource& source = sheet.frames.emplace_back(image);
        source.frame = frame++;
        source.summary = timeline.summary;
        if (sheet.timed) sheet.durations.push_back(milliseconds * tick_rate);
    }
    sheets::set_pivots(timeline.slices, {}, sheet);
    std::vector<sheets::SheetTag> tags;
    tags.reserve(timeline.tags.size());
    for (const FrameTag& tag : timeline.tags) tags.push_back({tag, image.where, tag.from});
    if (sheets::are_within_limits(tags, diagnostics)) sheets::add_tag_clips(tags, sheet, diagnostics);
    return sheet;
}

}  // namespace laige
