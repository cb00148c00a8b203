// What a built frame shows at a pixel or in a rectangle. It needs no OpenGL.
#ifndef LAIGE_C_PICKING_H
#define LAIGE_C_PICKING_H

#include "base.h"

typedef uint8_t laige_hit_kind;
enum { LAIGE_HIT_TILE = 0, LAIGE_HIT_OBJECT = 1, LAIGE_HIT_SPRITE = 2 };

typedef uint8_t laige_face;
enum { LAIGE_FACE_TOP = 0, LAIGE_FACE_LEFT = 1, LAIGE_FACE_RIGHT = 2 };

typedef struct laige_hit {
    laige_dvec3
        point;    ///< The point of the world that shows there. From `laige_frame_pick_all`, where the thing stands.
    uint64_t id;  ///< For a sprite.
    laige_object_id object;    ///< For an object.
    laige_tilemap_id tilemap;  ///< With `cell`, `height` and `face`, for a tile.
    laige_ivec2 cell;
    int32_t height;
    laige_depth_key key;
    laige_hit_kind kind;
    laige_face face;
} laige_hit;

/// What a pick may return. It sees through the rest, except that solid ground still hides things.
typedef struct laige_pick_filter {
    const laige_tilemap_id* tilemaps;  ///< If there are any, only their tiles. An id that the scene refuses has none.
    size_t tilemap_count;
    laige_bool tiles;    ///< Default: 1.
    laige_bool objects;  ///< Default: 1.
    laige_bool sprites;  ///< Default: 1.
} laige_pick_filter;

LAIGE_API laige_pick_filter laige_pick_filter_default(void);

/// What shows at a screen position inside the viewport, if anything is `found`. It sees through particles and parallax
/// images. `filter` may be null for the defaults.
LAIGE_API laige_status laige_frame_pick(laige_world* world, laige_dvec2 screen, const laige_pick_filter* filter,
                                        laige_hit* hit, laige_bool* found);

/// Lists each cell, object and sprite with a pickable pixel in a rectangle, covered or not. It includes the pixels of
/// both corners. Cells come first, then objects, and then sprites as they were added. `filter` may be null.
LAIGE_API laige_status laige_frame_pick_all(laige_world* world, laige_dvec2 corner, laige_dvec2 opposite,
                                            const laige_pick_filter* filter, laige_hit* hits, size_t capacity,
                                            size_t* count);

#endif
