#include "held.hpp"

namespace laige::capi {

LAIGE_MIRROR(laige_object, Object) {
    LAIGE_FIELD(name);
    LAIGE_FIELD(type);
    LAIGE_OPTIONAL(sprite);
    LAIGE_FIELD(parent);
    LAIGE_FIELD(at);
    LAIGE_FIELD(size);
    LAIGE_FIELD(footprint);
    LAIGE_FIELD(rotation);
    LAIGE_FIELD(outline);
    LAIGE_FIELD(visible);
}

LAIGE_MIRROR(laige_spawn, Spawn) {
    LAIGE_FIELD(name);
    LAIGE_FIELD(type);
    LAIGE_FIELD(sprite);
    LAIGE_FIELD(prefab);
    LAIGE_FIELD(at);
    LAIGE_OPTIONAL(z);
}

}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_status laige_object_get(laige_world* world, laige_object_id id, laige_object* object) {
    return LAIGE_CHECK(world, object).then([&] { return put(cpp(world).objects().get(to_cpp(id)), object); });
}

laige_status laige_object_list_points(laige_world* world, laige_object_id id, laige_vec3* points, size_t capacity,
                                      size_t* count) {
    return LAIGE_CHECK(world, array(points, capacity), count).then([&] {
        return cpp(world).objects().get(to_cpp(id)).and_then([&](const Object& object) {
            return put_items(object.points.size(), points, capacity, count,
                             [&](size_t index) { return to_c<laige_vec3>(object.points[index].at); });
        });
    });
}

laige_status laige_world_find_object(laige_world* world, const char* name, laige_object_id* id) {
    return LAIGE_CHECK(world, name, id).then([&] { return put(cpp(world).objects().find(name), id); });
}

laige_status laige_world_last_object_number(laige_world* world, uint32_t* number) {
    return LAIGE_CHECK(world, number).then([&] { put(cpp(world).objects().size(), number); });
}

laige_status laige_world_list_objects(laige_world* world, laige_object_id* ids, size_t capacity, size_t* count) {
    return LAIGE_CHECK(world, array(ids, capacity), count).then([&] {
        return put_list(cpp(world).objects().all(), ids, capacity, count);
    });
}

laige_status laige_world_list_objects_of_type(laige_world* world, const char* type, laige_object_id* ids,
                                              size_t capacity, size_t* count) {
    return LAIGE_CHECK(world, type, array(ids, capacity), count).then([&] {
        return put_list(cpp(world).objects().of_type(type), ids, capacity, count);
    });
}

laige_status laige_world_list_objects_in_area(laige_world* world, laige_vec2_range area, laige_object_id* ids,
                                              size_t capacity, size_t* count) {
    return LAIGE_CHECK(world, array(ids, capacity), count).then([&] {
        return put_list(cpp(world).objects().in_area(to_cpp(area)), ids, capacity, count);
    });
}

laige_spawn laige_spawn_default() {
    return default_of<laige_spawn>();
}

laige_status laige_object_spawn(laige_world* world, const laige_spawn* spawn, laige_object_id* id) {
    return LAIGE_CHECK(world, spawn).then([&] {
        return put_if_wanted(cpp(world).objects().spawn(to_cpp(*spawn)), id);
    });
}

laige_status laige_object_remove(laige_world* world, laige_object_id id) {
    return LAIGE_CHECK(world).then([&] { return cpp(world).objects().remove(to_cpp(id)); });
}

laige_status laige_object_move(laige_world* world, laige_object_id id, laige_vec3 at, laige_move how) {
    return LAIGE_CHECK(world, one_of<Move>(how)).then([&] {
        return cpp(world).objects().move(to_cpp(id), to_cpp(at), static_cast<Move>(how));
    });
}

laige_status laige_object_place_on_ground(laige_world* world, laige_object_id id, laige_vec2 at, laige_move how) {
    return LAIGE_CHECK(world, one_of<Move>(how)).then([&] {
        return cpp(world).objects().place_on_ground(to_cpp(id), to_cpp(at), static_cast<Move>(how));
    });
}

laige_status laige_object_show(laige_world* world, laige_object_id id, laige_bool shown) {
    return LAIGE_CHECK(world).then([&] { return cpp(world).objects().show(to_cpp(id), shown != 0); });
}

laige_status laige_object_restyle(laige_world* world, laige_object_id id, const laige_sprite* sprite) {
    return LAIGE_CHECK(world, sprite).then([&] { return cpp(world).objects().restyle(to_cpp(id), to_cpp(*sprite)); });
}
