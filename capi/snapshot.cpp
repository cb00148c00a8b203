#include "held.hpp"

namespace laige::capi {

template <>
struct Held<laige_snapshot> final : Entry {
    explicit Held(Snapshot taken) : snapshot(std::move(taken)) {}

    Snapshot snapshot;
};

}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_status laige_snapshot_create(laige_world* world, laige_snapshot** snapshot) {
    return LAIGE_CHECK(world, snapshot).then([&] {
        return cpp(world).snapshot().and_then([&](const Snapshot& taken) { return make_handle(snapshot, taken); });
    });
}

laige_status laige_snapshot_share(laige_snapshot* snapshot, laige_snapshot** shared) {
    return LAIGE_CHECK(snapshot, shared).then([&] { return make_handle(shared, held(snapshot).snapshot); });
}

laige_status laige_snapshot_destroy(laige_snapshot* snapshot) {
    return LAIGE_DESTROY(snapshot);
}

laige_status laige_snapshot_tile(laige_snapshot* snapshot, laige_tilemap_id tilemap, laige_ivec2 at,
                                 laige_tile_id* tile) {
    return LAIGE_CHECK(snapshot, tile).then([&] {
        put(held(snapshot).snapshot.tile(to_cpp(tilemap), to_cpp(at)), tile);
    });
}

laige_status laige_snapshot_height(laige_snapshot* snapshot, laige_tilemap_id tilemap, laige_ivec2 at,
                                   int32_t* height) {
    return LAIGE_CHECK(snapshot, height).then([&] {
        put(held(snapshot).snapshot.height(to_cpp(tilemap), to_cpp(at)), height);
    });
}

laige_status laige_snapshot_slope(laige_snapshot* snapshot, laige_tilemap_id tilemap, laige_ivec2 at,
                                  laige_slope* slope) {
    return LAIGE_CHECK(snapshot, slope).then([&] {
        put(held(snapshot).snapshot.slope(to_cpp(tilemap), to_cpp(at)), slope);
    });
}

laige_status laige_snapshot_ground_height(laige_snapshot* snapshot, laige_ivec2 at, int32_t* height) {
    return LAIGE_CHECK(snapshot, height).then([&] { put(held(snapshot).snapshot.ground_height(to_cpp(at)), height); });
}

laige_status laige_snapshot_building(laige_snapshot* snapshot, laige_ivec2 at, laige_object_id* building) {
    return LAIGE_CHECK(snapshot, building).then([&] { put(held(snapshot).snapshot.building(to_cpp(at)), building); });
}

laige_status laige_snapshot_list_changes(laige_snapshot* snapshot, laige_snapshot* earlier, laige_ivec2* cells,
                                         size_t capacity, size_t* count) {
    return LAIGE_CHECK(snapshot, earlier, array(cells, capacity), count).then([&] {
        return put_list(held(snapshot).snapshot.changes_since(held(earlier).snapshot), cells, capacity, count);
    });
}
