#pragma once

#include <span>
#include <string>

#include "tiled/art.hpp"

namespace laige::tiled {

/// Adds a joining tile for each terrain of the map's tilesets, after the map's tiles. A set that cannot be used is
/// passed over. The scene's reader puts `own_tiles` before them, so they leave those names and ids free.
void add_terrain_tiles(const Map& map, std::span<const std::string> own_tiles, MapArt& art, Scene& scene,
                       ImportContext& context);

}  // namespace laige::tiled
