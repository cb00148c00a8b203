// The version, errors, handles, ids and the small values that every topic uses.
#ifndef LAIGE_C_BASE_H
#define LAIGE_C_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define LAIGE_LINKAGE extern "C"
#else
#define LAIGE_LINKAGE extern
#endif

// On Windows, defining LAIGE_SHARED saves a jump in each call of the DLL. Without it, either library links.
#if defined(_WIN32) && defined(LAIGE_SHARED)
#define LAIGE_API LAIGE_LINKAGE __declspec(dllimport)
#elif !defined(_WIN32) && defined(__GNUC__)
#define LAIGE_API LAIGE_LINKAGE __attribute__((visibility("default")))
#else
#define LAIGE_API LAIGE_LINKAGE
#endif

/// This header's version. Structs may change with the major or the minor number.
enum { LAIGE_VERSION_MAJOR = 0, LAIGE_VERSION_MINOR = 2, LAIGE_VERSION_PATCH = 0 };

typedef struct laige_version {
    int32_t major, minor, patch;
} laige_version;

/// The version of the library that was loaded.
LAIGE_API laige_version laige_library_version(void);

typedef int32_t laige_status;
enum {
    LAIGE_OK = 0,
    LAIGE_ERROR_INVALID = 1,      ///< An argument breaks a rule. Null pointers and stale handles do.
    LAIGE_ERROR_NOT_FOUND = 2,    ///< Nothing has that name, or an id is null, unknown or from elsewhere.
    LAIGE_ERROR_BUDGET = 3,       ///< A capacity would be exceeded.
    LAIGE_ERROR_IO = 4,           ///< The operating system refused a read.
    LAIGE_ERROR_DAMAGED = 5,      ///< The bytes are not a whole, consistent pack or set of saved edits.
    LAIGE_ERROR_UNSUPPORTED = 6,  ///< A newer format, or a graphics driver that lacks something.
    LAIGE_ERROR_MEMORY = 100,     ///< An allocation failed. The call may be half done.
    LAIGE_ERROR_EXCEPTION = 101   ///< Another C++ exception was stopped, such as a callback's. The same holds.
};

/// Why this thread's last failed call failed, or "". It is never null, and lasts until the thread's next failure.
LAIGE_API const char* laige_error_message(void);

/// Handles. Each is a number in the form of a pointer, and points to nothing. Null is never a valid one.
typedef struct laige_pack laige_pack;
typedef struct laige_world laige_world;
typedef struct laige_renderer laige_renderer;
typedef struct laige_rig laige_rig;
typedef struct laige_particles laige_particles;
typedef struct laige_snapshot laige_snapshot;
typedef struct laige_clock laige_clock;
typedef struct laige_sorter laige_sorter;

// An id's `number` is one more than its place in a list, so an id of all zeros is null.

/// These five hold in every scene of their pack.
typedef struct laige_sprite_id {
    uint32_t number;
} laige_sprite_id;

typedef struct laige_clip_id {
    uint32_t number;
} laige_clip_id;

typedef struct laige_image_id {
    uint32_t number;
} laige_image_id;

typedef struct laige_material_id {
    uint32_t number;
} laige_material_id;

typedef struct laige_font_id {
    uint32_t number;
} laige_font_id;

/// These six bear the mark of the `scene` that handed them out, and other scenes refuse them. With a mark of 0, one
/// means that place in any scene.
typedef struct laige_tile_id {
    uint32_t number, scene;
} laige_tile_id;

typedef struct laige_tilemap_id {
    uint32_t number, scene;
} laige_tilemap_id;

typedef struct laige_parallax_id {
    uint32_t number, scene;
} laige_parallax_id;

typedef struct laige_prefab_id {
    uint32_t number, scene;
} laige_prefab_id;

/// A place that is used again has a new `generation`, so compare that as well as the number.
typedef struct laige_object_id {
    uint32_t number, scene, generation;
} laige_object_id;

typedef struct laige_emitter_id {
    uint32_t number, scene, generation;
} laige_emitter_id;

/// laige writes 0 or 1, and takes anything but 0 as true.
typedef uint8_t laige_bool;

/// UTF-8 with no NUL at its end.
typedef struct laige_string {
    const char* data;
    size_t size;
} laige_string;

typedef struct laige_ivec2 {
    int32_t x, y;
} laige_ivec2;

typedef struct laige_vec2 {
    float x, y;
} laige_vec2;

typedef struct laige_vec3 {
    float x, y, z;
} laige_vec3;

typedef struct laige_vec4 {
    float x, y, z, w;
} laige_vec4;

typedef struct laige_dvec2 {
    double x, y;
} laige_dvec2;

typedef struct laige_dvec3 {
    double x, y, z;
} laige_dvec3;

/// Both ends of a range are included.
typedef struct laige_int_range {
    int32_t low, high;
} laige_int_range;

typedef struct laige_double_range {
    double low, high;
} laige_double_range;

typedef struct laige_ivec2_range {
    laige_ivec2 low, high;
} laige_ivec2_range;

typedef struct laige_vec2_range {
    laige_vec2 low, high;
} laige_vec2_range;

typedef struct laige_dvec2_range {
    laige_dvec2 low, high;
} laige_dvec2_range;

typedef struct laige_dvec3_range {
    laige_dvec3 low, high;
} laige_dvec3_range;

/// A run of another array's items.
typedef struct laige_run {
    uint32_t first, count;
} laige_run;

/// sRGB with straight alpha. Opaque white is the tint that changes nothing.
typedef struct laige_colour {
    uint8_t r, g, b, a;
} laige_colour;

/// How many steps, from 0 to 9, a cell's corners are above its height: at (x, y), (x+1, y), (x+1, y+1) and (x, y+1).
typedef struct laige_slope {
    uint8_t rises[4];
} laige_slope;

typedef struct laige_cell_rect {
    laige_ivec2 corner;  ///< The cell with the least x and y.
    laige_ivec2 size;
} laige_cell_rect;

typedef uint8_t laige_blend;
enum { LAIGE_BLEND_ALPHA = 0, LAIGE_BLEND_ADDITIVE = 1, LAIGE_BLEND_SCREEN = 2, LAIGE_BLEND_MULTIPLY = 3 };

/// Things draw in ascending order of their keys.
typedef uint32_t laige_depth_key;

#endif
