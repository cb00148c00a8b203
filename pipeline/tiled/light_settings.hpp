#pragma once

#include <optional>

#include "tiled/map.hpp"

// Light from `laige.` properties.
namespace laige::tiled {

/// Adds the map's ambient light, sun and fog.
void give_light(const Map& map, LightDefinition& light);

/// The lamp of a tile or of one of its objects, from the least corner of the tile's cell. `own` comes before the
/// tileset's settings.
std::optional<Lamp> lamp_of_tile(const Map& map, const TileRef& tile, LightSettings own, const Location& where);

/// The lamp of an object without a tile, from the object's position. Its own x and y count from `middle`.
std::optional<Lamp> lamp_of_shape(const MapObject& object, glm::dvec2 middle);

/// By some tiles. Throws if that is too far.
std::optional<Lamp> moved(std::optional<Lamp> lamp, glm::dvec2 by, const Location& where);

std::optional<UnlitSource> unlit_of_tile(const Tileset& tileset, const TileDetails& tile);

/// Whether an object layer hides those of its objects that do not say.
bool hides_in_fog(const MapLayer& layer);

/// By its own setting or its tile's, then its tileset's, then its layer's.
bool is_hidden_in_fog(const Map& map, const MapObject& object, bool by_layer);

}  // namespace laige::tiled
