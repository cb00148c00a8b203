#pragma once

#include "laige/pack_writer.hpp"
#include "laige/scene.hpp"

namespace laige {

/// Writes the tilemap's depth-key table, less the chunks with nothing in them. Gives all of its record but the
/// properties.
TilemapRecord bake_tilemap(const TilemapDefinition& tilemap, const Scene& scene, PackWriter& writer);

}  // namespace laige
