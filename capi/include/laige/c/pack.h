// Packs, and what they hold. Any threads may use a pack at once.
#ifndef LAIGE_C_PACK_H
#define LAIGE_C_PACK_H

#include "base.h"

/// Keeps the file open, so a pack replaced on disk goes on reading as it was. Errors name the file.
LAIGE_API laige_status laige_pack_open(const char* path, laige_pack** pack);

/// The same for a file beside the running program, whatever the current folder is. `laige_add_pack` puts one there.
LAIGE_API laige_status laige_pack_open_beside_program(const char* name, laige_pack** pack);

/// Opens a copy of the bytes.
LAIGE_API laige_status laige_pack_copy_memory(const void* bytes, size_t size, laige_pack** pack);

/// Opens the bytes where they are. They must stay there, unchanged, until the pack and every world and renderer made
/// from it are destroyed.
LAIGE_API laige_status laige_pack_borrow_memory(const void* bytes, size_t size, laige_pack** pack);

/// Worlds and renderers that were made from it go on working.
LAIGE_API laige_status laige_pack_destroy(laige_pack* pack);

/// Whether the path that was opened now holds another file, or a changed one. It costs one `stat`.
LAIGE_API laige_status laige_pack_is_stale(laige_pack* pack, laige_bool* stale);

/// Opening leaves pixels and tile blocks to their first use. This decodes and verifies them all now.
LAIGE_API laige_status laige_pack_verify_all(laige_pack* pack);

/// In bytes.
LAIGE_API laige_status laige_pack_size(laige_pack* pack, uint64_t* size);

/// If scenes give the name to different art or clips, use `laige_world_find_sprite`.
LAIGE_API laige_status laige_pack_find_sprite(laige_pack* pack, const char* name, laige_sprite_id* sprite);
LAIGE_API laige_status laige_pack_find_clip(laige_pack* pack, laige_sprite_id sprite, const char* name,
                                            laige_clip_id* clip);

typedef uint8_t laige_depth_rule;
enum {
    LAIGE_DEPTH_RULE_SOLID = 0,      ///< What a camera would see of the same world in 3D.
    LAIGE_DEPTH_RULE_SCREEN_ROW = 1  ///< Painter's order by x + y - z, with no depth buffer.
};

typedef struct laige_scene {
    laige_string name;  ///< It lasts as long as the pack, as all names do.
    int32_t tick_rate;  ///< Ticks a second.
    laige_colour background;
    laige_depth_rule depth;
} laige_scene;

LAIGE_API laige_status laige_pack_list_scenes(laige_pack* pack, laige_scene* scenes, size_t capacity, size_t* count);

typedef struct laige_listed_clip {
    laige_clip_id id;
    laige_string name;
    laige_bool loops;
} laige_listed_clip;

LAIGE_API laige_status laige_pack_list_clips(laige_pack* pack, laige_sprite_id sprite, laige_listed_clip* clips,
                                             size_t capacity, size_t* count);

/// How many frames a sprite's `frame` may choose from.
LAIGE_API laige_status laige_pack_count_sprite_frames(laige_pack* pack, laige_sprite_id sprite, size_t* count);

#endif
