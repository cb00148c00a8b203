// Light, lamps and fog. A world starts with its scene's. None of this is an edit, so none is saved with those.
#ifndef LAIGE_C_LIGHT_H
#define LAIGE_C_LIGHT_H

#include "base.h"

/// The static library leaves light out of a game that calls nothing of light, lamps or fog. A game that only draws a
/// lit scene calls this once. With the shared library it is not needed, and does no harm.
LAIGE_API laige_status laige_light_start(laige_world* world);

/// What reaches everywhere. Light only darkens, so under white the sun and the lamps add nothing.
LAIGE_API laige_status laige_light_ambient(laige_world* world, laige_colour* ambient);
LAIGE_API laige_status laige_light_set_ambient(laige_world* world, laige_colour ambient);

typedef struct laige_sun {
    laige_vec3 towards;   ///< In tiles and steps. Unless it points up, the sun has set. Default: (0, 0, 1).
    laige_colour colour;  ///< Default: opaque black, for no light.
} laige_sun;

LAIGE_API laige_sun laige_sun_default(void);

LAIGE_API laige_status laige_light_sun(laige_world* world, laige_sun* sun);

/// A refused sun changes nothing.
LAIGE_API laige_status laige_light_set_sun(laige_world* world, const laige_sun* sun);

/// At a distance d it adds `colour * intensity * (1 - d / radius)^2`.
typedef struct laige_lamp {
    laige_vec3 at;
    float radius;         ///< In tiles, from 1/16 to 60. Default: 5.
    laige_colour colour;  ///< Default: opaque white.
    float intensity;      ///< From 0 to 4. Default: 1.
    float flicker;        ///< The share of its light that comes and goes with the ticks, from 0 to 1.
    uint32_t seed;        ///< Lamps with one seed flicker together.
    laige_bool shadows;   ///< Without them it shines through everything. Default: 1.
} laige_lamp;

LAIGE_API laige_lamp laige_lamp_default(void);

/// For this frame alone. One with a value out of range is dropped, and counted in the frame's stats.
LAIGE_API laige_status laige_frame_add_lamps(laige_world* world, const laige_lamp* lamps, size_t count);

/// A cell's fog multiplies the colour of all that is there, by its level over 255. Any level will do.
typedef uint8_t laige_fog_level;
enum { LAIGE_FOG_UNSEEN = 0, LAIGE_FOG_REMEMBERED = 128, LAIGE_FOG_SEEN = 255 };

/// The cells written since `laige_fog_fill` must fit a square of this side.
enum { LAIGE_MAX_FOG_SIDE = 4096 };

/// Gives every cell of the world that level. With `LAIGE_FOG_SEEN` there is no fog.
LAIGE_API laige_status laige_fog_fill(laige_world* world, laige_fog_level level);

/// Lowers every cell that is above that level to it. With `LAIGE_FOG_REMEMBERED`, what was seen is remembered.
LAIGE_API laige_status laige_fog_limit(laige_world* world, laige_fog_level level);

/// `count` is the rectangle's area, for its cells row by row, or 1 for one level in all. These two allocate when the
/// box of the written cells grows, and change nothing if they are refused.
LAIGE_API laige_status laige_fog_write(laige_world* world, laige_cell_rect rect, const laige_fog_level* levels,
                                       size_t count);
LAIGE_API laige_status laige_fog_set(laige_world* world, const laige_ivec2* cells, size_t count, laige_fog_level level);

/// `count` is the rectangle's area.
LAIGE_API laige_status laige_fog_read(laige_world* world, laige_cell_rect rect, laige_fog_level* levels, size_t count);
LAIGE_API laige_status laige_fog_at(laige_world* world, laige_ivec2 cell, laige_fog_level* level);

/// The box round the cells written since `laige_fog_fill`. All others have one level.
LAIGE_API laige_status laige_fog_area(laige_world* world, laige_cell_rect* area);

/// The cells whose middles are within `radius` tiles of an eye and in its sight, row by row. The solids that cast
/// shadows hide what is behind them, but not their own cells. The eye looks at a point `height` steps above each
/// cell's floor; 1 is usual. The radius is at most 128, and room for `(2 * radius + 1)^2` cells is always enough.
LAIGE_API laige_status laige_world_list_visible_cells(laige_world* world, laige_vec3 eye, float radius, float height,
                                                      laige_ivec2* cells, size_t capacity, size_t* count);

#endif
