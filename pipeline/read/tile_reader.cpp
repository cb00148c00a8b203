#include <algorithm>
#include <array>

#include "read/art_files.hpp"
#include "read/clip_reader.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

/// A path, or a mapping with `image`.
Art read_wall(const yaml::Value& value, const yaml::Fields& tile, ArtFiles& files) {
    const yaml::Fields own(value.is_map() ? value : yaml::Value(value.document(), nullptr, "side"),
                           {"image", "rect", "grid", "layers", "premultiplied"});
    Art wall = files.read_images(value.is_map() ? own.require("image") : value, own);
    if (!own["premultiplied"] && tile["premultiplied"].boolean().value_or(false)) {
        for (ImageSource& frame : wall.sheet.frames) frame.premultiplied = true;
    }
    return wall;
}

std::array<Art, 2> read_walls(const yaml::Fields& tile, ArtFiles& files) {
    const yaml::Value value = tile["side"];
    if (!value.is_list()) {
        const Art both = read_wall(value, tile, files);
        return {both, both};
    }
    const auto pair = value.tuple(2, 2, "one texture, or a pair [left, right]");
    if (pair.empty()) return {};
    return {read_wall(pair[0], tile, files), read_wall(pair[1], tile, files)};
}

bool is_animated(const Art& art) {
    return art.sheet.timed && art.sheet.frames.size() > 1;
}

/// One cell of the art, through all the frames of its file.
ClipDefinition own_animation(const Art& art, int cell, const Location& where) {
    TrackDefinition track{.frames = {}, .durations = art.sheet.durations, .where = where};
    for (std::int64_t frame = 0; frame < std::ssize(art.sheet.frames); ++frame)
        track.frames.push_back(static_cast<int>(std::min<std::int64_t>(frame * art.cells + cell, max_frames)));
    return {{}, Playback::loop, {std::move(track)}};
}

/// The art whose file sets the tile's pace: its top or picture, or if that is one still frame its longest wall.
const Art& leading_art(const Art& face, const std::array<Art, 2>& walls) {
    const Art& wall = walls[0].sheet.frames.size() >= walls[1].sheet.frames.size() ? walls[0] : walls[1];
    return face.sheet.frames.size() == 1 && !face.grid && is_animated(wall) ? wall : face;
}

std::optional<ClipDefinition> read_animation(const yaml::Fields& fields, const Art& art, int tick_rate) {
    const SpriteSheet untimed;
    auto clip = read_clip(fields, fields, tick_rate, art.grid ? untimed : art.sheet);
    const yaml::Value chosen = fields["frame"];
    const auto frame = chosen.integer(0, max_frames);
    if (frame && clip) chosen.error("'frame' is for a still tile; an animated one has 'frames'");
    if (clip && !frame) return clip;
    // Without a grid, the frames of a file are the pictures from which a join or a variant chooses.
    const bool plays = is_animated(art) && (art.grid || (!fields["join"] && !fields["variants"]));
    if (plays && (!frame || (art.grid && *frame < art.cells)))
        return own_animation(art, frame.value_or(0), fields.where());
    if (!frame) return std::nullopt;
    return ClipDefinition{{}, Playback::loop, {{.frames = {*frame}, .durations = {1}, .where = chosen.where()}}};
}

TileDefinition read_tile(const yaml::Value& value, ArtFiles& files, int tick_rate) {
    const yaml::Fields fields(
        value, {"top", "side", "image", "rect", "grid", "layers", "premultiplied", "pivot", "frame", "frames", "ticks",
                "ms", "mode", "properties", "join", "joins", "same_height", "variants"});
    if (value.key() == "." || value.key().empty())
        value.document().diagnostics().error(value.where_key(), "this name means an empty cell; choose another");
    if (!fields["top"] && !fields["image"]) fields.lacks("'top' (a square texture) or 'image' (pre-drawn art)");
    if (fields["top"] && fields["image"]) {
        value.error("a tile has 'top' or 'image', not both");
        files.read_images(fields["image"], fields);  // for its own errors
    }
    if (fields["top"] && fields["pivot"]) fields["pivot"].error("'top' covers its cell, so only 'image' has a pivot");

    TileDefinition tile;
    tile.name = value.key();
    const Art face = files.read_images(fields[fields["top"] ? "top" : "image"], fields);
    (fields["top"] ? tile.top : tile.image) = face.source();
    tile.pivot = fields["pivot"].number_pair(limits::pivot);
    const std::array<Art, 2> walls = read_walls(fields, files);
    tile.left = walls[0].source();
    tile.right = walls[1].source();
    tile.animation = read_animation(fields, leading_art(face, walls), tick_rate);
    tile.properties = read_properties(fields["properties"]);
    return tile;
}

}  // namespace

void read_tiles(const yaml::Value& value, Scene& scene) {
    ArtFiles files(scene);
    for (const yaml::Value& entry : value.entries()) scene.tiles.push_back(read_tile(entry, files, scene.tick_rate));
}

}  // namespace laige
