#include <charconv>
#include <unordered_set>

#include <fmt/format.h>

#include "laige/parse.hpp"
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
    PropertyList read(const yaml::Value& value) && {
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

    PropertyList properties_;
    std::unordered_set<std::string> names_;
};

}  // namespace

PropertyList read_properties(const yaml::Value& value) {
    return PropertyReader().read(value);
}

}  // namespace laige
