#include <algorithm>
#include <cmath>
#include <sstream>

#include "laige/parse.hpp"
#include "tiled/readers.hpp"

namespace laige::tiled {
namespace {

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

/// Gid 0 is no tile, and leaves a template's in place.
void apply_tile(const Element& element, const GidRanges& ranges, MapObject& object) {
    const auto gid = static_cast<Gid>(element.wide("gid", 0, UINT32_MAX, 0));
    if (const auto tile = resolve(gid, ranges, element.where_is("gid"))) object.tile = tile;
}

}  // namespace

void ObjectDraft::apply(const Element& element, PropertyReader& reader) {
    PropertyMap own = reader.own(element);
    if (const Element* text = element.child("text")) {
        own.try_emplace("tiled.text", PropertyList{{"tiled.text", text->content}});
        object.is_text = true;
    }
    if (element.has("id")) own.try_emplace("tiled.id", PropertyList{{"tiled.id", element.wide("id", 0, INT32_MAX)}});
    own.merge(properties);
    properties = std::move(own);

    // As in Tiled, a name, a class or a size that is empty leaves the template's in place.
    object.where = element.where;
    if (const std::string name = element.text("name"); !name.empty()) object.name = name;
    // Only Tiled 1.9 calls it `class`.
    if (const std::string type = element.text("class", element.text("type")); !type.empty()) object.type = type;
    const glm::dvec2 size = element.pair("width", "height");
    if (!element.has("template") || (size.x > 0 && size.y > 0)) object.size = size;
    object.at = element.pair("x", "y");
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
}

MapObject ObjectDraft::finish(PropertyReader& reader) && {
    object.properties = reader.with_defaults(std::move(properties), object.type, "object", object.where);
    return std::move(object);
}

/// Lays the element's settings over those that the object has from its template.
void MapObjectReader::give_light(const Element& element, MapObject& object) {
    LightSettings light = properties_.settings(element, {Owner::object}).light;
    light.fall_back(object.light);
    object.light = light;
}

void MapObjectReader::inherit_light(const TileDetails* tile, MapObject& object) {
    if (tile) object.light.fall_back(tile->own_light);
    // A class that the tile has too may hold its slope or boxes, which are not out of place there.
    const bool through_tile = tile != nullptr && tile->type == object.type &&
                              properties_.class_settings(tile->type, "tile", Owner::tile) != nullptr;
    if (const Settings* usual =
            through_tile ? nullptr : properties_.class_settings(object.type, "object", Owner::object))
        object.light.fall_back(usual->light);
    if (tile) object.light.fall_back(tile->settings.light);
}

ObjectDraft MapObjectReader::read_template(const Element& instance) {
    const Element root = read_element(instance.path("template"), "template", instance.where_is("template"), context_);
    const Element* inner = root.child("object");
    if (!inner) throw Fault(root.where, "the template has no object");
    if (inner->has("template")) throw Fault(inner->where_is("template"), "a template cannot use a template");
    ObjectDraft draft;
    draft.apply(*inner, properties_);
    give_light(*inner, draft.object);
    apply_tile(*inner, tilesets_.read_all(root), draft.object);
    return draft;
}

MapObject MapObjectReader::read(const Element& element) {
    ObjectDraft draft;
    if (element.has("template"))
        draft = templates_[element.path("template")].get([&] { return read_template(element); });
    draft.apply(element, properties_);
    MapObject& object = draft.object;
    apply_tile(element, map_.ranges, object);
    give_light(element, object);
    if (!object.tile && object.light.wholly_unlit.value_or(false))
        throw Fault(element.where, "'laige.unlit' does nothing here; it is for an object that has a tile");
    const TileDetails* tile = object.tile ? map_.tilesets[object.tile->tileset].find(object.tile->id) : nullptr;
    if (tile) {
        draft.properties.insert(tile->own_properties.begin(), tile->own_properties.end());
        if (object.type.empty()) object.type = tile->type;
    }
    inherit_light(tile, object);
    std::size_t bytes = object.name.size() + object.type.size() + object.points.size() * sizeof(glm::dvec2);
    for (const auto& [name, values] : draft.properties) bytes += bytes_of(values);
    context_.charge(bytes, element.where);
    return std::move(draft).finish(properties_);
}

std::vector<MapObject> MapObjectReader::read_all(const Element& layer) {
    std::vector<MapObject> objects;
    for (const Element& element : layer.children) {
        if (element.tag == "object") context_.attempt([&] { objects.push_back(read(element)); });
    }
    // Down the screen, as in the editor. Its tmxrasterizer goes by y alone.
    const double x_share = map_.orientation == Orientation::isometric ? 1 : 0;
    if (layer.choice("draworder", {"topdown", "index"}) == 0)
        std::ranges::stable_sort(objects, {}, [&](const MapObject& one) { return x_share * one.at.x + one.at.y; });
    return objects;
}

}  // namespace laige::tiled
