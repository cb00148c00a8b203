// A world's tiles, heights, slopes and footprints at one moment. Any threads may read them, also after the world is
// gone.
#ifndef LAIGE_C_SNAPSHOT_H
#define LAIGE_C_SNAPSHOT_H

#include "base.h"

/// The first decodes every chunk. A later one shares with the one before all but the chunks edited in between.
LAIGE_API laige_status laige_snapshot_create(laige_world* world, laige_snapshot** snapshot);

/// A new handle on the same snapshot, so that each thread can destroy its own. It takes constant time.
LAIGE_API laige_status laige_snapshot_share(laige_snapshot* snapshot, laige_snapshot** shared);
LAIGE_API laige_status laige_snapshot_destroy(laige_snapshot* snapshot);

/// These take constant time, and answer as the world did. A tilemap that the scene lacks is empty.
LAIGE_API laige_status laige_snapshot_tile(laige_snapshot* snapshot, laige_tilemap_id tilemap, laige_ivec2 at,
                                           laige_tile_id* tile);
LAIGE_API laige_status laige_snapshot_height(laige_snapshot* snapshot, laige_tilemap_id tilemap, laige_ivec2 at,
                                             int32_t* height);
LAIGE_API laige_status laige_snapshot_slope(laige_snapshot* snapshot, laige_tilemap_id tilemap, laige_ivec2 at,
                                            laige_slope* slope);
LAIGE_API laige_status laige_snapshot_ground_height(laige_snapshot* snapshot, laige_ivec2 at, int32_t* height);

/// The shown object whose footprint covers any of the cell, or a null id. Of several, it is the last.
LAIGE_API laige_status laige_snapshot_building(laige_snapshot* snapshot, laige_ivec2 at, laige_object_id* building);

/// Lists the cells whose tile, height or slope on any tilemap, or whose building, differs in another snapshot of the
/// same world. They ascend by y and then x.
LAIGE_API laige_status laige_snapshot_list_changes(laige_snapshot* snapshot, laige_snapshot* earlier,
                                                   laige_ivec2* cells, size_t capacity, size_t* count);

#endif
