#include <charconv>
#include <unordered_set>

#include <fmt/format.h>

#include "laige/pack_records.hpp"
#include "laige/parse.hpp"
#include "read/name_index.hpp"
#include "read/sections.hpp"

namespace laige {
namespace {

constexpr std::size_t longest_property_name = 255;

/// As YAML 1.2 types a scalar. A whole number too long for 64 bits stays text, to keep its digits.
decltype(PropertyDefinition::value) property_value(const yaml::Node& node) {
    const std::string& text = node.text;
    if (node.kind == yaml::Node::Kind::null) return {};
    if (!node.plain) return text;
    if (text == "true" || text == "True" || text == "TRUE") return true;
    if (text == "false" || text == "False" || text == "FALSE") return false;
    const auto number = parse_number(text);
    if (!number) return text;
    std::int64_t whole = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, whole);
    if (stop != end) return *number;
    if (error != std::errc()) return text;
    return whole;
}

/// Flattens nested values to dotted names.
class PropertyReader {
public:
    std::vector<PropertyDefinition> read(const yaml::Value& value) && {
        for (const yaml::Value& entry : value.entries()) add(entry, std::string(entry.key()));
        return std::move(properties_);
    }

private:
    void add(const yaml::Value& value, const std::string& name) {
        if (name.size() > longest_property_name) {
            value.error(fmt::format("a property's dotted name has at most {} bytes", longest_property_name));
        } else if (value.is_map()) {
            for (const yaml::Value& entry : value.entries()) add(entry, fmt::format("{}.{}", name, entry.key()));
        } else if (value.is_list()) {
            for (std::size_t index = 0; const yaml::Value& item : value.items())
                add(item, fmt::format("{}.{}", name, index++));
        } else if (!names_.insert(name).second) {
            value.error(fmt::format("two properties have the dotted name {}", quote(name)));
        } else {
            properties_.push_back({name, property_value(value.node())});
        }
    }

    std::vector<PropertyDefinition> properties_;
    std::unordered_set<std::string> names_;
};

void read_position(const yaml::Value& value, ObjectDefinition& object) {
    const auto parts = value.tuple(2, 3, "[x, y] or [x, y, z]");
    if (parts.empty()) return;
    object.at = {parts[0].number(-max_coordinate, max_coordinate).value_or(0),
                 parts[1].number(-max_coordinate, max_coordinate).value_or(0)};
    if (parts.size() == 3) object.z = parts[2].number(-max_height, max_height);
}

glm::dvec2 read_scale(const yaml::Value& value) {
    if (value.is_list()) return value.number_pair(-max_scale, max_scale).value_or(glm::dvec2(1));
    return glm::dvec2(value.number(-max_scale, max_scale).value_or(1));
}

ObjectDefinition read_object(const yaml::Value& value, const NameIndex& sprites) {
    const yaml::Fields fields(value, {"name", "sprite", "at", "layer", "scale", "rotation", "flip_x", "flip_y", "tint",
                                      "blend", "facing", "properties"});
    ObjectDefinition object;
    object.name = fields["name"].text().value_or("");
    object.sprite = sprites.resolve(fields.require("sprite")).value_or(0);
    read_position(fields.require("at"), object);
    object.layer = read_layer(fields["layer"]);
    object.scale = read_scale(fields["scale"]);
    object.rotation = fields["rotation"].number(-36000, 36000).value_or(0);
    object.flip_x = fields["flip_x"].boolean().value_or(false);
    object.flip_y = fields["flip_y"].boolean().value_or(false);
    object.tint = fields["tint"].colour().value_or(object.tint);
    object.blend = fields["blend"].choice<Blend>({"alpha", "additive"}).value_or(object.blend);
    object.facing = fields["facing"].choice<Facing>({"camera", "ground"}).value_or(object.facing);
    object.properties = PropertyReader().read(fields["properties"]);
    return object;
}

}  // namespace

void read_objects(const yaml::Value& value, Scene& scene) {
    const NameIndex sprites(scene.sprites, "sprite");
    for (const yaml::Value& item : value.items()) scene.objects.push_back(read_object(item, sprites));
}

}  // namespace laige
