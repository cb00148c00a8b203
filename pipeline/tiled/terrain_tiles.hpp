#pragma once

#include <span>
#include <string>

#include "tiled/art.hpp"

namespace laige::tiled {

/// Adds a joining tile for each terrain of the map's tilesets, after the map's own tiles. It takes none of the
/// `reserved` names. A set that cannot be used is passed over.
void add_terrain_tiles(const Map& map, std::span<const std::string> reserved, MapArt& art, Scene& scene,
                       ImportContext& context);

}  // namespace laige::tiled
