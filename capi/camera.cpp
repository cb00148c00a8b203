#include "held.hpp"

namespace laige::capi {

LAIGE_MIRROR(laige_ray, Ray) {
    LAIGE_FIELD(origin);
    LAIGE_FIELD(direction);
}

LAIGE_MIRROR(laige_rig_settings, CameraSettings) {
    LAIGE_FIELD(center);
    LAIGE_FIELD(zoom);
    LAIGE_FIELD(zoom_range);
    LAIGE_FIELD(bounds);
    LAIGE_FIELD(smoothing);
    LAIGE_FIELD(snap);
    LAIGE_FIELD(cut);
    LAIGE_FIELD(turn);
}

template <>
struct Held<laige_rig> final : Entry {
    explicit Held(World& owner) : world(&owner) {}
    explicit Held(const Projection& projection) : own(projection) {}

    /// A world aims its rig whenever it is asked for it.
    CameraRig& rig() { return own ? *own : world->camera(); }

    World* world = nullptr;
    std::optional<CameraRig> own;
};

namespace {

Result<Projection> projection_of(const laige_projection* projection) {
    return Projection::create(to_cpp(projection->axis_x), to_cpp(projection->axis_y), projection->step);
}

Result<View> view_of(const laige_projection* projection, const laige_camera* camera) {
    return projection_of(projection).map([&](const Projection& valid) { return View(valid, to_cpp(*camera)); });
}

}  // namespace
}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_projection laige_projection_default() {
    return default_of<laige_projection>();
}

laige_status laige_projection_diamond(laige_dvec2 tile, double step, laige_projection* projection) {
    return LAIGE_CHECK(projection).then([&] { return put(Projection::diamond(to_cpp(tile), step), projection); });
}

laige_status laige_projection_top_down(laige_dvec2 tile, double step, laige_projection* projection) {
    return LAIGE_CHECK(projection).then([&] { return put(Projection::top_down(to_cpp(tile), step), projection); });
}

laige_status laige_world_projection(laige_world* world, laige_projection* projection) {
    return LAIGE_CHECK(world, projection).then([&] { put(cpp(world).projection(), projection); });
}

laige_status laige_projection_tile_size(const laige_projection* projection, laige_dvec2* size) {
    return LAIGE_CHECK(projection, size).then([&] {
        return put(projection_of(projection).map(&Projection::tile_size), size);
    });
}

laige_status laige_projection_to_pixels(const laige_projection* projection, laige_dvec3 point, laige_dvec2* pixel) {
    return LAIGE_CHECK(projection, pixel).then([&] {
        return projection_of(projection).map([&](const Projection& valid) {
            put(valid.to_pixels(to_cpp(point)), pixel);
        });
    });
}

laige_status laige_projection_to_ground(const laige_projection* projection, laige_dvec2 pixel, double z,
                                        laige_dvec2* point) {
    return LAIGE_CHECK(projection, point).then([&] {
        return projection_of(projection).map([&](const Projection& valid) {
            put(valid.to_ground(to_cpp(pixel), z), point);
        });
    });
}

laige_status laige_projection_depth_key(const laige_projection* projection, laige_depth_rule rule, laige_vec2 at,
                                        int32_t height, int32_t layer, laige_depth_key* key) {
    return LAIGE_CHECK(projection, one_of<DepthRule>(rule), key).then([&] {
        return projection_of(projection).map([&](const Projection& valid) {
            put(key_under(static_cast<DepthRule>(rule), valid.row(at.x, at.y), height, layer), key);
        });
    });
}

laige_camera laige_camera_default() {
    return default_of<laige_camera>();
}

laige_status laige_view_world_to_screen(const laige_projection* projection, const laige_camera* camera,
                                        laige_dvec3 point, laige_dvec2* screen) {
    return LAIGE_CHECK(projection, camera, screen).then([&] {
        return view_of(projection, camera).map([&](const View& view) {
            put(view.world_to_screen(to_cpp(point)), screen);
        });
    });
}

laige_status laige_view_screen_to_world(const laige_projection* projection, const laige_camera* camera,
                                        laige_dvec2 screen, double height, laige_dvec2* point) {
    return LAIGE_CHECK(projection, camera, point).then([&] {
        return view_of(projection, camera).map([&](const View& view) {
            put(view.screen_to_world(to_cpp(screen), height), point);
        });
    });
}

laige_status laige_view_screen_to_ray(const laige_projection* projection, const laige_camera* camera,
                                      laige_dvec2 screen, laige_ray* ray) {
    return LAIGE_CHECK(projection, camera, ray).then([&] {
        return view_of(projection, camera).map([&](const View& view) { put(view.screen_to_ray(to_cpp(screen)), ray); });
    });
}

laige_status laige_view_grid_pick(const laige_projection* projection, const laige_camera* camera, laige_dvec2 screen,
                                  double cell_size, laige_ivec2* cell) {
    return LAIGE_CHECK(projection, camera, cell).then([&] {
        return view_of(projection, camera).map([&](const View& view) {
            put(view.grid_pick(to_cpp(screen), cell_size), cell);
        });
    });
}

laige_status laige_view_part(const laige_projection* projection, const laige_camera* camera, laige_ivec2 corner,
                             laige_ivec2 size, laige_camera* part) {
    return LAIGE_CHECK(projection, camera, part).then([&] {
        return view_of(projection, camera).map([&](const View& view) {
            put(view.part(to_cpp(corner), to_cpp(size)), part);
        });
    });
}

laige_rig_settings laige_rig_settings_default() {
    return default_of<laige_rig_settings>();
}

laige_status laige_world_rig(laige_world* world, laige_rig** rig) {
    return LAIGE_CHECK(world, rig).then([&] { return held(world).rig.lend(rig, cpp(world)); });
}

laige_status laige_world_follow(laige_world* world, laige_object_id object) {
    return LAIGE_CHECK(world).then([&] { return cpp(world).follow(to_cpp(object)); });
}

laige_status laige_rig_create(const laige_projection* projection, laige_rig** rig) {
    return LAIGE_CHECK(projection, rig).then([&] {
        return projection_of(projection).and_then([&](const Projection& valid) { return make_handle(rig, valid); });
    });
}

laige_status laige_rig_destroy(laige_rig* rig) {
    return LAIGE_DESTROY(rig);
}

laige_status laige_rig_tick(laige_rig* rig) {
    return LAIGE_CHECK(rig).then([&] { held(rig).rig().tick(); });
}

laige_status laige_rig_get_settings(laige_rig* rig, laige_rig_settings* settings) {
    return LAIGE_CHECK(rig, settings).then([&] { put(held(rig).rig().settings(), settings); });
}

laige_status laige_rig_configure(laige_rig* rig, const laige_rig_settings* settings) {
    return LAIGE_CHECK(rig, settings).then([&] { return held(rig).rig().configure(to_cpp(*settings)); });
}

laige_status laige_rig_center(laige_rig* rig, laige_dvec2* center) {
    return LAIGE_CHECK(rig, center).then([&] { put(held(rig).rig().center(), center); });
}

laige_status laige_rig_move_to(laige_rig* rig, laige_dvec2 center) {
    return LAIGE_CHECK(rig).then([&] { held(rig).rig().move_to(to_cpp(center)); });
}

laige_status laige_rig_jump_to(laige_rig* rig, laige_dvec2 center) {
    return LAIGE_CHECK(rig).then([&] { held(rig).rig().jump_to(to_cpp(center)); });
}

laige_status laige_rig_follow(laige_rig* rig, laige_vec3 target) {
    return LAIGE_CHECK(rig).then([&] { held(rig).rig().follow(to_cpp(target)); });
}

laige_status laige_rig_set_zoom(laige_rig* rig, double zoom) {
    return LAIGE_CHECK(rig).then([&] { held(rig).rig().set_zoom(zoom); });
}

laige_status laige_rig_set_turn(laige_rig* rig, int32_t turn) {
    return LAIGE_CHECK(rig).then([&] { held(rig).rig().set_turn(turn); });
}

laige_status laige_world_supports_turns(laige_world* world) {
    return LAIGE_CHECK(world).then([&] { return cpp(world).supports_turns(); });
}

laige_status laige_rig_shake(laige_rig* rig, double pixels, uint32_t ticks) {
    return LAIGE_CHECK(rig).then([&] { held(rig).rig().shake(pixels, ticks); });
}

laige_status laige_rig_view(laige_rig* rig, laige_ivec2 viewport, double alpha, laige_camera* camera) {
    return LAIGE_CHECK(rig, camera).then([&] { put(held(rig).rig().view(to_cpp(viewport), alpha), camera); });
}
