#include <array>

#include <fmt/format.h>

#include "tiled/readers.hpp"

namespace laige::tiled {
namespace {

constexpr std::size_t most_tilesets = 4096;

PropertyList shapes_of(const Element& group) {
    PropertyList shapes;
    int index = 0;
    for (const Element& element : group.children) {
        if (element.tag != "object") continue;
        MapObject shape;
        apply_object(element, shape);
        const std::string prefix = fmt::format("tiled.shapes.{}.", index++);
        const std::array figures{"rectangle", "point", "ellipse", "capsule", "polygon", "polyline"};
        inherit(shape.properties, {{"name", shape.name},
                                   {"type", shape.type},
                                   {"outline", std::string(figures.at(index_of(shape.figure)))},
                                   {"x", shape.at.x},
                                   {"y", shape.at.y},
                                   {"width", shape.size.x},
                                   {"height", shape.size.y},
                                   {"rotation", shape.degrees}});
        for (PropertyDefinition& property : shape.properties)
            shapes.push_back({prefix + property.name, std::move(property.value)});
        for (std::size_t i = 0; i < shape.points.size(); ++i) {
            shapes.push_back({fmt::format("{}points.{}.x", prefix, i), shape.points[i].x});
            shapes.push_back({fmt::format("{}points.{}.y", prefix, i), shape.points[i].y});
        }
    }
    return shapes;
}

TileDetails details_of(const Element& element) {
    TileDetails tile;
    tile.image = image_of(element);
    const auto pixels = [&](std::string_view name) { return element.integer(name, 0, max_texture_side, 0); };
    if (tile.image) tile.image->rect = {{pixels("x"), pixels("y")}, {pixels("width"), pixels("height")}, element.where};
    tile.type = element.text("class", element.text("type"));
    tile.properties = properties_of(element);
    if (const Element* shapes = element.child("objectgroup")) tile.shapes = shapes_of(*shapes);
    if (const Element* animation = element.child("animation")) {
        for (const Element& frame : animation->children) {
            tile.animation.push_back(
                {frame.integer("tileid", 0, gid_number), frame.integer("duration", 0, INT32_MAX), frame.where});
        }
    }
    return tile;
}

std::optional<glm::dvec2> alignment_of(const Element& element) {
    const int place = element.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                                         "right", "bottomleft", "bottom", "bottomright"});
    if (place == 0) return std::nullopt;
    return glm::dvec2(glm::ivec2((place - 1) % 3, (place - 1) / 3)) / 2.0;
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
        ranges[first] = element.has("source") ? add_file(element) : add(element);
    }
    return ranges;
}

std::size_t TilesetReader::add_file(const Element& reference) {
    const std::filesystem::path path = reference.path("source");
    if (const auto known = files_.find(path); known != files_.end()) return known->second;
    const Element root = read_element(path, "tileset", reference.where_is("source"), sources_);
    if (root.has("source")) throw Fault(root.where_is("source"), "a tileset's own file cannot have a 'source'");
    return files_[path] = add(root);
}

std::size_t TilesetReader::add(const Element& element) {
    if (tilesets_.size() == most_tilesets)
        throw Fault(element.where, fmt::format("a map has at most {} tilesets", most_tilesets));
    Tileset& tileset = tilesets_.emplace_back();
    tileset.name = names_(element.short_name("tileset"));
    tileset.where = element.where;
    tileset.sheet = image_of(element);
    if (tileset.sheet) {
        tileset.grid = {
            {element.integer("tilewidth", 1, max_texture_side), element.integer("tileheight", 1, max_texture_side)},
            element.integer("margin", 0, max_texture_side, 0),
            element.integer("spacing", 0, max_texture_side, 0)};
    }
    if (const Element* offset = element.child("tileoffset")) {
        tileset.offset = {offset->number("x", 0, -max_texture_side, max_texture_side),
                          offset->number("y", 0, -max_texture_side, max_texture_side)};
    }
    tileset.alignment = alignment_of(element);
    tileset.fills_cell = element.choice("tilerendersize", {"tile", "grid"}) == 1;
    tileset.keeps_aspect = element.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
    tileset.properties = properties_and_class_of(element);
    for (const Element& tile : element.children) {
        if (tile.tag == "tile") tileset.tiles[tile.integer("id", 0, gid_number)] = details_of(tile);
    }
    return tilesets_.size() - 1;
}

}  // namespace laige::tiled
