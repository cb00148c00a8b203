#include "tiled/light_settings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "read/light_reader.hpp"
#include "tiled/settings.hpp"

namespace laige::tiled {
namespace {

constexpr std::string_view unlit_setting = "laige.unlit";
constexpr std::string_view hidden_setting = "laige.hidden_in_fog";

/// Tiled's own spelling will do too.
std::optional<Colour> colour_among(const Element& settings, const std::string& stem) {
    return settings.colour(settings.has(stem + "colour") ? stem + "colour" : stem + "color");
}

/// Those about light. An object's other `laige.` properties are the game's. The list ascends by name, so a long one
/// costs nothing for each of a layer's objects.
Element light_settings_among(const PropertyList& properties, const Location& where) {
    const auto first = std::ranges::lower_bound(properties, "laige.", {}, &PropertyDefinition::name);
    const auto end = std::ranges::lower_bound(properties, "laige/", {}, &PropertyDefinition::name);
    PropertyList own;
    std::copy_if(first, end, std::back_inserter(own), [](const PropertyDefinition& property) {
        return property.name.starts_with("laige.lamp") || property.name == unlit_setting ||
               property.name == hidden_setting;
    });
    return tile_settings_among(own, where);
}

/// A radius of 0 puts out a lamp that a tileset, a tile or a template gives.
std::optional<Lamp> lamp_in(const Element& settings, glm::vec3 usual_place) {
    const auto is_of_lamp = [](const auto& entry) { return entry.first.starts_with("laige.lamp_"); };
    if (std::ranges::none_of(settings.attributes, is_of_lamp) || settings.text("laige.lamp_radius") == "0")
        return std::nullopt;
    const auto number = [&](std::string_view name, float otherwise, Limit limit) {
        return static_cast<float>(settings.number(name, otherwise, limit.low, limit.high));
    };
    Lamp lamp;
    lamp.at = {number("laige.lamp_x", usual_place.x, limits::lamp_offset),
               number("laige.lamp_y", usual_place.y, limits::lamp_offset),
               number("laige.lamp_height", usual_place.z, limits::lamp_offset)};
    lamp.radius = number("laige.lamp_radius", lamp.radius, limits::lamp_radius);
    lamp.colour = colour_among(settings, "laige.lamp_").value_or(lamp.colour);
    lamp.intensity = number("laige.lamp_intensity", lamp.intensity, limits::intensity);
    lamp.flicker = number("laige.lamp_flicker", lamp.flicker, limits::flicker);
    lamp.shadows = settings.flag("laige.lamp_shadows", lamp.shadows);
    return lamp;
}

bool names_a_mask(const Element& settings) {
    return settings.text(unlit_setting).find('.') != std::string::npos;
}

std::optional<UnlitSource> unlit_in(const Element& settings) {
    if (names_a_mask(settings)) return UnlitSource{settings.path(unlit_setting), settings.where};
    if (settings.text(unlit_setting).empty() || !settings.flag(unlit_setting, false)) return std::nullopt;
    return UnlitSource{.where = settings.where};
}

}  // namespace

void give_light(const Map& map, LightDefinition& light) {
    const Element settings = map_settings_among(map.properties, map.where);
    light.ambient = settings.colour("laige.ambient");
    light.sun_colour = colour_among(settings, "laige.sun_");
    if (light.sun_colour || !settings.text("laige.sun_towards").empty()) {
        light.sun_towards =
            read_as_yaml(settings, "laige.sun_towards", "a direction such as [-1, 0.8, 2]", read_towards);
        if (!light.sun_towards) throw Fault(map.where, "the sun needs 'laige.sun_towards', such as [-1, 0.8, 2]");
    }
    light.given = light.ambient || light.sun_towards;
    if (const std::string text = settings.text("laige.fog"); !text.empty()) {
        const auto level = parse_fog_level(text);
        if (!level) settings.expected("laige.fog", fog_level_form);
        light.fog = FogDefinition{.level = *level};
    }
}

std::optional<Lamp> lamp_of_tile(const Map& map, const TileRef& tile, const PropertyList& own, const Location& where) {
    Element settings = light_settings_among(own, where);
    const Tileset& tileset = map.tilesets[tile.tileset];
    settings.attributes.merge(light_settings_among(tileset.properties, tileset.where).attributes);
    std::optional<Lamp> lamp = lamp_in(settings, usual_tile_lamp);
    if (!lamp) return lamp;
    glm::vec3& at = lamp->at;
    if (map.orientation != Orientation::orthogonal) {
        if (tile.flips == gid_flip_x) std::swap(at.x, at.y);
        return lamp;
    }
    if ((tile.flips & gid_swap_axes) != 0) std::swap(at.x, at.y);
    if ((tile.flips & gid_flip_x) != 0) at.x = 1 - at.x;
    if ((tile.flips & gid_flip_y) != 0) at.y = 1 - at.y;
    return moved(lamp, {}, where);
}

std::optional<Lamp> lamp_of_shape(const MapObject& object, glm::dvec2 middle) {
    std::optional<Lamp> lamp = lamp_in(light_settings_among(object.properties, object.where), usual_object_lamp);
    return moved(lamp, middle, object.where);
}

std::optional<Lamp> moved(std::optional<Lamp> lamp, glm::dvec2 by, const Location& where) {
    if (!lamp) return lamp;
    lamp->at += glm::vec3(by, 0);
    if (!limits::lamp_offset.contains(glm::dvec2(lamp->at)))
        throw Fault(where, fmt::format("a lamp must be within {} tiles of its object's position or its cell",
                                       limits::lamp_offset.high));
    return lamp;
}

std::optional<UnlitSource> unlit_among(const PropertyList& properties, const Location& where) {
    return unlit_in(light_settings_among(properties, where));
}

std::optional<UnlitSource> unlit_of_tile(const Tileset& tileset, const TileDetails& tile) {
    const Element own = light_settings_among(tile.properties, tileset.where);
    return own.has(unlit_setting) ? unlit_in(own) : unlit_among(tileset.properties, tileset.where);
}

bool is_wholly_unlit(const MapObject& object) {
    const Element settings = light_settings_among(object.properties, object.where);
    return !names_a_mask(settings) && unlit_in(settings);
}

bool is_hidden_in_fog(const Map& map, const MapLayer& layer, const MapObject& object) {
    const auto said_by = [](const auto& owner, bool otherwise) {
        return light_settings_among(owner.properties, owner.where).flag(hidden_setting, otherwise);
    };
    const bool by_layer = said_by(layer, false);
    return said_by(object, object.tile ? said_by(map.tilesets[object.tile->tileset], by_layer) : by_layer);
}

}  // namespace laige::tiled
