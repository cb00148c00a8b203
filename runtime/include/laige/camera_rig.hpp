#pragma once

#include <cstdint>
#include <optional>

#include "laige/camera.hpp"
#include "laige/definitions.hpp"

namespace laige {

/// A camera that moves by ticks: bounded, following and shaking. Non-finite input is ignored.
class CameraRig {
public:
    explicit CameraRig(const Projection& projection) : projection_(projection) {}

    const CameraSettings& settings() const { return settings_; }

    /// Also jumps to the settings' centre, from where it goes on following an object. Invalid settings are refused by
    /// the field's name, and change nothing.
    [[nodiscard]] Result<> configure(const CameraSettings& settings);

    /// Where the camera is at the current tick, before snapping and shake.
    glm::dvec2 center() const;

    /// Each stops following a point or an object. `move_to` is drawn as a move over this tick, and `jump_to` is not.
    void move_to(glm::dvec2 center);
    void jump_to(glm::dvec2 center);

    /// Moves towards showing `target` in the middle. Call it after each tick in which the target moved.
    void follow(glm::vec3 target);

    /// Kept within the range, and in snap mode to the nearest power of two there.
    void set_zoom(double zoom);

    /// Any number of quarter turns, of which the settings keep the remainder.
    void set_turn(int turn);

    /// Starts at `pixels` of art, and dies away evenly. The same calls give the same shake.
    void shake(double pixels, std::uint32_t ticks);

    void tick();

    /// At whole zooms the view is on whole pixels, so that pixel art does not shimmer. `alpha` is kept within 0 to 1,
    /// and NaN counts as 0, as in `World::begin_frame`.
    Camera view(glm::ivec2 viewport, double alpha = 1) const;

private:
    friend class World;

    glm::dvec2 bounded(glm::dvec2 center) const;
    glm::dvec2 shake_at(std::uint32_t elapsed) const;

    Projection projection_;
    CameraSettings settings_;  ///< Its centre is the camera's own while it follows nothing.
    glm::dvec2 earlier_{};
    std::optional<glm::dvec2> aim_;
    ObjectId followed_;  ///< Its world aims the rig at this.
    double shake_pixels_ = 0;
    std::uint32_t shake_ticks_ = 0;
    std::uint32_t shaken_ = 0;
};

}  // namespace laige
