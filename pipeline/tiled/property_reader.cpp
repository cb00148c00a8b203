#include "tiled/property_reader.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "tiled/map.hpp"

namespace laige::tiled {
namespace {

constexpr std::size_t longest_dotted_name = 255;

/// Colours, files and enumerations stay as they are written.
decltype(PropertyDefinition::value) value_of(const Element& property, std::string_view type) {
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

using Members = std::map<std::string, const Element*>;

Members members_of(const Element& owner) {
    Members members;
    for (const Element& list : owner.children) {
        if (list.tag != "properties") continue;
        for (const Element& member : list.children) members[member.text("name")] = &member;
    }
    return members;
}

/// A project spells the key in another way than a map does.
std::string class_name_of(const Element& property) {
    return property.text("propertytype", property.text("propertyType"));
}

/// A class does not hand these down as properties, so that no other file moves a map's cells.
bool is_setting(const std::string& name) {
    return name == "laige" || name.starts_with("laige.");
}

}  // namespace

/// `declared` is the member of a class that the property gives a value for. JSON leaves a member's type to that.
void PropertyReader::flatten(const Element& property, const Element* declared, const std::string& name,
                             PropertyList& into) {
    if (name.size() > longest_dotted_name)
        throw Fault(property.where, fmt::format("a property's dotted name has at most {} bytes", longest_dotted_name));
    const std::string type = property.text("type");
    if (type == "list") {
        for (std::size_t index = 0; const Element& item : property.children)
            flatten(item, nullptr, fmt::format("{}.{}", name, index++), into);
    } else if (type == "class" || property.child("properties")) {
        const std::string own_class = class_name_of(property);
        flatten_class(property, own_class.empty() && declared != nullptr ? class_name_of(*declared) : own_class, name,
                      into);
    } else {
        const bool whole_float = type == "int" && declared != nullptr && declared->text("type") == "float";
        into.push_back({name, value_of(property, whole_float ? "float" : type)});
    }
}

void PropertyReader::flatten_class(const Element& property, const std::string& class_name, const std::string& name,
                                   PropertyList& into) {
    const Element* definition = is_setting(name) ? nullptr : project_.find_class(class_name, "property");
    const Members declared = definition ? members_of(*definition) : Members();
    Members members = members_of(property);
    members.insert(declared.begin(), declared.end());
    for (const auto& [member_name, member] : members) {
        const auto found = declared.find(member_name);
        const Element* usual = found != declared.end() ? found->second : nullptr;
        const std::size_t first = into.size();
        flatten(*member, usual, fmt::format("{}.{}", name, member_name), into);
        if (member == usual) context_.charge(bytes_of(std::span(into).subspan(first)), property.where);
    }
}

PropertyMap PropertyReader::own(const Element& owner) {
    PropertyMap all;
    for (const auto& entry : members_of(owner))
        context_.attempt([&] { flatten(*entry.second, nullptr, entry.first, all[entry.first]); });
    return all;
}

const PropertyMap& PropertyReader::defaults_of(const Element& definition) {
    return defaults_[&definition].get([&] {
        PropertyMap defaults = own(definition);
        std::erase_if(defaults, [](const auto& entry) { return is_setting(entry.first); });
        return defaults;
    });
}

PropertyList PropertyReader::with_defaults(PropertyMap own, const std::string& class_name, std::string_view use,
                                           const Location& where) {
    context_.attempt([&] {
        const Element* definition = project_.find_class(class_name, use);
        if (!definition) return;
        for (const auto& [name, values] : defaults_of(*definition)) {
            if (own.try_emplace(name, values).second) context_.charge(bytes_of(values), where);
        }
    });
    // A name with a dot of its own may be a member's too.
    std::map<std::string, decltype(PropertyDefinition::value)> sorted;
    for (auto& [name, values] : own) {
        for (PropertyDefinition& value : values) sorted[value.name] = std::move(value.value);
    }
    PropertyList properties;
    for (auto& [name, value] : sorted) properties.push_back({name, std::move(value)});
    return properties;
}

PropertyList PropertyReader::all(const Element& owner, std::string_view use) {
    PropertyList properties = with_defaults(own(owner), owner.text("class"), use, owner.where);
    if (owner.has("class")) inherit(properties, {{"tiled.class", owner.text("class")}});
    return properties;
}

Settings PropertyReader::settings(const Element& element, const SettingsSource& source) {
    Element given{"settings", element.where};
    for (const auto& entry : members_of(element)) {
        if (!is_setting(entry.first)) continue;
        PropertyList values;
        // `own` reports one that is malformed.
        context_.pass_over_faults([&] { flatten(*entry.second, nullptr, entry.first, values); });
        add_settings(values, entry.second->where, given);
    }
    return read_settings(given, source, context_);
}

const Settings* PropertyReader::class_settings(const std::string& class_name, std::string_view use, Owner owner) {
    const Element* definition = nullptr;
    context_.attempt([&] { definition = project_.find_class(class_name, use); });
    if (!definition) return nullptr;
    return &class_settings_[{definition, owner}].get(
        [&] { return settings(*definition, {owner, "the class " + quote(class_name), true}); });
}

void inherit(PropertyList& own, const PropertyList& defaults) {
    std::set<std::string> names;
    for (const PropertyDefinition& property : own) names.insert(property.name);
    std::ranges::copy_if(defaults, std::back_inserter(own),
                         [&](const PropertyDefinition& property) { return !names.contains(property.name); });
}

}  // namespace laige::tiled
