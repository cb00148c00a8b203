#include <algorithm>
#include <array>
#include <utility>

#include "tiled/syntax.hpp"

namespace laige::tiled {
namespace {

void move_attribute(Element& from, const std::string& name, Element& to, const std::string& new_name) {
    if (auto node = from.attributes.extract(name)) to.attributes[new_name] = std::move(node.mapped());
}

Element property_named(const std::string& name, std::string_view type, const Location& where) {
    Element property{"property", where};
    property.add("name", {name, where});
    property.add("type", {std::string(type), where});
    return property;
}

Element members_as_properties(Element object);

/// `{name, type, value}`, or a list's `{type, value}`.
Element typed_property(Element property, std::string_view tag) {
    property.tag = tag;
    for (Element& value : property.children)
        value = value.listed ? typed_property(std::move(value), "item") : members_as_properties(std::move(value));
    return property;
}

/// A class's value, or all properties as they were written before Tiled 1.2.
Element members_as_properties(Element object) {
    Element properties{"properties", object.where};
    std::vector<Element>& all = properties.children;
    for (auto& [name, value] : object.attributes)
        all.emplace_back(property_named(name, value.type, value.where)).attributes["value"] = std::move(value);
    for (Element& member : object.children) {
        if (all.empty() || all.back().text("name") != member.tag)
            all.push_back(property_named(member.tag, member.listed ? "list" : "class", member.where));
        all.back().children.push_back(member.listed ? typed_property(std::move(member), "item")
                                                    : members_as_properties(std::move(member)));
    }
    return properties;
}

/// Moves the children tagged `key` into one new child.
void wrap_children(Element& element, std::string_view key, std::string_view wrapper, std::string_view tag) {
    const auto taken = std::ranges::stable_partition(element.children, [&](auto& inner) { return inner.tag != key; });
    if (taken.empty()) return;
    Element group{std::string(wrapper), taken.front().where};
    for (Element& inner : taken) group.children.emplace_back(std::move(inner)).tag = tag;
    element.children.erase(taken.begin(), taken.end());
    element.children.push_back(std::move(group));
}

void reshape_properties(Element& element) {
    const auto first = std::ranges::find(element.children, "properties", &Element::tag);
    if (first == element.children.end()) return;
    if (!first->listed) {
        *first = members_as_properties(std::move(*first));
        return;
    }
    wrap_children(element, "properties", "properties", "property");
    for (Element& property : element.children.back().children)
        property = typed_property(std::move(property), "property");
}

/// Before Tiled 1.2, `tiles` and `tileproperties` were objects with a key for each tile's id.
void list_keyed_tiles(Element& tileset) {
    std::map<std::string, Element> tiles;
    for (Element& keyed : tileset.children) {
        if (keyed.listed || (keyed.tag != "tiles" && keyed.tag != "tileproperties")) continue;
        for (Element& entry : keyed.children) {
            Element& tile = tiles.try_emplace(entry.tag, Element{"tiles", entry.where}).first->second;
            tile.attributes["id"] = {entry.tag, entry.where};
            if (keyed.tag == "tiles") {
                tile.attributes.merge(entry.attributes);
                std::ranges::move(entry.children, std::back_inserter(tile.children));
            } else {
                tile.children.emplace_back(std::move(entry)).tag = "properties";
            }
        }
        keyed.tag.clear();
    }
    for (auto& [id, tile] : tiles) tileset.children.push_back(std::move(tile));
}

void take_cells(Element& from, Element& to) {
    if (auto data = from.attributes.extract("data")) to.content = std::move(data.mapped().text);
}

void reshape_tile_layer(Element& layer) {
    wrap_children(layer, "chunks", "data", "chunk");
    if (!layer.child("data")) layer.children.push_back({"data", layer.where_is("data")});
    Element& data = layer.children.back();
    take_cells(layer, data);
    for (Element& chunk : data.children) take_cells(chunk, chunk);
    for (const char* name : {"encoding", "compression"}) move_attribute(layer, name, data, name);
}

void reshape_shape(Element& object) {
    for (const char* shape : {"point", "ellipse", "capsule"}) {
        if (object.flag(shape, false)) object.children.push_back({shape, object.where_is(shape)});
    }
    for (const char* shape : {"polygon", "polyline"}) wrap_children(object, shape, shape, "vertex");
    for (Element& inner : object.children) {
        if (inner.tag == "text") inner.content = inner.text("text");
        if (inner.tag != "polygon" && inner.tag != "polyline") continue;
        std::string points;
        for (const Element& vertex : inner.children)
            points += vertex.text("x", "0") + "," + vertex.text("y", "0") + " ";
        inner.attributes["points"] = {points, inner.where};
    }
}

void reshape_terrains(Element& tileset) {
    for (Element& inner : tileset.children) {
        if (inner.tag == "terrains") reshape_properties(inner);
        if (inner.tag != "wangsets") continue;
        for (Element& part : inner.children) {
            if (part.tag == "wangtiles") part.tag = "wangtile";
            if (part.tag != "colors") continue;
            part.tag = "wangcolor";
            reshape_properties(part);
        }
    }
    wrap_children(tileset, "wangsets", "wangsets", "wangset");
    wrap_children(tileset, "terrains", "terraintypes", "terrain");
}

/// Empty for what is not read, or has the right shape already.
std::string_view tmx_tag_of(const Element& inner) {
    if (inner.tag == "layers") {
        if (inner.text("type").empty()) inner.expected("type", "a kind of layer");
        return std::array{"layer", "objectgroup", "imagelayer", "group"}.at(
            inner.choice("type", {"tilelayer", "objectgroup", "imagelayer", "group"}));
    }
    for (const std::string_view tag : {"tileset", "tile", "object", "objectgroup"}) {
        if (inner.tag == tag || inner.tag == std::string(tag) + "s") return tag;
    }
    return {};
}

}  // namespace

void reshape_as_tmx(Element& element) {
    if (element.tag == "tileset") list_keyed_tiles(element);
    for (Element& inner : element.children) {
        const std::string_view tag = tmx_tag_of(inner);
        if (tag.empty()) continue;
        inner.tag = tag;
        reshape_as_tmx(inner);
    }
    if (element.tag == "tileset") reshape_terrains(element);
    if (element.tag == "layer") reshape_tile_layer(element);
    if (element.tag == "object") reshape_shape(element);
    reshape_properties(element);
    wrap_children(element, "animation", "animation", "frame");
    if (!element.text("image").empty()) {
        Element image{"image", element.where_is("image")};
        move_attribute(element, "image", image, "source");
        move_attribute(element, "transparentcolor", image, "trans");
        element.children.push_back(std::move(image));
    }
}

}  // namespace laige::tiled
