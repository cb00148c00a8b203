#include "held.hpp"

using namespace laige;
using namespace laige::capi;

laige_status laige_world_list_visible_cells(laige_world* world, laige_vec3 eye, float radius, float height,
                                            laige_ivec2* cells, size_t capacity, size_t* count) {
    return LAIGE_CHECK(world, array(cells, capacity), count).then([&] {
        return cpp(world).visible_cells(to_cpp(eye), radius, height).and_then([&](const auto& visible) {
            return put_list(visible, cells, capacity, count);
        });
    });
}
