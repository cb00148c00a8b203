#include "laige/camera_rig.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>

#include "internal/limits.hpp"
#include "internal/powers_of_two.hpp"
#include "world/random.hpp"

namespace laige {

Result<> CameraRig::configure(const CameraSettings& settings) {
    if (auto checked = check(settings); !checked) return checked;
    settings_ = settings;
    earlier_ = settings_.center = bounded(settings.center);
    aim_.reset();
    set_zoom(settings.zoom);
    set_turn(settings.turn);
    return {};
}

glm::dvec2 CameraRig::bounded(glm::dvec2 center) const {
    return glm::clamp(center, settings_.bounds.low, settings_.bounds.high);
}

glm::dvec2 CameraRig::center() const {
    return aim_ ? bounded(*aim_ + (earlier_ - *aim_) * settings_.smoothing) : settings_.center;
}

void CameraRig::move_to(glm::dvec2 center) {
    if (!std::isfinite(center.x + center.y)) return;
    settings_.center = bounded(center);
    aim_.reset();
    followed_ = {};
}

void CameraRig::jump_to(glm::dvec2 center) {
    if (!std::isfinite(center.x + center.y)) return;
    move_to(center);
    earlier_ = this->center();
}

void CameraRig::follow(glm::vec3 target) {
    if (std::isfinite(target.x + target.y + target.z)) aim_ = glm::dvec2(target) - projection_.ray() * double{target.z};
}

void CameraRig::set_zoom(double zoom) {
    if (std::isnan(zoom)) return;
    const auto [low, high] = settings_.zoom_range;
    settings_.zoom = std::clamp(zoom, low, high);
    if (settings_.snap == 0) return;
    const double nearest = power_of_two_at_most(settings_.zoom * std::numbers::sqrt2);
    settings_.zoom = std::clamp(nearest, power_of_two_at_least(low), power_of_two_at_most(high));
}

void CameraRig::set_turn(int turn) {
    settings_.turn = turn & 3;
    projection_ = projection_.at_turn(turn);
}

void CameraRig::shake(double pixels, std::uint32_t ticks) {
    if (!std::isfinite(pixels)) return;
    shake_pixels_ = std::clamp(pixels, -limits::shake_pixels.high, limits::shake_pixels.high);
    shake_ticks_ = ticks;
    shaken_ = 0;
}

void CameraRig::tick() {
    earlier_ = center();
    if (shaken_ <= shake_ticks_ && shake_ticks_ > 0) ++shaken_;
}

glm::dvec2 CameraRig::shake_at(std::uint32_t elapsed) const {
    if (elapsed >= shake_ticks_) return {0, 0};
    Random random(elapsed);
    const double x = random.share();
    const double y = random.share();
    return (glm::dvec2(x, y) * 2.0 - 1.0) * shake_pixels_ * (1 - static_cast<double>(elapsed) / shake_ticks_);
}

Camera CameraRig::view(glm::ivec2 viewport, double alpha) const {
    alpha = alpha >= 0 ? std::min(alpha, 1.0) : 0;
    Camera camera{glm::mix(earlier_, center(), alpha), settings_.zoom, viewport};
    camera.turn = settings_.turn;
    if (settings_.cut != CameraSettings::no_cut) camera.cut = {static_cast<float>(settings_.cut)};
    if (const double grid = settings_.snap; grid > 0) {
        const glm::dvec2 low = glm::ceil(settings_.bounds.low / grid);
        const glm::dvec2 high = glm::floor(settings_.bounds.high / grid);
        camera.center = bounded(glm::clamp(glm::round(camera.center / grid), glm::min(low, high), high) * grid);
    }
    // At the first tick, the subtraction wraps to a tick without shake.
    camera.center += projection_.to_ground(glm::mix(shake_at(shaken_ - 1), shake_at(shaken_), alpha));
    if (camera.zoom == std::floor(camera.zoom)) {
        const glm::dvec2 half = glm::dvec2(viewport) / 2.0;
        const glm::dvec2 corner =
            glm::floor(projection_.to_pixels({camera.center, 0}) * camera.zoom - half + 0.5 + 1e-6);
        camera.unrounded_center = camera.center;
        camera.center = projection_.to_ground((corner + half) / camera.zoom);
    }
    return camera;
}

}  // namespace laige
