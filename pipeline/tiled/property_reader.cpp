#include <algorithm>
#include <charconv>
#include <limits>

#include <fmt/format.h>

#include "tiled/readers.hpp"

namespace laige::tiled {
namespace {

constexpr std::size_t longest_dotted_name = 255;

/// Colours, files and enumerations stay as they are written.
decltype(PropertyDefinition::value) value_of(const Element& property) {
    const std::string type = property.text("type");
    std::string text = property.text("value", property.content);
    constexpr double any = std::numeric_limits<double>::max();
    if (type == "bool") return property.flag("value", false);
    if (type == "float") return property.number("value", 0, -any, any);
    if (type != "int" && type != "object") return text;
    std::int64_t whole = 0;
    const char* end = text.data() + text.size();
    if (const auto [stop, error] = std::from_chars(text.data(), end, whole); stop == end && error == std::errc())
        return whole;
    return property.wide("value", INT32_MIN, INT32_MAX, 0);
}

using SortedProperties = std::map<std::string, decltype(PropertyDefinition::value)>;

void flatten(const Element& property, const std::string& name, SortedProperties& all);

void flatten_members(const Element& owner, const std::string& prefix, SortedProperties& all) {
    for (const Element& list : owner.children) {
        if (list.tag != "properties") continue;
        for (const Element& member : list.children) flatten(member, prefix + member.text("name"), all);
    }
}

void flatten(const Element& property, const std::string& name, SortedProperties& all) {
    if (name.size() > longest_dotted_name)
        throw Fault(property.where, fmt::format("a property's dotted name has at most {} bytes", longest_dotted_name));
    const std::string type = property.text("type");
    if (type == "list") {
        for (std::size_t index = 0; const Element& item : property.children)
            flatten(item, fmt::format("{}.{}", name, index++), all);
    } else if (type == "class" || property.child("properties")) {
        flatten_members(property, name + ".", all);
    } else {
        all[name] = value_of(property);
    }
}

}  // namespace

PropertyList properties_of(const Element& element) {
    SortedProperties all;
    flatten_members(element, "", all);
    PropertyList properties;
    for (auto& [name, value] : all) properties.push_back({name, std::move(value)});
    return properties;
}

PropertyList properties_and_class_of(const Element& element) {
    PropertyList properties = properties_of(element);
    if (element.has("class")) inherit(properties, {{"tiled.class", element.text("class")}});
    return properties;
}

void inherit(PropertyList& own, const PropertyList& defaults) {
    std::set<std::string> names;
    for (const PropertyDefinition& property : own) names.insert(property.name);
    std::ranges::copy_if(defaults, std::back_inserter(own),
                         [&](const PropertyDefinition& property) { return !names.contains(property.name); });
}

}  // namespace laige::tiled
