#include "tiled/light_settings.hpp"

#include <utility>

#include <fmt/format.h>

#include "read/light_reader.hpp"
#include "tiled/settings.hpp"

namespace laige::tiled {
namespace {

std::optional<Lamp> lamp_in(const LightSettings& settings, glm::vec3 usual_place) {
    if (!settings.has_lamp || settings.radius == 0.0F) return std::nullopt;
    Lamp lamp;
    lamp.at = {settings.x.value_or(usual_place.x), settings.y.value_or(usual_place.y),
               settings.height.value_or(usual_place.z)};
    lamp.radius = settings.radius.value_or(lamp.radius);
    lamp.colour = settings.colour.value_or(lamp.colour);
    lamp.intensity = settings.intensity.value_or(lamp.intensity);
    lamp.flicker = settings.flicker.value_or(lamp.flicker);
    lamp.shadows = settings.shadows.value_or(lamp.shadows);
    return lamp;
}

}  // namespace

void give_light(const Map& map, LightDefinition& light) {
    const Element settings = map_settings_among(map.properties, map.where);
    light.ambient = settings.colour("laige.ambient");
    // Tiled's own spelling will do too.
    const char* sun_colour = settings.has("laige.sun_colour") ? "laige.sun_colour" : "laige.sun_color";
    light.sun_colour = settings.colour(sun_colour);
    if (!settings.text("laige.sun_towards").empty()) {
        light.sun_towards = read_as_yaml(settings, "laige.sun_towards",
                                         "a direction in square brackets, such as [-1, 0.8, 2]", read_towards);
    }
    if (light.sun_colour && !light.sun_towards) {
        throw Fault(map.where, fmt::format("{} needs a direction for the sun; give the map the property "
                                           "'laige.sun_towards', such as [-1, 0.8, 2]",
                                           quote(sun_colour)));
    }
    light.given = light.ambient || light.sun_towards;
    if (const std::string text = settings.text("laige.fog"); !text.empty()) {
        const auto level = parse_fog_level(text);
        if (!level) settings.expected("laige.fog", fog_level_form);
        light.fog = FogDefinition{.level = *level};
    }
}

std::optional<Lamp> lamp_of_tile(const Map& map, const TileRef& tile, LightSettings own, const Location& where) {
    own.fall_back(map.tilesets[tile.tileset].settings.light);
    std::optional<Lamp> lamp = lamp_in(own, usual_tile_lamp);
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
    return moved(lamp_in(object.light, usual_object_lamp), middle, object.where);
}

std::optional<Lamp> moved(std::optional<Lamp> lamp, glm::dvec2 by, const Location& where) {
    if (!lamp) return lamp;
    lamp->at += glm::vec3(by, 0);
    if (!limits::lamp_offset.contains(glm::dvec2(lamp->at)))
        throw Fault(where, fmt::format("a lamp must be within {} tiles of its object's position or its cell",
                                       limits::lamp_offset.high));
    return lamp;
}

std::optional<UnlitSource> unlit_of_tile(const Tileset& tileset, const TileDetails& tile) {
    return (tile.settings.light.wholly_unlit.has_value() ? tile.settings : tileset.settings).unlit;
}

bool hides_in_fog(const MapLayer& layer) {
    return layer_settings_among(layer.properties, layer.where).flag("laige.hidden_in_fog", false);
}

bool is_hidden_in_fog(const Map& map, const MapObject& object, bool by_layer) {
    LightSettings light = object.light;
    if (object.tile) light.fall_back(map.tilesets[object.tile->tileset].settings.light);
    return light.hidden_in_fog.value_or(by_layer);
}

}  // namespace laige::tiled
