#include <algorithm>

#include "read/art_files.hpp"
#include "read/clip_reader.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

glm::dvec3 read_footprint(const yaml::Value& value) {
    const auto parts = value.tuple(2, 3, "[x, y] in tiles, or [x, y, height]");
    if (parts.empty()) return {};
    const auto side = [&](std::size_t index) { return parts[index].number(limits::footprint).value_or(1); };
    return {side(0), side(1), parts.size() == 3 ? parts[2].number(limits::roof).value_or(0) : limits::roof.high};
}

/// The sheet's clips, at the sprite's own pace if it has one. A clip of the scene's replaces one of the same name.
void read_named_clips(const yaml::Fields& fields, const SpriteSheet& sheet, SpriteDefinition& sprite, int tick_rate) {
    sprite.clips = sheet.clips;
    if (const auto paced = read_clip(fields, fields, tick_rate, sheet); paced && (fields["ticks"] || fields["ms"])) {
        const std::vector<std::int64_t>& pace = paced->tracks.front().durations;
        for (ClipDefinition& clip : sprite.clips) {
            // Nobody asked for an implied clip, so a list of durations need not fit it.
            TrackDefinition& track = clip.tracks.front();
            if (!sheet.clips_are_implied || pace.size() == 1 || pace.size() == track.frames.size())
                track.durations = pace;
        }
    }
    for (const yaml::Value& entry : fields["clips"].entries()) {
        const yaml::Fields own(entry, {"frames", "ticks", "ms", "mode", "directions"});
        auto clip = read_clip(own, fields, tick_rate, sheet);
        if (!clip) continue;
        clip->name = entry.key();
        std::erase_if(sprite.clips, [&](const ClipDefinition& other) { return other.name == clip->name; });
        sprite.clips.push_back(std::move(*clip));
    }
}

void read_clips(const yaml::Fields& fields, const SpriteSheet& sheet, SpriteDefinition& sprite, int tick_rate) {
    read_named_clips(fields, sheet, sprite, tick_rate);
    // Beside named clips, durations alone are only their default.
    const bool has_clips = !fields["clips"].entries().empty() || (!sheet.clips.empty() && !sheet.clips_are_implied);
    if (has_clips && !fields["frames"] && !fields["mode"] && !fields["directions"]) return;
    auto clip = read_clip(fields, fields, tick_rate, sheet);
    if (!clip && sheet.timed && sheet.frames.size() > 1) {
        TrackDefinition track{.frames = sheet.sequence, .durations = sheet.durations, .where = fields.where()};
        std::ranges::transform(track.frames, track.durations.begin(),
                               [&](int frame) { return sheet.durations[frame]; });
        clip = {{}, Playback::loop, {std::move(track)}};
    }
    if (!clip) return;
    sprite.default_clip = static_cast<std::uint32_t>(sprite.clips.size());
    sprite.clips.push_back(std::move(*clip));
}

SpriteDefinition read_sprite(const yaml::Value& value, ArtFiles& files, int tick_rate) {
    const yaml::Fields fields(value, {"image", "sheet", "rect", "grid", "layers", "premultiplied", "pivot", "footprint",
                                      "frames", "ticks", "ms", "mode", "directions", "clips"});
    SpriteDefinition sprite;
    sprite.name = value.key();
    if (!fields["image"] && !fields["sheet"]) fields.lacks("'image' or 'sheet'");
    const Art art = fields["sheet"] ? files.read_sheet(fields) : files.read_images(fields["image"], fields);
    sprite.frames = art.source();
    sprite.pivot = fields["pivot"].number_pair(limits::pivot);
    sprite.footprint = read_footprint(fields["footprint"]);
    // A file's durations and tags count its frames, and not the cells of a grid.
    const SpriteSheet untimed;
    read_clips(fields, art.grid ? untimed : art.sheet, sprite, tick_rate);
    return sprite;
}

}  // namespace

void read_sprites(const yaml::Value& value, Scene& scene) {
    ArtFiles files(scene);
    for (const yaml::Value& entry : value.entries())
        scene.sprites.push_back(read_sprite(entry, files, scene.tick_rate));
}

}  // namespace laige
