// The game's own data on a scene, a tile, a tilemap or an object. Nested values have dotted names: loot.0.item.
#ifndef LAIGE_C_PROPERTIES_H
#define LAIGE_C_PROPERTIES_H

#include "base.h"

typedef uint8_t laige_value_kind;
enum {
    LAIGE_VALUE_NULL = 0,
    LAIGE_VALUE_BOOLEAN = 1,
    LAIGE_VALUE_INTEGER = 2,
    LAIGE_VALUE_REAL = 3,
    LAIGE_VALUE_TEXT = 4
};

/// laige reads only the field that `kind` names, and writes zero to the others, except that an integer is also given
/// as `real`. All zeros is the default.
typedef struct laige_value {
    /// It lasts as long as the pack, or if the game has set any of an object's properties, until it next changes them.
    laige_string text;
    int64_t integer;
    double real;
    laige_bool boolean;
    laige_value_kind kind;
} laige_value;

LAIGE_API laige_value laige_value_default(void);

/// A missing property is `LAIGE_VALUE_NULL`. A tile or a tilemap that the scene lacks has no properties.
LAIGE_API laige_status laige_scene_property(laige_world* world, const char* name, laige_value* value);
LAIGE_API laige_status laige_tile_property(laige_world* world, laige_tile_id tile, const char* name,
                                           laige_value* value);
LAIGE_API laige_status laige_tilemap_property(laige_world* world, laige_tilemap_id tilemap, const char* name,
                                              laige_value* value);
LAIGE_API laige_status laige_object_property(laige_world* world, laige_object_id id, const char* name,
                                             laige_value* value);

typedef struct laige_property {
    laige_string name;  ///< It lasts as long as a value's text.
    laige_value value;
} laige_property;

LAIGE_API laige_status laige_scene_list_properties(laige_world* world, laige_property* properties, size_t capacity,
                                                   size_t* count);
LAIGE_API laige_status laige_tile_list_properties(laige_world* world, laige_tile_id tile, laige_property* properties,
                                                  size_t capacity, size_t* count);
LAIGE_API laige_status laige_tilemap_list_properties(laige_world* world, laige_tilemap_id tilemap,
                                                     laige_property* properties, size_t capacity, size_t* count);
LAIGE_API laige_status laige_object_list_properties(laige_world* world, laige_object_id id, laige_property* properties,
                                                    size_t capacity, size_t* count);

/// Copies the name and any text. `LAIGE_VALUE_NULL` takes the property away.
LAIGE_API laige_status laige_object_set_property(laige_world* world, laige_object_id id, const char* name,
                                                 const laige_value* value);

#endif
