#include "laige/camera.hpp"

#include <cmath>

namespace laige {

glm::dvec2 View::world_to_screen(glm::dvec3 point) const {
    const glm::dvec3 from_center = point - glm::dvec3(camera_.center, 0);
    return projection_.to_pixels(from_center) * camera_.zoom + glm::dvec2(camera_.viewport) / 2.0;
}

glm::dvec2 View::screen_to_world(glm::dvec2 screen, double height) const {
    return camera_.center + projection_.to_ground((screen - glm::dvec2(camera_.viewport) / 2.0) / camera_.zoom, height);
}

Ray View::screen_to_ray(glm::dvec2 screen) const {
    return {{screen_to_world(screen), 0}, {projection_.ray(), 1}};
}

Camera View::part(glm::ivec2 corner, glm::ivec2 size) const {
    Camera part = camera_;
    part.center = screen_to_world(glm::dvec2(corner) + glm::dvec2(size) / 2.0);
    part.viewport = size;
    part.parallax_center = camera_.parallax_center.value_or(camera_.center);
    if (part.unrounded_center) *part.unrounded_center += part.center - camera_.center;
    return part;
}

glm::ivec2 View::grid_pick(glm::dvec2 screen, double cell_size) const {
    constexpr double smallest_cell = 1e-4;
    constexpr double far_off_screen = 1e30;
    // An infinite position is made finite first, since the solve would turn it into NaN and lose its side.
    const auto finite = [](double at) { return std::isinf(at) ? std::copysign(far_off_screen, at) : at; };
    const glm::dvec2 ground = screen_to_world({finite(screen.x), finite(screen.y)});
    const double size = cell_size >= smallest_cell ? cell_size : smallest_cell;
    const auto cell = [&](double at) { return static_cast<int>(std::floor(clamp_coordinate(at) / size)); };
    return {cell(ground.x), cell(ground.y)};
}

}  // namespace laige
