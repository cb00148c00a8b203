#include <algorithm>

#include "read/art_files.hpp"
#include "read/clip_reader.hpp"
#include "read/sections.hpp"
#include "read/shape_reader.hpp"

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

void read_textures(const yaml::Fields& fields, const Art& top, SpriteDefinition& sprite, ArtFiles& files) {
    if (!fields["top"] && !fields["side"]) return;
    const std::array<Art, 2> walls = read_walls(fields, top, files);
    if (!fields["top"]) {
        fields["side"].error("'side' is a texture for 'boxes', and needs 'top'");
        return;
    }
    for (const std::string_view key : {"image", "sheet", "pivot"}) {
        if (fields[key]) fields[key].error("with 'top' the picture is drawn from 'boxes'; remove " + quote(key));
    }
    if (fields["boxes"].items().empty()) fields.lacks("'boxes', for its 'top' to cover");
    sprite.textured = true;
    sprite.left = walls[0].source();
    sprite.right = walls[1].source();
}

SpriteDefinition read_sprite(const yaml::Value& value, ArtFiles& files, Scene& scene) {
    const yaml::Fields fields(value, {"image",     "sheet",  "rect",  "grid",       "layers", "premultiplied", "pivot",
                                      "footprint", "frames", "ticks", "ms",         "mode",   "directions",    "clips",
                                      "top",       "side",   "boxes", "height_map", "turns",  "unlit"});
    SpriteDefinition sprite;
    sprite.name = value.key();
    if (!fields["image"] && !fields["sheet"] && !fields["top"]) fields.lacks("'image' or 'sheet'");
    const Art art =
        fields["sheet"] ? files.read_sheet(fields) : files.read_images(fields[fields["top"] ? "top" : "image"], fields);
    read_textures(fields, art, sprite, files);
    sprite.shape = read_shape(fields, art, limits::box_corner, files, scene);
    if (fields["footprint"] && (fields["boxes"] || fields["height_map"]))
        fields["footprint"].error(
            "a 'footprint' is a shape of one box; with 'boxes' or 'height_map', list it in 'boxes'");
    sprite.frames = art.source();
    sprite.pivot = fields["pivot"].number_pair(limits::pivot);
    sprite.footprint = read_footprint(fields["footprint"]);
    // A file's durations and tags count its frames, and not the cells of a grid.
    const SpriteSheet untimed;
    read_clips(fields, art.grid ? untimed : art.sheet, sprite, scene.tick_rate);
    return sprite;
}

}  // namespace

void read_sprites(const yaml::Value& value, Scene& scene) {
    ArtFiles files(scene);
    const std::vector<yaml::Value> entries = value.entries();
    scene.sprites.reserve(scene.sprites.size() + entries.size());
    for (const yaml::Value& entry : entries) scene.sprites.push_back(read_sprite(entry, files, scene));
}

}  // namespace laige
