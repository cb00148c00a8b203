#include "held.hpp"

namespace laige::capi {

LAIGE_MIRROR(laige_hit, Hit) {
    LAIGE_FIELD(point);
    LAIGE_FIELD(id);
    LAIGE_FIELD(object);
    LAIGE_FIELD(tilemap);
    LAIGE_FIELD(cell);
    LAIGE_FIELD(height);
    LAIGE_FIELD(key);
    LAIGE_FIELD(kind);
    LAIGE_FIELD(face);
}

LAIGE_MIRROR(laige_pick_filter, PickFilter) {
    LAIGE_IDS(tilemaps, tilemap_count);
    LAIGE_FIELD(tiles);
    LAIGE_FIELD(objects);
    LAIGE_FIELD(sprites);
}

namespace {

PickFilter filter_of(laige_world* world, const laige_pick_filter* filter) {
    PickFilter chosen = to_cpp_or_default(filter);
    if (filter) chosen.tilemaps = convert_ids(filter->tilemaps, filter->tilemap_count, held(world).tilemaps);
    return chosen;
}

}  // namespace
}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_pick_filter laige_pick_filter_default() {
    return default_of<laige_pick_filter>();
}

laige_status laige_frame_pick(laige_world* world, laige_dvec2 screen, const laige_pick_filter* filter, laige_hit* hit,
                              laige_bool* found) {
    return LAIGE_CHECK(world, or_null(filter), hit, found).then([&] {
        const Frame* frame = held(world).frame;
        put(frame ? frame->pick(to_cpp(screen), filter_of(world, filter)) : std::nullopt, hit, found);
    });
}

laige_status laige_frame_pick_all(laige_world* world, laige_dvec2 corner, laige_dvec2 opposite,
                                  const laige_pick_filter* filter, laige_hit* hits, size_t capacity, size_t* count) {
    return LAIGE_CHECK(world, or_null(filter), array(hits, capacity), count).then([&] {
        const Frame* frame = held(world).frame;
        if (!frame) return put_count(0, capacity, count);
        return put_list(frame->pick_all(to_cpp(corner), to_cpp(opposite), filter_of(world, filter)), hits, capacity,
                        count);
    });
}
