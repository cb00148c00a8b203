// Worlds, and their names, lists and layers. Use a world from one thread at a time, even to read it.
#ifndef LAIGE_C_WORLD_H
#define LAIGE_C_WORLD_H

#include "base.h"
#include "pack.h"

typedef uint8_t laige_warning_kind;
enum {
    LAIGE_WARNING_DROPPED_SPRITES = 0,
    LAIGE_WARNING_INVALID_SPRITES = 1,
    LAIGE_WARNING_KEY_OVERRIDES = 2,
    LAIGE_WARNING_DROPPED_LAMPS = 3
};

/// Called by `laige_frame_build`, at most once for each kind. Meanwhile, calls on that world are refused.
typedef void (*laige_warning_callback)(void* user, laige_warning_kind kind, uint64_t count);

/// Storage is reserved at set-up, and costs memory only once it is used. docs/runtime.md explains the budgets.
typedef struct laige_world_options {
    const char* scene;             ///< Null or empty for the pack's first.
    uint32_t max_sprites;          ///< In a frame. Default: 10,000.
    uint32_t max_screen_sprites;   ///< Each glyph of a text is one. Default: 10,000.
    uint32_t max_spawned_objects;  ///< Default: 1,000,000.
    uint32_t max_new_emitters;     ///< Default: 64.
    uint32_t cached_chunks;        ///< Default: 4,096.
    uint32_t max_edited_chunks;    ///< Default: 16,384.
    uint32_t max_new_chunks;       ///< Default: 16,384.
    uint32_t reserved_tile_quads;  ///< Default: 2^18.
    uint32_t max_tile_quads;       ///< Default: 2^23.
    uint32_t max_lamps;            ///< That light one view, up to 1,024. Default: 256.
    /// If null, the world tells standard error once of each kind but key overrides.
    laige_warning_callback on_warning;
    void* user;  ///< For the callback.
} laige_world_options;

LAIGE_API laige_world_options laige_world_options_default(void);

/// One scene of a pack, with its light and its live edits. `options` may be null for the defaults.
LAIGE_API laige_status laige_world_create(laige_pack* pack, const laige_world_options* options, laige_world** world);
LAIGE_API laige_status laige_world_destroy(laige_world* world);

/// A new handle on the world's pack, for the caller to destroy.
LAIGE_API laige_status laige_world_share_pack(laige_world* world, laige_pack** pack);

LAIGE_API laige_status laige_world_scene(laige_world* world, laige_scene* scene);

/// Look-ups scan the names, so keep the ids.
LAIGE_API laige_status laige_world_find_tile(laige_world* world, const char* name, laige_tile_id* tile);
LAIGE_API laige_status laige_world_find_tilemap(laige_world* world, const char* name, laige_tilemap_id* tilemap);
LAIGE_API laige_status laige_world_find_sprite(laige_world* world, const char* name, laige_sprite_id* sprite);
LAIGE_API laige_status laige_world_find_parallax(laige_world* world, const char* name, laige_parallax_id* layer);
LAIGE_API laige_status laige_world_find_emitter(laige_world* world, const char* name, laige_emitter_id* emitter);
LAIGE_API laige_status laige_world_find_material(laige_world* world, const char* name, laige_material_id* material);
LAIGE_API laige_status laige_world_find_font(laige_world* world, const char* name, laige_font_id* font);
LAIGE_API laige_status laige_world_find_prefab(laige_world* world, const char* name, laige_prefab_id* prefab);

/// The number of the layer that a tilemap, or a layer of an imported map, is on.
LAIGE_API laige_status laige_world_find_layer(laige_world* world, const char* name, int32_t* layer);

/// Empty for an id that is null, unknown or another scene's.
LAIGE_API laige_status laige_world_tile_name(laige_world* world, laige_tile_id tile, laige_string* name);
LAIGE_API laige_status laige_world_tilemap_name(laige_world* world, laige_tilemap_id tilemap, laige_string* name);

typedef uint8_t laige_tilemap_kind;
enum { LAIGE_TILEMAP_GROUND = 0, LAIGE_TILEMAP_OVERLAY = 1, LAIGE_TILEMAP_UPRIGHT = 2, LAIGE_TILEMAP_WATER = 3 };

typedef struct laige_listed_tilemap {
    laige_tilemap_id id;
    laige_string name;
    int32_t layer;
    laige_tilemap_kind kind;
    laige_bool follows_ground;  ///< Its cells have no heights of their own to edit.
} laige_listed_tilemap;

typedef struct laige_listed_tile {
    laige_tile_id id;
    laige_string name;
} laige_listed_tile;

typedef struct laige_listed_sprite {
    laige_sprite_id id;
    laige_string name;
} laige_listed_sprite;

/// In the scene's order.
LAIGE_API laige_status laige_world_list_tilemaps(laige_world* world, laige_listed_tilemap* tilemaps, size_t capacity,
                                                 size_t* count);
LAIGE_API laige_status laige_world_list_tiles(laige_world* world, laige_listed_tile* tiles, size_t capacity,
                                              size_t* count);
LAIGE_API laige_status laige_world_list_sprites(laige_world* world, laige_listed_sprite* sprites, size_t capacity,
                                                size_t* count);

/// What is hidden is neither drawn nor picked, but can still be stood on. An unknown layer is ignored.
LAIGE_API laige_status laige_world_show_layer(laige_world* world, int32_t layer, laige_bool shown);
LAIGE_API laige_status laige_world_is_layer_shown(laige_world* world, int32_t layer, laige_bool* shown);
LAIGE_API laige_status laige_world_show_tilemap(laige_world* world, laige_tilemap_id tilemap, laige_bool shown);

/// Multiplies all of a tilemap's art, in place of the scene's `tint`. It takes constant time, and edits no cell.
LAIGE_API laige_status laige_world_set_tilemap_tint(laige_world* world, laige_tilemap_id tilemap, laige_colour tint);
LAIGE_API laige_status laige_world_tilemap_tint(laige_world* world, laige_tilemap_id tilemap, laige_colour* tint);

/// For every sprite with that material. A parameter of fewer than four numbers takes the first.
LAIGE_API laige_status laige_world_set_parameter(laige_world* world, laige_material_id material, const char* name,
                                                 laige_vec4 value);

/// A rectangle of the projection's pixels at zoom 1.
typedef struct laige_pixel_box {
    laige_dvec2 min, max;
} laige_pixel_box;

/// The box round all that is drawn but repeating images; none is `found` in an empty scene. Parallax goes by the
/// `camera`'s position, or if that is null stays at rest. The pixels are those of that turn.
LAIGE_API laige_status laige_world_bounds(laige_world* world, const laige_dvec2* camera, int32_t turn,
                                          laige_pixel_box* box, laige_bool* found);

#endif
