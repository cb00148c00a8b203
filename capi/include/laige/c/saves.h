// Saving and restoring a world's edits. Saves go by names, and so outlast updates of the scene.
#ifndef LAIGE_C_SAVES_H
#define LAIGE_C_SAVES_H

#include "base.h"

/// Tints and tilemaps that a save leaves out are the pack's again after a restore. Objects are then left alone.
typedef struct laige_save_options {
    const laige_tilemap_id* without_tilemaps;
    size_t without_tilemap_count;
    laige_bool tints;    ///< Default: 1.
    laige_bool objects;  ///< Default: 1.
} laige_save_options;

LAIGE_API laige_save_options laige_save_options_default(void);

/// All in which cells and objects differ from the pack's, as bytes for the game to store. They are the world's, and
/// last until it is next saved or is destroyed. `options` may be null.
LAIGE_API laige_status laige_world_save_edits(laige_world* world, const laige_save_options* options, const void** bytes,
                                              size_t* size);

typedef uint8_t laige_name_kind;
enum {
    LAIGE_NAME_SCENE = 0,
    LAIGE_NAME_TILE = 1,
    LAIGE_NAME_TILEMAP = 2,
    LAIGE_NAME_SPRITE = 3,
    LAIGE_NAME_CLIP = 4,
    LAIGE_NAME_MATERIAL = 5,
    LAIGE_NAME_PREFAB = 6,
    LAIGE_NAME_OBJECT = 7
};

/// Asked once about each name that the save uses and the scene has lost. It gives the name to use in its place, or ""
/// to drop the changes that need it, or null to refuse the save. For a tile, "." is an empty cell. The answer is
/// copied as soon as it returns. Meanwhile, calls on that world are refused.
typedef const char* (*laige_replace_callback)(void* user, laige_name_kind kind, const char* name);

/// All zeros is the default.
typedef struct laige_restore_options {
    laige_replace_callback replace;
    void* user;  ///< For the callback.
} laige_restore_options;

LAIGE_API laige_restore_options laige_restore_options_default(void);

/// Replaces all edits with saved ones. Bytes that are damaged, use a name that the scene has lost or exceed this
/// world's budgets are refused, and change nothing. Spawned objects get new ids. `options` may be null.
LAIGE_API laige_status laige_world_restore_edits(laige_world* world, const void* bytes, size_t size,
                                                 const laige_restore_options* options);

#endif
