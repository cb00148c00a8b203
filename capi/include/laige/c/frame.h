// A world's frame: begin it, add sprites, and build it. Then draw it, or pick from it.
#ifndef LAIGE_C_FRAME_H
#define LAIGE_C_FRAME_H

#include "base.h"
#include "camera.h"

typedef uint8_t laige_facing;
enum { LAIGE_FACING_CAMERA = 0, LAIGE_FACING_GROUND = 1 };

/// Pixels of the artist's picture, from its top-left corner.
typedef struct laige_pixel_rect {
    uint16_t x, y, width, height;
} laige_pixel_rect;

/// One sprite for one frame. Scale, flips and rotation apply in that order, about the pivot.
typedef struct laige_sprite {
    laige_sprite_id sprite;
    laige_vec3 at;
    laige_vec3 motion;     ///< How far it came in the last tick. A frame between ticks draws it on its way.
    laige_clip_id clip;    ///< In place of its default clip.
    laige_vec2 direction;  ///< On the ground; chooses among a clip's directions. Default: (1, 0).
    laige_vec2 scale;      ///< Default: (1, 1).
    float rotation;        ///< Radians, clockwise on screen.
    int32_t layer;
    int32_t frame;      ///< Shows this one of its frames, and no clip. Default: -1, for none.
    laige_colour tint;  ///< Default: opaque white.
    laige_material_id material;
    laige_depth_key key;  ///< With `has_key`, replaces the key, and with it the layer.
    laige_blend blend;
    laige_facing facing;
    laige_bool flip_x;
    laige_bool flip_y;
    laige_bool pickable;  ///< If not, picks see through it. Default: 1.
    laige_bool has_part;
    laige_bool has_key;
    laige_bool hidden_in_fog;  ///< Neither drawn nor picked where its cell's fog is at most `LAIGE_FOG_REMEMBERED`.
    int64_t started;           ///< The tick at which its clip began.
    uint64_t id;               ///< The game's own; a pick returns it.
    laige_pixel_rect part;     ///< With `has_part`, draws this much of the picture, where it is in the whole.
    laige_colour silhouette;   ///< What a card shows where it is hidden.
} laige_sprite;

LAIGE_API laige_sprite laige_sprite_default(void);

/// Forgets the last frame. `alpha` is how far this one is from the tick before (0) to the current one (1).
LAIGE_API laige_status laige_frame_begin(laige_world* world, const laige_camera* camera, double alpha);

/// Reads the array at once, and may be called any number of times. Past `max_sprites`, the oldest are dropped. It
/// stops at a sprite with a bad enum value. One with a bad id is left out, and counted in the frame's stats.
LAIGE_API laige_status laige_frame_add_sprites(laige_world* world, const laige_sprite* sprites, size_t count);

typedef struct laige_frame_stats {
    uint64_t dropped_sprites;  ///< The oldest past the budget.
    uint64_t dropped_screen_sprites;
    uint64_t invalid_sprites;  ///< With a sprite, font or material that the pack lacks, or another's clip or frame.
    uint64_t key_overrides;
    uint64_t decoded_chunks;
    uint64_t built_meshes;
    uint64_t lamps;          ///< Those that light the view.
    uint64_t dropped_lamps;  ///< The least important past `max_lamps`, and those with a value out of range.
} laige_frame_stats;

/// Culls, sorts and batches. Fails if the camera is invalid, a tile block is damaged, or the view holds more than
/// `max_tile_quads`. `stats` may be null. After adding more to a frame, build it again.
LAIGE_API laige_status laige_frame_build(laige_world* world, laige_frame_stats* stats);

#endif
