// A world's objects. What is done to one is done to those within it. A removed one's id is not found again.
#ifndef LAIGE_C_OBJECTS_H
#define LAIGE_C_OBJECTS_H

#include "base.h"
#include "frame.h"

/// What an object's `size` or `points` describe.
typedef uint8_t laige_outline;
enum {
    LAIGE_OUTLINE_POINT = 0,
    LAIGE_OUTLINE_RECTANGLE = 1,
    LAIGE_OUTLINE_ELLIPSE = 2,
    LAIGE_OUTLINE_POLYGON = 3,
    LAIGE_OUTLINE_POLYLINE = 4
};

/// An object as it is at the current tick. Its texts last as long as the pack, or if it was spawned, as long as it
/// does.
typedef struct laige_object {
    laige_string name;  ///< Within a prefab, after its parent's name and a dot.
    laige_string type;
    laige_sprite sprite;  ///< With `has_sprite`, which a spawn point, an area or a group has not.
    laige_object_id parent;
    laige_vec3 at;
    laige_vec2 size;       ///< Of a rectangle or an ellipse, whose box starts at `at`.
    laige_vec2 footprint;  ///< Of a building: tiles along x and y, centred on `at`. Zero for anything else.
    float rotation;
    laige_outline outline;
    laige_bool visible;  ///< Not if a parent is hidden.
    laige_bool has_sprite;
} laige_object;

LAIGE_API laige_status laige_object_get(laige_world* world, laige_object_id id, laige_object* object);

/// Lists the corners of a polygon or a polyline, from the object's position.
LAIGE_API laige_status laige_object_list_points(laige_world* world, laige_object_id id, laige_vec3* points,
                                                size_t capacity, size_t* count);

/// The first of that name.
LAIGE_API laige_status laige_world_find_object(laige_world* world, const char* name, laige_object_id* id);

/// No object's id has a greater `number`, so it can size a game's own array.
LAIGE_API laige_status laige_world_last_object_number(laige_world* world, uint32_t* number);

/// These scan all objects.
LAIGE_API laige_status laige_world_list_objects(laige_world* world, laige_object_id* ids, size_t capacity,
                                                size_t* count);
LAIGE_API laige_status laige_world_list_objects_of_type(laige_world* world, const char* type, laige_object_id* ids,
                                                        size_t capacity, size_t* count);

/// Those whose position, footprint or outline's box is at least partly in a box of the ground, hidden ones too. It
/// visits only those nearby. The box's high edges do not count, unless it is a point.
LAIGE_API laige_status laige_world_list_objects_in_area(laige_world* world, laige_vec2_range area, laige_object_id* ids,
                                                        size_t capacity, size_t* count);

/// A new object, with the same meaning as one in a scene.
typedef struct laige_spawn {
    const char* name;  ///< Each may be null.
    const char* type;
    laige_sprite sprite;     ///< As for `laige_object_restyle`. With a null id, it draws nothing. Default: a sprite's.
    laige_prefab_id prefab;  ///< Whose objects become its children.
    laige_vec2 at;
    float z;  ///< Without `has_z`, it stands on the ground.
    laige_bool has_z;
} laige_spawn;

LAIGE_API laige_spawn laige_spawn_default(void);

/// Past `max_spawned_objects` it is a budget error. `id` may be null.
LAIGE_API laige_status laige_object_spawn(laige_world* world, const laige_spawn* spawn, laige_object_id* id);
LAIGE_API laige_status laige_object_remove(laige_world* world, laige_object_id id);

typedef uint8_t laige_move;
enum {
    LAIGE_MOVE_GLIDE = 0,  ///< Frames between ticks draw it on its way.
    LAIGE_MOVE_JUMP = 1
};

/// To an exact point, or to stand on the ground. One with a path goes on along it from there.
LAIGE_API laige_status laige_object_move(laige_world* world, laige_object_id id, laige_vec3 at, laige_move how);
LAIGE_API laige_status laige_object_place_on_ground(laige_world* world, laige_object_id id, laige_vec2 at,
                                                    laige_move how);

LAIGE_API laige_status laige_object_show(laige_world* world, laige_object_id id, laige_bool shown);

/// Draws this object alone as `sprite`, but for its `at`, `motion` and `id`. A clip must be one of that sprite's.
LAIGE_API laige_status laige_object_restyle(laige_world* world, laige_object_id id, const laige_sprite* sprite);

#endif
