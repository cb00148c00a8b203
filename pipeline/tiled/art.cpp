#include "tiled/art.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include "bake/cache/noted_images.hpp"
#include "tiled/light_settings.hpp"

namespace laige::tiled {
namespace {

/// A few bytes of a map can ask for a picture of any size.
constexpr std::int64_t most_scaled_picture_pixels = std::int64_t{1} << 24;
constexpr std::int64_t most_scaled_pixels = std::int64_t{1} << 28;

/// Where an isometric cell has an odd side, every other row falls between two pixels. Tiled takes the later pixel and
/// laige the earlier, and Tiled starts its rows half a pixel low.
glm::dvec2 rounding_of(const Map& map) {
    if (map.orientation != Orientation::isometric) return {};
    return glm::dvec2(map.cell_size % 2) * glm::dvec2(0.5, 1);
}

}  // namespace

const TileDetails& MapArt::details(const TileRef& tile) const {
    const TileDetails* found = map_.tilesets[tile.tileset].find(tile.id);
    return found ? *found : no_details_;
}

std::string MapArt::name_of(const TileRef& tile) const {
    const auto letter = [&](Gid bit, const char* text) { return (tile.flips & bit) != 0 ? text : ""; };
    return fmt::format("{}:{}{}{}{}", map_.tilesets[tile.tileset].name, tile.id, letter(gid_swap_axes, "d"),
                       letter(gid_flip_x, "h"), letter(gid_flip_y, "v"));
}

/// Tiled goes by the file, and not by the size that the tileset notes.
const ImageSummary& MapArt::summary_of(const ImageSource& image) {
    return summaries_[image.path].get([&] {
        const auto read = read_image_summary(image.path, scene_.notes);
        // A missing source would have each build bake again.
        if (read || !context_.passes_over_faults()) {
            context_.add_source(image.path);
        } else {
            context_.possible_sources().files.push_back(image.path);
        }
        if (!read) throw Fault(image.where, read.error().message);
        return *read;
    });
}

MapArt::Cutout MapArt::cut(const TileRef& tile, const Location& where) {
    const Tileset& tileset = map_.tilesets[tile.tileset];
    const auto lacks = [&](const std::string& why) {
        return Fault(where, fmt::format("{} has no tile {}{}", tileset.title(), tile.id, why));
    };
    if (const std::optional<Fault>& fault = tileset.fault ? tileset.fault : details(tile).fault) throw Fault(*fault);
    const std::optional<ImageSource>& own = details(tile).image;
    const std::optional<ImageSource>& file = own ? own : tileset.sheet;
    if (!file) throw lacks("");
    ImageSource source = *file;
    const glm::ivec2 whole = source.summary.emplace(summary_of(source)).size;
    ImageRect rect = source.rect.value_or(ImageRect{{}, tileset.grid.size, source.where});
    if (own) {
        rect.size = glm::mix(rect.size, glm::max(whole - rect.corner, 1), glm::equal(rect.size, glm::ivec2(0)));
        if (glm::any(glm::greaterThan(rect.corner + rect.size, whole))) {
            throw Fault(rect.where, fmt::format("the tile's rectangle is not inside {}, which is {}x{}",
                                                quote(source.path.string()), whole.x, whole.y));
        }
    } else {
        const glm::ivec2 count = tileset.grid.count_in(whole);
        if (tile.id >= count.x * count.y)
            throw lacks(fmt::format("; its {}x{} image holds {}", whole.x, whole.y, count.x * count.y));
        rect.corner = tileset.grid.corner_of(tile.id, count.x);
    }
    source.rect = rect;
    source.swap_axes = (tile.flips & gid_swap_axes) != 0;
    source.flip_x = (tile.flips & gid_flip_x) != 0;
    source.flip_y = (tile.flips & gid_flip_y) != 0;
    return {std::move(source), rect.size};
}

glm::ivec2 MapArt::size(const TileRef& tile, const Location& where) {
    return cut(tile, where).size;
}

glm::ivec2 MapArt::box_on_layer(const TileRef& tile, const Location& where) {
    return map_.tilesets[tile.tileset].fills_cell ? map_.cell_size : size(tile, where);
}

glm::dvec2 MapArt::cell_middle_in(glm::dvec2 box) const {
    const glm::dvec2 half = scene_.projection.tile_size() / 2.0;
    return {half.x, box.y - half.y};
}

/// Scales the picture to fill `room`, in the middle of `box`. Tiled scales the tileset's offset with it.
ImageSource MapArt::fit(const TileRef& tile, glm::ivec2 box, glm::dvec2 room, const Location& where) {
    const Tileset& tileset = map_.tilesets[tile.tileset];
    auto [source, own_size] = cut(tile, where);
    const glm::dvec2 scale = tileset.scale_into(room, own_size);
    constexpr double longest = max_texture_side;
    const glm::ivec2 drawn = glm::clamp(glm::round(scale * glm::dvec2(own_size)), 1.0, longest);
    if (drawn == own_size && drawn == box) return source;
    const std::int64_t pixels = std::int64_t{drawn.x} * drawn.y;
    scaled_pixels_ += pixels;
    if (pixels > most_scaled_picture_pixels || scaled_pixels_ > most_scaled_pixels) {
        throw LimitFault(where, fmt::format("a tile is scaled to at most {} pixels, and all of them to {}",
                                            most_scaled_picture_pixels, most_scaled_pixels));
    }
    const bool swaps = source.swap_axes;
    const auto flipped = [&](glm::ivec2 sides) { return swaps ? glm::ivec2(sides.y, sides.x) : sides; };
    const glm::dvec2 corner = glm::dvec2(flipped(box - drawn)) / 2.0 + tileset.offset * (scale - 1.0);
    source.resized = flipped(drawn);
    source.untrimmed = {glm::clamp(glm::floor(corner + 0.5), -longest, longest), flipped(box), source.where};
    return source;
}

ImageSource MapArt::frame_of(const TileRef& owner, int id, glm::ivec2 box, glm::dvec2 room, const Location& where) {
    const Tileset& tileset = map_.tilesets[owner.tileset];
    const TileRef shown{owner.tileset, id, owner.flips};
    ImageSource source = fit(shown, box, room, where);
    source.unlit = unlit_of_tile(tileset, details(shown));
    if (!source.unlit && id != owner.id) source.unlit = unlit_of_tile(tileset, details(owner));
    if (source.unlit && !source.unlit->mask.empty()) context_.add_source(source.unlit->mask);
    return source;
}

MapArt::Reel MapArt::reel_of(const TileRef& tile, glm::ivec2 box, glm::dvec2 room, const Location& where) {
    const std::vector<AnimationFrame>& animation = details(tile).animation;
    frames_ += std::max<std::size_t>(animation.size(), 1);
    if (frames_ > max_frames) throw LimitFault(where, fmt::format("the map uses more than {} frames", max_frames));
    if (animation.empty()) return {{{frame_of(tile, tile.id, box, room, where)}}, std::nullopt};
    FrameSource frames;
    ClipDefinition clip;
    TrackDefinition& track = clip.tracks.emplace_back();
    track.where = animation.front().where;
    for (const AnimationFrame& frame : animation) {
        frames.images.push_back(frame_of(tile, frame.tile, box, room, frame.where));
        track.durations.push_back(std::int64_t{std::max(frame.milliseconds, 1)} * scene_.tick_rate);
        // Tiled stays on a frame that has no duration.
        if (frame.milliseconds == 0) {
            clip.playback = Playback::once;
            break;
        }
    }
    return {std::move(frames), std::move(clip)};
}

PicturePlacement MapArt::placement(const TileRef& tile, glm::ivec2 box, const Location& where) {
    const glm::dvec2 own_size = size(tile, where);
    return {own_size, map_.tilesets[tile.tileset].scale_into(box, own_size), box, tile.flips};
}

PropertyList MapArt::shapes_in(glm::ivec2 box, const TileRef& tile, const Location& where) {
    return shape_properties(details(tile).shapes, map_.tilesets[tile.tileset], placement(tile, box, where));
}

const PropertyList& MapArt::shapes(const TileRef& tile, const Location& where) {
    return shapes_[tile].get([&] {
        const Tileset& tileset = map_.tilesets[tile.tileset];
        // An object on a data layer needs no image unless its shapes do.
        const bool moves = !details(tile).shapes.empty() && (tile.flips != 0 || tileset.isometric_cell);
        return moves ? shapes_in(size(tile, where), tile, where) : shape_properties(details(tile).shapes, tileset, {});
    });
}

TileDefinition MapArt::picture(const TileRef& tile, const Location& where) {
    const glm::ivec2 box = box_on_layer(tile, where);
    Reel reel = reel_of(tile, box, box, where);
    TileDefinition definition;
    definition.image = std::move(reel.frames);
    definition.animation = std::move(reel.clip);
    definition.offset = map_.tilesets[tile.tileset].offset + rounding_of(map_);
    definition.lamp = naming_faults(map_.tilesets[tile.tileset].title_of(tile.id),
                                    [&] { return lamp_of_tile(map_, tile, details(tile).settings.light, where); });
    return definition;
}

std::uint32_t MapArt::tile(const TileRef& tile, const Location& where) {
    if (const auto known = tiles_.find(tile); known != tiles_.end()) return known->second;
    TileDefinition definition = picture(tile, where);
    definition.name = name_of(tile);
    const TileDetails& own = details(tile);
    definition.properties = own.properties;
    inherit(definition.properties, shapes_in(box_on_layer(tile, where), tile, where));
    if (!own.type.empty()) inherit(definition.properties, {{"tiled.class", own.type}});
    scene_.tiles.push_back(std::move(definition));
    return tiles_[tile] = static_cast<std::uint32_t>(scene_.tiles.size() - 1);
}

std::vector<TileId> MapArt::tiles_of(std::size_t tileset, int id) const {
    std::vector<TileId> ids;
    const auto end = tiles_.lower_bound({tileset, id + 1});
    for (auto entry = tiles_.lower_bound({tileset, id}); entry != end; ++entry) ids.emplace_back(entry->second);
    return ids;
}

void MapArt::keep_tileset(std::size_t index, const Location& where) {
    const Tileset& tileset = map_.tilesets[index];
    const glm::ivec2 count = tileset.sheet ? tileset.grid.count_in(summary_of(*tileset.sheet).size) : glm::ivec2(0);
    for (int id = 0; id < count.x * count.y; ++id) tile({index, id}, where);
    for (const auto& [id, own] : tileset.tiles) {
        if (own.image) context_.attempt([&, number = id] { tile({index, number}, where); });
    }
}

SpriteId MapArt::sprite(const TileRef& tile, glm::dvec2 pivot, glm::dvec2 room, bool wholly_unlit,
                        const ShapeDefinition* shape, const Location& where) {
    const glm::ivec2 box = size(tile, where);
    // Only frames of another shape can use more of the room than the tile does.
    if (details(tile).animation.empty()) room = box;
    // Objects of different sizes reach the same pivot by different roundings.
    pivot = glm::round(pivot * 256.0) / 256.0;
    room = glm::round(room * 256.0) / 256.0;
    auto& variants = sprites_[tile];
    const std::array key{pivot.x, pivot.y, room.x, room.y, wholly_unlit ? 1.0 : 0.0, shape ? 1.0 : 0.0};
    if (const auto known = variants.find(key); known != variants.end()) return known->second;
    Reel reel = reel_of(tile, box, room, where);
    if (wholly_unlit) {
        for (ImageSource& image : reel.frames.images) image.unlit = UnlitSource{.where = where};
    }
    const SpriteId id = variants[key] = static_cast<SpriteId>(scene_.sprites.size());
    SpriteDefinition& definition = scene_.sprites.emplace_back();
    definition.name = variants.size() == 1 ? name_of(tile) : fmt::format("{}#{}", name_of(tile), variants.size());
    definition.frames = std::move(reel.frames);
    definition.pivot = pivot;
    if (shape) {
        const glm::dvec2 middle = cell_middle_in(box) - map_.tilesets[tile.tileset].offset;
        const glm::vec3 shift(scene_.projection.to_ground(middle - pivot) - 0.5, 0);
        definition.shape = *shape;
        for (SolidBox& own : definition.shape.boxes) own = {own.low + shift, own.high + shift};
    }
    if (reel.clip) {
        definition.clips.push_back(std::move(*reel.clip));
        definition.default_clip = 0;
    }
    return id;
}

}  // namespace laige::tiled
