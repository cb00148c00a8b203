#include <algorithm>
#include <array>

#include "internal/facets.hpp"
#include "read/art_files.hpp"
#include "read/clip_reader.hpp"
#include "read/light_reader.hpp"
#include "read/sections.hpp"
#include "read/shape_reader.hpp"

namespace laige {
namespace {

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

TileDefinition read_tile(const yaml::Value& value, ArtFiles& files, Scene& scene) {
    const yaml::Fields fields(
        value, {"top",         "side",     "image", "rect",  "grid",       "layers",     "premultiplied", "pivot",
                "frame",       "frames",   "ticks", "ms",    "mode",       "properties", "join",          "joins",
                "same_height", "variants", "slope", "boxes", "height_map", "turns",      "lamp",          "unlit"});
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
    const std::array<Art, 2> walls = read_walls(fields, face, files);
    tile.left = walls[0].source();
    tile.right = walls[1].source();
    tile.animation = read_animation(fields, leading_art(face, walls), scene.tick_rate);
    tile.shape = read_shape(fields, face, limits::tile_box_corner, files, scene);
    tile.slope = read_slope(fields["slope"]);
    if (const char* fault = fields["slope"] ? fault_of_slopes(scene.depth, TilemapKind::ground) : nullptr)
        fields["slope"].error(fault);
    if (fields["slope"] && fields["boxes"])
        fields["boxes"].error("a tile has 'slope', for ground, or 'boxes', for upright tilemaps");
    tile.lamp = read_lamp(fields["lamp"], usual_tile_lamp);
    tile.properties = read_properties(fields["properties"]);
    return tile;
}

}  // namespace

void read_tiles(const yaml::Value& value, Scene& scene) {
    ArtFiles files(scene);
    const std::vector<yaml::Value> entries = value.entries();
    scene.tiles.reserve(scene.tiles.size() + entries.size());
    for (const yaml::Value& entry : entries) scene.tiles.push_back(read_tile(entry, files, scene));
}

}  // namespace laige
