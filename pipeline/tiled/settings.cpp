#include "tiled/settings.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "internal/limits.hpp"
#include "laige/parse.hpp"
#include "read/shape_reader.hpp"
#include "tiled/fault.hpp"

namespace laige::tiled {
namespace {

constexpr std::string_view setting_prefix = "laige.";
constexpr std::string_view unlit_setting = "laige.unlit";

template <std::optional<float> LightSettings::* member, const Limit& limit>
void take_lamp_number(const Element& given, std::string_view name, Settings& into) {
    into.light.has_lamp = true;
    // A radius of 0 puts out a lamp that is inherited.
    const bool puts_out = member == &LightSettings::radius && parse_number(given.text(name)) == 0.0;
    into.light.*member = puts_out ? 0 : static_cast<float>(given.number(name, 0, limit.low, limit.high));
}

void take_lamp_colour(const Element& given, std::string_view name, Settings& into) {
    into.light.has_lamp = true;
    if (const auto colour = given.colour(name)) into.light.colour = colour;
}

void take_lamp_shadows(const Element& given, std::string_view name, Settings& into) {
    into.light.has_lamp = true;
    into.light.shadows = given.flag(name, true);
}

void take_unlit(const Element& given, std::string_view /*name*/, Settings& into) {
    into.unlit = unlit_in(given);
    into.light.wholly_unlit = into.unlit && into.unlit->mask.empty();
}

void take_hidden(const Element& given, std::string_view name, Settings& into) {
    into.light.hidden_in_fog = given.flag(name, false);
}

void take_keep(const Element& given, std::string_view name, Settings& into) {
    into.keep = given.flag(name, false);
}

void take_base(const Element& given, std::string_view name, Settings& into) {
    into.base = given.number(name, 0, -max_height, max_height);
}

void take_height(const Element& given, std::string_view name, Settings& into) {
    into.solid.height = given.number(name, 0, 0, max_height);
    into.solid.where = given.where_is(name);
}

void take_boxes(const Element& given, std::string_view name, Settings& into) {
    if (given.text(name).empty()) return;
    const std::string form = fmt::format(
        "a list of boxes that have some width and are within {} tiles of the cell, such as [[[0, 0, 0], [1, 1, 2]]]",
        max_overhang);
    into.solid.boxes = read_as_yaml(
        given, name, form, [](const yaml::Value& value) { return read_boxes(value, limits::tile_box_corner); });
    into.solid.where = given.where_is(name);
}

void take_slope(const Element& given, std::string_view name, Settings& into) {
    if (given.text(name).empty()) return;
    const std::string form = fmt::format("four whole numbers from {} to {} in square brackets, such as [0, 1, 1, 0]",
                                         limits::rise.low, limits::rise.high);
    const int digits = parse_whole(given.text(name), Slope::most_digits).value_or(-1);
    into.solid.slope = digits >= 0 ? Slope::from_digits(digits) : read_as_yaml(given, name, form, read_slope);
    into.solid.where = given.where_is(name);
}

/// Where a setting belongs.
struct Home {
    std::string_view words;
    unsigned owners = 0;

    bool takes(Owner owner) const { return (owners & static_cast<unsigned>(owner)) != 0; }
};

constexpr auto of_tiles = static_cast<unsigned>(Owner::tile);
constexpr auto of_objects = static_cast<unsigned>(Owner::object);
constexpr auto of_shapes = static_cast<unsigned>(Owner::shape);
constexpr Home on_map{"the map"};
constexpr Home on_layers{"a layer"};
constexpr Home on_tiles{"a tile or a tileset", of_tiles};
constexpr Home on_lamps{"an object, a tile or a tileset", of_tiles | of_objects};

struct SettingRule {
    std::string_view name;
    Home home;
    void (*take)(const Element& given, std::string_view name, Settings& into) = nullptr;
    bool skips_classes = false;  ///< Whether a class's member of this name is passed over.
};

constexpr std::array<SettingRule, 25> setting_rules{{
    {"laige.keep", on_tiles, take_keep, true},
    {"laige.slope", on_tiles, take_slope},
    {"laige.boxes", on_tiles, take_boxes},
    {"laige.height", {"a tile, a tileset, a collision shape or a layer", of_tiles | of_shapes}, take_height},
    {"laige.base", {"a tile's collision shape or a layer", of_shapes}, take_base},
    {unlit_setting, {"an image layer, a tileset, a tile or a tile object", of_tiles | of_objects}, take_unlit},
    {"laige.hidden_in_fog", {"objects, their layer, their tile or their tileset", of_tiles | of_objects}, take_hidden},
    {"laige.lamp_radius", on_lamps, take_lamp_number<&LightSettings::radius, limits::lamp_radius>},
    {"laige.lamp_colour", on_lamps, take_lamp_colour},
    {"laige.lamp_color", on_lamps, take_lamp_colour},
    {"laige.lamp_intensity", on_lamps, take_lamp_number<&LightSettings::intensity, limits::intensity>},
    {"laige.lamp_flicker", on_lamps, take_lamp_number<&LightSettings::flicker, limits::flicker>},
    {"laige.lamp_shadows", on_lamps, take_lamp_shadows},
    {"laige.lamp_x", on_lamps, take_lamp_number<&LightSettings::x, limits::lamp_offset>},
    {"laige.lamp_y", on_lamps, take_lamp_number<&LightSettings::y, limits::lamp_offset>},
    {"laige.lamp_height", on_lamps, take_lamp_number<&LightSettings::height, limits::lamp_offset>},
    {"laige.kind", on_layers, nullptr, true},
    {"laige.lift", on_layers, nullptr, true},
    {"laige.layer", on_layers, nullptr, true},
    {"laige.step", on_map, nullptr, true},
    {"laige.ambient", on_map},
    {"laige.sun_towards", on_map},
    {"laige.sun_colour", on_map},
    {"laige.sun_color", on_map},
    {"laige.fog", on_map},
}};

const SettingRule* rule_named(std::string_view name) {
    const auto found = std::ranges::find(setting_rules, name, &SettingRule::name);
    return found != setting_rules.end() ? std::to_address(found) : nullptr;
}

/// Without the prefix, which would make all names alike.
const SettingRule* rule_like(std::string_view name) {
    name.remove_prefix(setting_prefix.size());
    if (const SettingRule* of_lamp = rule_named(fmt::format("laige.lamp_{}", name))) return of_lamp;
    std::vector<std::string_view> stems;
    stems.reserve(setting_rules.size());
    for (const SettingRule& rule : setting_rules) stems.push_back(rule.name.substr(setting_prefix.size()));
    return rule_named(fmt::format("{}{}", setting_prefix, nearest(name, stems)));
}

std::string not_among(std::string_view name, std::span<const std::string_view> known) {
    return fmt::format("unknown property {}; expected one of: {}", quote(name), fmt::join(known, ", "));
}

std::string why_not_taken(std::string_view name, Owner owner) {
    if (const SettingRule* rule = rule_named(name))
        return fmt::format("{} does nothing here; it is for {}", quote(name), rule->home.words);
    if (const SettingRule* like = rule_like(name)) {
        return fmt::format("unknown property {}; did you mean {}{}?", quote(name), quote(like->name),
                           like->home.takes(owner) ? "" : fmt::format(", which is for {}", like->home.words));
    }
    std::vector<std::string_view> known;
    for (const SettingRule& rule : setting_rules) {
        if (rule.home.takes(owner)) known.push_back(rule.name);
    }
    return not_among(name, known);
}

Element settings_among(const PropertyList& properties, const Location& where,
                       std::initializer_list<std::string_view> known) {
    Element settings{"settings", where};
    add_settings(properties, where, settings);
    for (const auto& entry : settings.attributes) {
        if (std::ranges::find(known, entry.first) == known.end()) throw Fault(where, not_among(entry.first, known));
    }
    return settings;
}

bool names_a_mask(const Element& settings) {
    return settings.text(unlit_setting).find('.') != std::string::npos;
}

void read_setting(const Element& given, std::string_view name, const SettingsSource& source, Settings& into,
                  ImportContext& context) {
    const SettingRule* rule = rule_named(name);
    if (source.is_class && rule != nullptr && rule->skips_classes) return;
    std::string why;
    if (rule == nullptr || !rule->home.takes(source.owner)) {
        why = why_not_taken(name, source.owner);
    } else if (source.owner == Owner::object && name == unlit_setting && names_a_mask(given)) {
        why = "on an object 'laige.unlit' can only be true; a mask is for its tile or its tileset";
    } else {
        rule->take(given, name, into);
        return;
    }
    // A class may serve several kinds of owner, and a game may have its own names on objects and shapes.
    if (!source.is_class && source.owner == Owner::tile) throw Fault(given.where_is(name), why);
    context.warn(given.where_is(name), said_of(source.name, why));
}

}  // namespace

void LightSettings::fall_back(const LightSettings& other) {
    const auto fill = [&](auto... members) {
        ((this->*members = this->*members ? this->*members : other.*members), ...);
    };
    using Own = LightSettings;
    fill(&Own::has_lamp, &Own::x, &Own::y, &Own::height, &Own::radius, &Own::intensity, &Own::flicker, &Own::colour,
         &Own::shadows, &Own::wholly_unlit, &Own::hidden_in_fog);
}

void Settings::fall_back(const Settings& other) {
    if (!light.wholly_unlit.has_value()) unlit = other.unlit;
    light.fall_back(other.light);
    if (!solid.is_given()) solid = other.solid;
    if (!base) base = other.base;
}

void add_settings(const PropertyList& properties, const Location& where, Element& settings) {
    const auto spell = []<class T>(const T& value) {
        if constexpr (std::is_same_v<T, std::monostate>) {
            return std::string();
        } else {
            return fmt::format("{}", value);
        }
    };
    for (const PropertyDefinition& property : properties) {
        if (property.name.starts_with(setting_prefix))
            settings.attributes[property.name] = {std::visit(spell, property.value), where};
    }
}

Settings read_settings(const Element& given, const SettingsSource& source, ImportContext& context) {
    Settings settings;
    for (const auto& entry : given.attributes) {
        context.attempt(
            [&] { naming_faults(source.name, [&] { read_setting(given, entry.first, source, settings, context); }); });
    }
    return settings;
}

Element map_settings_among(const PropertyList& properties, const Location& where) {
    return settings_among(
        properties, where,
        {"laige.step", "laige.ambient", "laige.sun_towards", "laige.sun_colour", "laige.sun_color", "laige.fog"});
}

Element layer_settings_among(const PropertyList& properties, const Location& where) {
    return settings_among(properties, where,
                          {"laige.kind", "laige.height", "laige.base", "laige.lift", "laige.layer", "laige.unlit",
                           "laige.hidden_in_fog"});
}

std::optional<UnlitSource> unlit_in(const Element& settings) {
    const Location& where = settings.where_is(unlit_setting);
    if (names_a_mask(settings)) return UnlitSource{settings.path(unlit_setting), where};
    if (settings.text(unlit_setting).empty() || !settings.flag(unlit_setting, false)) return std::nullopt;
    return UnlitSource{.where = where};
}

}  // namespace laige::tiled
