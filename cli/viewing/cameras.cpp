#include "viewing/cameras.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace laige::cli {

bool aims_camera(const SceneRecord& scene) {
    return scene.camera.given && (scene.camera.centred || scene.camera.follow != none<ObjectId>);
}

Result<> turn_and_cut(World& world, const ViewSettings& settings) {
    if (auto supported = settings.turn > 0 ? world.supports_turns() : Result<>(); !supported) return supported;
    if (!settings.turn && !settings.cut) return {};
    CameraSettings own = world.camera().settings();
    own.center = world.camera().center();
    own.turn = settings.turn.value_or(own.turn);
    own.cut = settings.cut.value_or(own.cut);
    return world.camera().configure(own);
}

Camera turned_and_cut(World& world, Camera camera) {
    const Camera own = world.camera().view(camera.viewport);
    camera.turn = own.turn;
    camera.cut = own.cut;
    return camera;
}

int turn_after(World& world, int quarters) {
    return (world.camera().settings().turn + quarters) & 3;
}

double cut_after(World& world, int steps) {
    int top_storey = 1;
    for (const TilemapRecord& tilemap : slice(world.pack().tables().tilemaps, world.scene().tilemaps)) {
        if (tilemap.kind == TilemapKind::ground) top_storey = std::max<int>(top_storey, tilemap.base);
    }
    const double cut = std::min(world.camera().settings().cut, top_storey + 1.0) + steps;
    return cut > top_storey ? CameraSettings::no_cut : std::max<double>(cut, -max_height);
}

Camera picture_camera(World& world, const ViewSettings& settings) {
    or_throw(turn_and_cut(world, settings));
    if (settings.size && !settings.center && aims_camera(world.scene())) {
        CameraRig& rig = world.camera();
        if (!settings.zoom) return rig.view(*settings.size);
        return turned_and_cut(world, {rig.center(), *settings.zoom, *settings.size});
    }
    const double zoom = settings.zoom.value_or(1);
    if (settings.size && settings.center) return turned_and_cut(world, {*settings.center, zoom, *settings.size});
    const Projection projection = world.projection().at_turn(world.camera().settings().turn);
    const auto bounds_from = [&](std::optional<glm::dvec2> eye) {
        return world.bounds(eye, projection.turn()).value().value_or(PixelBox{{0, 0}, {1, 1}});
    };
    PixelBox bounds = bounds_from(settings.center);
    // Parallax goes by the middle of the scene at rest, and may move things out of that box.
    std::optional<glm::dvec2> eye;
    if (!settings.center && !settings.size && world.scene().parallax.count > 0) {
        eye = projection.to_ground(glm::round((bounds.min + bounds.max) / 2.0));
        bounds = bounds_from(eye);
    }
    // An edge that is on a whole pixel must not gain another by a rounding error.
    constexpr double slack = 1e-6;
    const glm::dvec2 low = glm::floor(bounds.min * zoom + slack);
    const glm::dvec2 high = glm::max(glm::ceil(bounds.max * zoom - slack), low + 1.0);
    glm::dvec2 size = settings.size ? glm::dvec2(*settings.size) : high - low;
    glm::dvec2 middle = glm::floor((low + high - size) / 2.0) + size / 2.0;
    if (settings.center) {
        middle = projection.to_pixels({*settings.center, 0}) * zoom;
        size = 2.0 * glm::ceil(glm::max(high - middle, middle - low));
    }
    constexpr double most = 1 << 30;
    const glm::dvec2 center = settings.center.value_or(projection.to_ground(middle / zoom));
    return turned_and_cut(world, {center, zoom, glm::min(size, most), std::nullopt, eye});
}

bool opens_following(const SceneRecord& scene, const ViewSettings& settings) {
    return aims_camera(scene) && !settings.center;
}

Camera opening_camera(World& world, const ViewSettings& settings, glm::ivec2 viewport, double density) {
    if (settings.zoom) world.camera().set_zoom(*settings.zoom);
    or_throw(turn_and_cut(world, settings));
    Camera camera = turned_and_cut(world, {.viewport = viewport});
    if (!opens_following(world.scene(), settings) && (!settings.center || !settings.zoom))
        fit_scene(world, camera, density);
    camera.center = settings.center.value_or(camera.center);
    camera.zoom = settings.zoom.value_or(camera.zoom);
    return camera;
}

void fit_scene(World& world, Camera& camera, double density) {
    const auto bounds = world.bounds({}, camera.turn).value();
    if (!bounds) return;
    const glm::dvec2 room = glm::dvec2(glm::max(camera.viewport, 1)) / (bounds->max - bounds->min);
    const double zoom = std::max(std::min({room.x, room.y, 2 * density}), 0.25);
    camera.zoom = std::ldexp(1.0, std::ilogb(zoom));
    camera.center = world.projection().at_turn(camera.turn).to_ground(glm::round((bounds->min + bounds->max) / 2.0));
}

void zoom_camera(const Projection& projection, Camera& camera, glm::dvec2 screen, double zoom) {
    const glm::dvec2 before = View(projection, camera).screen_to_world(screen);
    camera.zoom = zoom;
    camera.center += before - View(projection, camera).screen_to_world(screen);
}

}  // namespace laige::cli
