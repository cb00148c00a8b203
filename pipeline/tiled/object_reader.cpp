#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/format.h>

#include "laige/parse.hpp"
#include "tiled/readers.hpp"

namespace laige::tiled {
namespace {

/// Each object gets a copy of what its template and its tile have.
constexpr std::size_t most_object_bytes = std::size_t{1} << 28;

std::size_t bytes_of(const MapObject& object) {
    std::size_t bytes = object.name.size() + object.type.size() + object.points.size() * sizeof(glm::dvec2);
    for (const PropertyDefinition& property : object.properties) {
        const auto* text = std::get_if<std::string>(&property.value);
        bytes += sizeof(property) + property.name.size() + (text ? text->size() : 0);
    }
    return bytes;
}

std::vector<glm::dvec2> points_of(const Element& shape) {
    std::vector<glm::dvec2> points;
    std::istringstream words(shape.text("points"));
    for (std::string word; words >> word;) {
        const std::size_t comma = word.find(',');
        const auto x = parse_number(word.substr(0, comma));
        const auto y = comma != std::string::npos ? parse_number(word.substr(comma + 1)) : std::nullopt;
        if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > 1e9)
            throw Fault(shape.where_is("points"), "a point must be two numbers up to 1e9, as x,y, not " + quote(word));
        points.emplace_back(*x, *y);
    }
    return points;
}

void apply_tile(const Element& element, const GidRanges& ranges, MapObject& object) {
    if (element.has("gid"))
        object.tile = resolve(static_cast<Gid>(element.wide("gid", 0, UINT32_MAX)), ranges, element.where_is("gid"));
}

}  // namespace

void apply_object(const Element& element, MapObject& object) {
    object.where = element.where;
    object.name = element.text("name", object.name);
    // Only Tiled 1.9 calls it `class`.
    if (const std::string type = element.text("class", element.text("type")); !type.empty()) object.type = type;
    object.at = element.pair("x", "y");
    object.size = element.pair("width", "height", object.size);
    object.degrees = element.number("rotation", object.degrees);
    object.opacity = element.number("opacity", object.opacity, 0, 1);
    object.visible = element.flag("visible", object.visible);
    for (int index = 1; const char* tag : {"point", "ellipse", "capsule", "polygon", "polyline"}) {
        if (const Element* shape = element.child(tag)) {
            object.figure = static_cast<Figure>(index);
            object.points = points_of(*shape);
        }
        ++index;
    }
    PropertyList own = properties_of(element);
    if (const Element* text = element.child("text")) inherit(own, {{"tiled.text", text->content}});
    if (element.has("id")) inherit(own, {{"tiled.id", element.wide("id", 0, INT32_MAX)}});
    inherit(own, object.properties);
    object.properties = std::move(own);
}

const MapObject& MapObjectReader::template_of(const Element& element) {
    const std::filesystem::path path = element.path("template");
    if (const auto known = templates_.find(path); known != templates_.end()) return known->second;
    const Element root = read_element(path, "template", element.where_is("template"), sources_);
    const Element* inner = root.child("object");
    if (!inner) throw Fault(root.where, "the template has no object");
    if (inner->has("template")) throw Fault(inner->where_is("template"), "a template cannot use a template");
    MapObject& object = templates_[path];
    apply_object(*inner, object);
    apply_tile(*inner, tilesets_.read_all(root), object);
    return object;
}

MapObject MapObjectReader::read(const Element& element) {
    MapObject object = element.has("template") ? template_of(element) : MapObject();
    apply_object(element, object);
    apply_tile(element, map_.ranges, object);
    if (object.tile) {
        const auto& tiles = map_.tilesets[object.tile->tileset].tiles;
        if (const auto tile = tiles.find(object.tile->id); tile != tiles.end()) {
            inherit(object.properties, tile->second.properties);
            inherit(object.properties, tile->second.shapes);
            if (object.type.empty()) object.type = tile->second.type;
        }
    }
    bytes_ += bytes_of(object);
    if (bytes_ > most_object_bytes) {
        throw Fault(element.where,
                    fmt::format("with what their templates and tiles give them, the objects exceed {} MiB",
                                most_object_bytes >> 20));
    }
    return object;
}

std::vector<MapObject> MapObjectReader::read_all(const Element& layer) {
    std::vector<MapObject> objects;
    for (const Element& element : layer.children) {
        if (element.tag == "object") objects.push_back(read(element));
    }
    if (layer.choice("draworder", {"topdown", "index"}) == 0)
        std::ranges::stable_sort(objects, {}, [](const MapObject& object) { return object.at.y; });
    return objects;
}

}  // namespace laige::tiled
