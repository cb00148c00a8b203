#pragma once

#include <span>

#include "tiled/art.hpp"
#include "tiled/import.hpp"

namespace laige::tiled {

/// Adds the tiles that a game may place though the map does not: those that the scene names, and those whose own or
/// whose tileset's `laige.keep` is true.
void keep_art(const Map& map, std::span<const KeptName> names, MapArt& art, ImportContext& context);

}  // namespace laige::tiled
