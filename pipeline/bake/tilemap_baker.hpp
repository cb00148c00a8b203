#pragma once

#include "laige/pack_writer.hpp"
#include "laige/scene.hpp"

namespace laige {

/// Writes the tilemap's record and its depth-key table. Chunks with nothing in them are left out.
void bake_tilemap(const TilemapDefinition& tilemap, const Scene& scene, PackWriter& writer);

}  // namespace laige
