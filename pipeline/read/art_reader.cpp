#include <algorithm>

#include "read/clip_reader.hpp"
#include "read/sections.hpp"
#include "sheets/sprite_sheet.hpp"

namespace laige {
namespace {

std::optional<ImageRect> read_rect(const yaml::Value& value) {
    const auto parts = value.tuple(4, 4, "[x, y, width, height]");
    if (parts.empty()) return std::nullopt;
    const auto part = [&](std::size_t index, int least) {
        return parts[index].integer(least, max_texture_side).value_or(least);
    };
    return ImageRect{{part(0, 0), part(1, 0)}, {part(2, 1), part(3, 1)}, value.where()};
}

/// A frame's size, or `{size, margin, spacing}`.
std::optional<SheetGrid> read_sheet_grid(const yaml::Value& value) {
    if (!value.is_map()) {
        const auto size = value.integer_pair(1, max_texture_side);
        return size ? std::optional(SheetGrid{.size = *size, .where = value.where()}) : std::nullopt;
    }
    const yaml::Fields fields(value, {"size", "margin", "spacing"});
    const auto size = fields.require("size").integer_pair(1, max_texture_side);
    const int margin = fields["margin"].integer(0, max_texture_side).value_or(0);
    const int spacing = fields["spacing"].integer(0, max_texture_side).value_or(0);
    return size ? std::optional(SheetGrid{*size, margin, spacing, value.where()}) : std::nullopt;
}

/// One path or a list of them, with the `rect` and `grid` of `fields`.
FrameSource read_frame_source(const yaml::Value& paths, const yaml::Fields& fields, Scene& scene) {
    FrameSource source;
    if (!paths) return source;
    if (paths.is_list() && paths.items().empty()) paths.expected("a file's path, or a list of them");
    const auto rect = read_rect(fields["rect"]);
    for (const yaml::Value& path : paths.one_or_items()) {
        if (const auto file = read_source(path, scene))
            source.images.push_back({.path = *file, .where = path.where(), .rect = rect});
    }
    source.grid = read_sheet_grid(fields["grid"]);
    return source;
}

/// A path, or `{image, rect, grid}`.
FrameSource read_wall(const yaml::Value& value, Scene& scene) {
    if (!value.is_map()) return read_frame_source(value, {{value.document(), nullptr, "side"}, {}}, scene);
    const yaml::Fields fields(value, {"image", "rect", "grid"});
    return read_frame_source(fields.require("image"), fields, scene);
}

void read_sides(const yaml::Value& value, TileDefinition& tile, Scene& scene) {
    if (!value.is_list()) {
        tile.left = tile.right = read_wall(value, scene);
    } else if (const auto pair = value.tuple(2, 2, "one texture, or a pair [left, right]"); !pair.empty()) {
        tile.left = read_wall(pair[0], scene);
        tile.right = read_wall(pair[1], scene);
    }
}

TileDefinition read_tile(const yaml::Value& value, Scene& scene) {
    const yaml::Fields fields(value, {"top", "side", "image", "rect", "grid", "pivot", "frame", "frames", "ticks", "ms",
                                      "mode", "properties", "join", "joins", "same_height", "variants"});
    if (value.key() == "." || value.key().empty())
        value.document().diagnostics().error(value.where_key(), "this name means an empty cell; choose another");
    if (!fields["top"] && !fields["image"]) fields.lacks("'top' (a square texture) or 'image' (pre-drawn art)");
    if (fields["top"] && fields["image"]) value.error("a tile has 'top' or 'image', not both");
    if (fields["top"] && fields["pivot"]) fields["pivot"].error("'top' covers its cell, so only 'image' has a pivot");

    TileDefinition tile;
    tile.name = value.key();
    tile.top = read_frame_source(fields["top"], fields, scene);
    tile.image = read_frame_source(fields["image"], fields, scene);
    tile.pivot = fields["pivot"].number_pair(limits::pivot);
    read_sides(fields["side"], tile, scene);
    tile.animation = read_clip(fields, fields, scene.tick_rate);
    if (const auto frame = fields["frame"].integer(0, max_frames)) {
        if (tile.animation) fields["frame"].error("'frame' is for a still tile; an animated one has 'frames'");
        tile.animation = {
            {}, Playback::loop, {{.frames = {*frame}, .durations = {1}, .where = fields["frame"].where()}}};
    }
    tile.properties = read_properties(fields["properties"]);
    return tile;
}

glm::dvec3 read_footprint(const yaml::Value& value) {
    const auto parts = value.tuple(2, 3, "[x, y] in tiles, or [x, y, height]");
    if (parts.empty()) return {};
    const auto side = [&](std::size_t index) { return parts[index].number(limits::footprint).value_or(1); };
    return {side(0), side(1), parts.size() == 3 ? parts[2].number(limits::roof).value_or(0) : limits::roof.high};
}

SpriteSheet read_named_sheet(const yaml::Fields& fields, Scene& scene) {
    const yaml::Value value = fields["sheet"];
    for (const std::string_view key : {"image", "rect", "grid"}) {
        if (fields[key]) fields[key].error("'sheet' gives the frames already; remove " + quote(key));
    }
    const auto path = read_source(value, scene);
    return path ? read_sprite_sheet(*path, value.where(), scene, value.document().diagnostics()) : SpriteSheet();
}

/// The sheet's clips, at the sprite's own pace if it has one. A clip of the scene's replaces one of the same name.
void read_named_clips(const yaml::Fields& fields, const SpriteSheet& sheet, SpriteDefinition& sprite, int tick_rate) {
    sprite.clips = sheet.clips;
    if (const auto paced = read_clip(fields, fields, tick_rate, sheet.durations);
        paced && (fields["ticks"] || fields["ms"])) {
        for (ClipDefinition& clip : sprite.clips) clip.tracks.front().durations = paced->tracks.front().durations;
    }
    for (const yaml::Value& entry : fields["clips"].entries()) {
        const yaml::Fields own(entry, {"frames", "ticks", "ms", "mode", "directions"});
        auto clip = read_clip(own, fields, tick_rate, sheet.durations);
        if (!clip) continue;
        clip->name = entry.key();
        std::erase_if(sprite.clips, [&](const ClipDefinition& other) { return other.name == clip->name; });
        sprite.clips.push_back(std::move(*clip));
    }
}

void read_clips(const yaml::Fields& fields, const SpriteSheet& sheet, SpriteDefinition& sprite, int tick_rate) {
    read_named_clips(fields, sheet, sprite, tick_rate);
    // Beside named clips, durations alone are only their default.
    if (!sprite.clips.empty() && !fields["frames"] && !fields["mode"] && !fields["directions"]) return;
    auto clip = read_clip(fields, fields, tick_rate, sheet.durations);
    if (!clip && sheet.timed && sheet.frames.size() > 1)
        clip = {{}, Playback::loop, {{.frames = {}, .durations = sheet.durations, .where = fields.where()}}};
    if (!clip) return;
    sprite.default_clip = static_cast<std::uint32_t>(sprite.clips.size());
    sprite.clips.push_back(std::move(*clip));
}

SpriteDefinition read_sprite(const yaml::Value& value, Scene& scene) {
    const yaml::Fields fields(value, {"image", "sheet", "rect", "grid", "pivot", "footprint", "frames", "ticks", "ms",
                                      "mode", "directions", "clips"});
    SpriteDefinition sprite;
    sprite.name = value.key();
    if (!fields["image"] && !fields["sheet"]) fields.lacks("'image' or 'sheet'");
    const SpriteSheet sheet = fields["sheet"] ? read_named_sheet(fields, scene) : SpriteSheet();
    sprite.frames = fields["sheet"] ? FrameSource{sheet.frames} : read_frame_source(fields["image"], fields, scene);
    sprite.pivot = fields["pivot"].number_pair(limits::pivot);
    sprite.footprint = read_footprint(fields["footprint"]);
    read_clips(fields, sheet, sprite, scene.tick_rate);
    return sprite;
}

}  // namespace

void read_tiles(const yaml::Value& value, Scene& scene) {
    for (const yaml::Value& entry : value.entries()) scene.tiles.push_back(read_tile(entry, scene));
}

void read_sprites(const yaml::Value& value, Scene& scene) {
    for (const yaml::Value& entry : value.entries()) scene.sprites.push_back(read_sprite(entry, scene));
}

}  // namespace laige
