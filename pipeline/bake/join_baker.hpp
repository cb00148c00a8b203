#pragma once

#include "laige/pack_records.hpp"
#include "laige/scene.hpp"

namespace laige {

/// Reduces any kind of join to one table, and appends it. The join must have variants.
void bake_join(TileId tile, const JoinDefinition& join, PackTables& tables);

}  // namespace laige
