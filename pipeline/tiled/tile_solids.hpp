#pragma once

#include <span>

#include "tiled/art.hpp"
#include "tiled/import.hpp"

namespace laige::tiled {

/// Gives slopes and boxes to the tiles and sprites that have been added. A tile's settings come before its tileset's,
/// and for each the scene's before its properties.
void give_solids(const Map& map, std::span<const NamedSolid> given, MapArt& art, Scene& scene, ImportContext& context);

}  // namespace laige::tiled
