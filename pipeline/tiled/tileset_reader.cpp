#include <fmt/format.h>

#include "laige/parse.hpp"
#include "tiled/readers.hpp"

namespace laige::tiled {
namespace {

constexpr std::size_t most_tilesets = 4096;
constexpr double most_probability = 1e9;

std::optional<ImageSource> own_image_of(const Element& tile) {
    std::optional<ImageSource> image = image_of(tile);
    const auto pixels = [&](std::string_view name) { return tile.integer(name, 0, max_texture_side, 0); };
    if (image) image->rect = {{pixels("x"), pixels("y")}, {pixels("width"), pixels("height")}, tile.where};
    return image;
}

std::span<const Element> children_of(const Element& owner, std::string_view tag) {
    const Element* list = owner.child(tag);
    return list ? list->children : std::span<const Element>();
}

void read_sheet(const Element& element, Tileset& tileset) {
    tileset.sheet = image_of(element);
    if (!tileset.sheet) return;
    tileset.grid = {
        {element.integer("tilewidth", 1, max_texture_side), element.integer("tileheight", 1, max_texture_side)},
        element.integer("margin", 0, max_texture_side, 0),
        element.integer("spacing", 0, max_texture_side, 0)};
}

/// Tiled goes by the tiles' size where the grid has none.
std::optional<glm::dvec2> isometric_cell_of(const Element& element) {
    const Element* grid = element.child("grid");
    if (grid == nullptr || grid->text("orientation") != "isometric") return std::nullopt;
    const glm::dvec2 cell = grid->pair("width", "height");
    return glm::max(cell.x > 0 && cell.y > 0 ? cell : element.pair("tilewidth", "tileheight"), 1.0);
}

std::optional<glm::dvec2> alignment_of(const Element& element) {
    const int place = element.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                                         "right", "bottomleft", "bottom", "bottomright"});
    if (place == 0) return std::nullopt;
    return glm::dvec2(glm::ivec2((place - 1) % 3, (place - 1) / 3)) / 2.0;
}

void read_placement(const Element& element, Tileset& tileset) {
    if (const Element* offset = element.child("tileoffset")) {
        tileset.offset = {offset->number("x", 0, -max_texture_side, max_texture_side),
                          offset->number("y", 0, -max_texture_side, max_texture_side)};
    }
    tileset.alignment = alignment_of(element);
    tileset.fills_cell = element.choice("tilerendersize", {"tile", "grid"}) == 1;
    tileset.keeps_aspect = element.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
    tileset.isometric_cell = isometric_cell_of(element);
}

}  // namespace

std::optional<ImageSource> image_of(const Element& element) {
    const Element* image = element.child("image");
    if (image != nullptr && image->child("data") != nullptr)
        throw Fault(image->where, "embedded image data is not supported; save the image as a file");
    if (image == nullptr || image->text("source").empty()) return std::nullopt;
    return ImageSource{
        .path = image->path("source"), .where = image->where_is("source"), .colour_key = image->colour("trans")};
}

std::optional<TileRef> resolve(Gid gid, const GidRanges& ranges, const Location& where) {
    const Gid number = gid & gid_number;
    if (number == 0) return std::nullopt;
    const auto next = ranges.upper_bound(number);
    if (next == ranges.begin()) throw Fault(where, fmt::format("gid {} is in none of the tilesets", number));
    const auto& [first, tileset] = *std::prev(next);
    return TileRef{tileset, static_cast<int>(number - first), gid & (gid_flip_x | gid_flip_y | gid_swap_axes)};
}

GidRanges TilesetReader::read_all(const Element& owner) {
    GidRanges ranges;
    for (const Element& element : owner.children) {
        if (element.tag != "tileset") continue;
        const auto first = static_cast<Gid>(element.integer("firstgid", 1, gid_number));
        // An empty tileset shares its first gid with the next.
        ranges[first] = add(element);
    }
    return ranges;
}

std::size_t TilesetReader::add(const Element& reference) {
    if (reference.has("source")) {
        if (const auto [file, added] = files_.try_emplace(reference.path("source"), tilesets_.size()); !added)
            return file->second;
    }
    if (tilesets_.size() == most_tilesets)
        throw LimitFault(reference.where, fmt::format("a map has at most {} tilesets", most_tilesets));
    Tileset& tileset = tilesets_.emplace_back();
    tileset.where = reference.where;
    const auto fault = context_.attempt([&] {
        if (!reference.has("source")) {
            read(reference, tileset);
            return;
        }
        const Element root = read_element(reference.path("source"), "tileset", reference.where_is("source"), context_);
        if (root.has("source")) throw Fault(root.where_is("source"), "a tileset's own file cannot have a 'source'");
        read(root, tileset);
    });
    if (fault) tileset.fault = fault;
    return tilesets_.size() - 1;
}

void TilesetReader::read(const Element& element, Tileset& tileset) {
    tileset.name = names_(element.short_name("tileset"));
    tileset.where = element.where;
    tileset.fault = context_.attempt([&] { read_sheet(element, tileset); });
    context_.attempt([&] { read_placement(element, tileset); });
    tileset.properties = properties_.all(element, "tileset");
    tileset.settings = properties_.settings(element, {Owner::tile, tileset.title()});
    if (const Settings* usual = properties_.class_settings(element.text("class"), "tileset", Owner::tile))
        tileset.settings.fall_back(*usual);
    for (const Element& tile : element.children) {
        if (tile.tag == "tile") context_.attempt([&] { read_tile(tile, tileset); });
    }
    read_terrain_sets(element, properties_, context_, tileset);
}

MapObject TilesetReader::read_shape(const Element& element, const std::string& tile_title) {
    ObjectDraft draft;
    draft.apply(element, properties_);
    Settings settings = properties_.settings(element, {Owner::shape, "a collision shape of " + tile_title});
    if (const Settings* usual = properties_.class_settings(draft.object.type, "object", Owner::shape))
        settings.fall_back(*usual);
    draft.object.height = settings.solid.height;
    draft.object.base = settings.base;
    return std::move(draft).finish(properties_);
}

void TilesetReader::read_tile(const Element& element, Tileset& tileset) {
    const int id = element.integer("id", 0, gid_number);
    const std::string title = tileset.title_of(id);
    TileDetails& tile = tileset.tiles[id] = {};
    tile.fault = context_.attempt([&] { tile.image = own_image_of(element); });
    tile.type = element.text("class", element.text("type"));
    tile.own_properties = properties_.own(element);
    tile.properties = properties_.with_defaults(tile.own_properties, tile.type, "tile", element.where);
    tile.settings = properties_.settings(element, {Owner::tile, title});
    tile.own_light = tile.settings.light;
    if (const Settings* usual = properties_.class_settings(tile.type, "tile", Owner::tile)) {
        if (usual->unlit) context_.charge(usual->unlit->mask.native().size(), element.where);
        tile.settings.fall_back(*usual);
    }
    tile.probability = std::min(parse_number(element.text("probability")).value_or(1), most_probability);
    for (const Element& shape : children_of(element, "objectgroup")) {
        if (shape.tag == "object") context_.attempt([&] { tile.shapes.push_back(read_shape(shape, title)); });
    }
    for (const Element& frame : children_of(element, "animation")) {
        context_.attempt([&] {
            tile.animation.push_back(
                {frame.integer("tileid", 0, gid_number), frame.integer("duration", 0, INT32_MAX), frame.where});
        });
    }
}

}  // namespace laige::tiled
