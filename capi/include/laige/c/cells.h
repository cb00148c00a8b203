// Reading and editing the cells of tilemaps.
#ifndef LAIGE_C_CELLS_H
#define LAIGE_C_CELLS_H

#include "base.h"

typedef struct laige_cell {
    laige_tile_id tile;  ///< Null in an empty cell.
    int32_t height;
    laige_colour tint;
    laige_depth_key key;
    int32_t q;          ///< The key's row, in sixteenths of a tile.
    laige_slope slope;  ///< As it is drawn: its tile's, its own, or that of the ground which it follows.
} laige_cell;

/// Any cell of the domain can be read. On a tilemap that follows the ground, the height is the ground's.
LAIGE_API laige_status laige_world_cell(laige_world* world, laige_tilemap_id tilemap, laige_ivec2 at, laige_cell* cell);

/// A field counts only with its `has_` flag, and the rest of the cell stays as it is. All zeros is the default.
typedef struct laige_cell_edit {
    laige_tile_id tile;  ///< A null one clears the cell, which keeps its height, slope and tint.
    int32_t height;
    laige_colour tint;
    laige_slope slope;
    laige_bool has_tile;
    laige_bool has_height;
    laige_bool has_tint;
    laige_bool has_slope;
} laige_cell_edit;

LAIGE_API laige_cell_edit laige_cell_edit_default(void);

/// A cell outside the tilemap grows it. A refused edit changes nothing.
LAIGE_API laige_status laige_world_edit(laige_world* world, laige_tilemap_id tilemap, laige_ivec2 at,
                                        const laige_cell_edit* edit);

typedef struct laige_height_edit {
    laige_ivec2 at;
    int32_t height;
} laige_height_edit;

/// Quicker than an edit each, for many scattered cells. It stops at the first that is refused.
LAIGE_API laige_status laige_world_set_heights(laige_world* world, laige_tilemap_id tilemap,
                                               const laige_height_edit* edits, size_t count);

/// Room for a rectangle's cells, row by row. Each count is the rectangle's area, or 0 for an array that is not wanted.
/// All zeros is the default.
typedef struct laige_cell_arrays {
    laige_tile_id* tiles;
    size_t tile_count;
    int32_t* heights;
    size_t height_count;
    laige_colour* tints;
    size_t tint_count;
    laige_slope* slopes;
    size_t slope_count;
} laige_cell_arrays;

LAIGE_API laige_cell_arrays laige_cell_arrays_default(void);

/// Each count is the rectangle's area, or 1 for one value in all cells, or 0 to change nothing. All zeros is the
/// default.
typedef struct laige_cell_values {
    const laige_tile_id* tiles;
    size_t tile_count;
    const int32_t* heights;
    size_t height_count;
    const laige_colour* tints;
    size_t tint_count;
    const laige_slope* slopes;
    size_t slope_count;
} laige_cell_values;

LAIGE_API laige_cell_values laige_cell_values_default(void);

/// Many times quicker than a call for each cell. They allocate only for more tiles than in any call before. A refused
/// write changes nothing.
LAIGE_API laige_status laige_world_read_cells(laige_world* world, laige_tilemap_id tilemap, laige_cell_rect rect,
                                              const laige_cell_arrays* arrays);
LAIGE_API laige_status laige_world_write_cells(laige_world* world, laige_tilemap_id tilemap, laige_cell_rect rect,
                                               const laige_cell_values* values);

/// Raises the lowest corners of an area by a step at a time, or with negative `steps` lowers the highest, and slopes
/// the land round them. An area of no size is the one corner. `changed` gets the cells that it may have changed.
LAIGE_API laige_status laige_world_raise_land(laige_world* world, laige_tilemap_id tilemap, laige_cell_rect area,
                                              int32_t steps, laige_cell_rect* changed);

/// The box of the cells that have a tile now; none is `found` if no cell has.
LAIGE_API laige_status laige_world_extent(laige_world* world, laige_tilemap_id tilemap, laige_ivec2_range* extent,
                                          laige_bool* found);

/// The height at which an object at that point stands, or 0 where there is no ground.
LAIGE_API laige_status laige_world_ground_surface(laige_world* world, laige_vec2 at, float* height);

/// The highest surface at or below a point: of ground and bridges, of tiles' boxes, and of shown objects' boxes and
/// roofs.
LAIGE_API laige_status laige_world_surface_height(laige_world* world, laige_vec3 point, float* height,
                                                  laige_bool* found);

/// Whether any of those fills the point, or the line from there up by `height`. Touching does not count.
LAIGE_API laige_status laige_world_is_solid(laige_world* world, laige_vec3 point, float height, laige_bool* solid);

/// The height of the cell that an object at that point stands on, without its slope.
LAIGE_API laige_status laige_world_ground_height(laige_world* world, laige_vec2 at, int32_t* height);

/// The height of one tilemap's surface at a point; none is `found` where it has no tile.
LAIGE_API laige_status laige_world_height_at(laige_world* world, laige_tilemap_id tilemap, laige_vec2 at, float* height,
                                             laige_bool* found);

#endif
