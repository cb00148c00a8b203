#include "held.hpp"

namespace laige::capi {

[[maybe_unused]] const bool links_light = (add_light = with_light) != nullptr;

LAIGE_MIRROR(laige_sun, Sun) {
    LAIGE_FIELD(towards);
    LAIGE_FIELD(colour);
}

LAIGE_MIRROR(laige_lamp, Lamp) {
    LAIGE_FIELD(at);
    LAIGE_FIELD(radius);
    LAIGE_FIELD(colour);
    LAIGE_FIELD(intensity);
    LAIGE_FIELD(flicker);
    LAIGE_FIELD(seed);
    LAIGE_FIELD(shadows);
}

LAIGE_SAME_PLACE(laige_ivec2, glm::ivec2, x);
LAIGE_SAME_PLACE(laige_ivec2, glm::ivec2, y);

static_assert(LAIGE_FOG_UNSEEN == fog_unseen && LAIGE_FOG_REMEMBERED == fog_remembered && LAIGE_FOG_SEEN == fog_seen);
static_assert(LAIGE_MAX_FOG_SIDE == max_fog_side);

}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_status laige_light_start(laige_world* world) {
    return LAIGE_CHECK(world).then([&] { cpp(world).lighting(); });
}

laige_status laige_light_ambient(laige_world* world, laige_colour* ambient) {
    return LAIGE_CHECK(world, ambient).then([&] { put(cpp(world).lighting().ambient(), ambient); });
}

laige_status laige_light_set_ambient(laige_world* world, laige_colour ambient) {
    return LAIGE_CHECK(world).then([&] { cpp(world).lighting().set_ambient(to_cpp(ambient)); });
}

laige_sun laige_sun_default() {
    return default_of<laige_sun>();
}

laige_status laige_light_sun(laige_world* world, laige_sun* sun) {
    return LAIGE_CHECK(world, sun).then([&] { put(cpp(world).lighting().sun(), sun); });
}

laige_status laige_light_set_sun(laige_world* world, const laige_sun* sun) {
    return LAIGE_CHECK(world, sun).then([&] { return cpp(world).lighting().set_sun(to_cpp(*sun)); });
}

laige_lamp laige_lamp_default() {
    return default_of<laige_lamp>();
}

laige_status laige_frame_add_lamps(laige_world* world, const laige_lamp* lamps, size_t count) {
    return LAIGE_CHECK(world, array(lamps, count)).then([&] {
        return held(world).frame_to_change().and_then([&](Frame* frame) {
            return for_each_item("lamps", lamps, count, [&](const Lamp& lamp) { frame->add_lamp(lamp); });
        });
    });
}

laige_status laige_fog_fill(laige_world* world, laige_fog_level level) {
    return LAIGE_CHECK(world).then([&] { cpp(world).lighting().fill_fog(level); });
}

laige_status laige_fog_limit(laige_world* world, laige_fog_level level) {
    return LAIGE_CHECK(world).then([&] { cpp(world).lighting().limit_fog(level); });
}

laige_status laige_fog_write(laige_world* world, laige_cell_rect rect, const laige_fog_level* levels, size_t count) {
    return LAIGE_CHECK(world, array(levels, count)).then([&] {
        return cpp(world).lighting().write_fog(to_cpp(rect), {levels, count});
    });
}

laige_status laige_fog_set(laige_world* world, const laige_ivec2* cells, size_t count, laige_fog_level level) {
    return LAIGE_CHECK(world, array(cells, count)).then([&] {
        return cpp(world).lighting().set_fog({reinterpret_cast<const glm::ivec2*>(cells), count}, level);
    });
}

laige_status laige_fog_read(laige_world* world, laige_cell_rect rect, laige_fog_level* levels, size_t count) {
    return LAIGE_CHECK(world, array(levels, count)).then([&] {
        return cpp(world).lighting().read_fog(to_cpp(rect), {levels, count});
    });
}

laige_status laige_fog_at(laige_world* world, laige_ivec2 cell, laige_fog_level* level) {
    return LAIGE_CHECK(world, level).then([&] { put(cpp(world).lighting().fog_at(to_cpp(cell)), level); });
}

laige_status laige_fog_area(laige_world* world, laige_cell_rect* area) {
    return LAIGE_CHECK(world, area).then([&] { put(cpp(world).lighting().fog_area(), area); });
}
