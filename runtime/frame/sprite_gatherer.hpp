#pragma once

#include <cmath>

#include "frame/drift.hpp"
#include "frame/quad_pool.hpp"
#include "world/scene_state.hpp"

namespace laige {

/// Turns the sprites that a view can see into quads.
class SpriteGatherer {
public:
    SpriteGatherer(SceneState& world, QuadPool& pool) : world_(world), pool_(pool) {}

    /// The pool must have its view by now.
    void begin(const Moment& moment);

    void gather_objects();
    void gather_particles();

    /// The sprite must be drawable. Ordinary ones take a short way, in floats and culled by a circle.
    [[gnu::always_inline]] void gather(const Sprite& sprite, const Owner& owner) {
        if (!has_short_way_ || sprite.part || sprite.key || sprite.material != none<MaterialId> ||
            sprite.facing != Facing::camera) [[unlikely]] {
            gather_any(sprite, owner, {});
            return;
        }
        const Cel cel = world_.art.cel_of(sprite, world_.ticks);
        const ArtTables::FrameSummary& frame = world_.art.summary(cel.frame);
        const glm::vec3 back = sprite.motion * rewind_;
        glm::vec2 at = glm::vec2(sprite.at) - anchor_ - glm::vec2(back);
        const float z = sprite.at.z - back.z;
        const glm::vec2 pixel = axis_x_ * at.x + axis_y_ * at.y - glm::vec2(0, step_ * z);
        // The last term is NaN unless the transform is finite, and then nothing is drawn.
        const float reach = frame.radius * std::max(std::abs(sprite.scale.x), std::abs(sprite.scale.y)) +
                            (sprite.scale.x + sprite.scale.y + sprite.rotation) * 0;
        const bool near = std::abs(pixel.x - middle_.x) < half_view_.x + reach &&
                          std::abs(pixel.y - middle_.y) < half_view_.y + reach;
        if (!near || sprite.scale.x * sprite.scale.y == 0) return;
        if (rounds_ && sprite.motion != glm::vec3(0)) at = glm::dvec2(position_of(sprite)) - glm::dvec2(anchor_);

        const Instance instance{at.x,
                                at.y,
                                z,
                                sprite.rotation,
                                sprite.scale.x * sign_for(sprite.flip_x != cel.mirrored),
                                sprite.scale.y * sign_for(sprite.flip_y),
                                sprite.tint,
                                Instance::look_of(cel.frame, frame.standing, sprite.blend)};
        pool_.traits.include({frame.textures, Traits::flags_of(instance), reach});
        pool_.push(instance,
                   key_of_row(world_.projection.row(sprite.at.x - back.x, sprite.at.y - back.y), 0, sprite.layer),
                   owner);
    }

private:
    static float sign_for(bool flipped) { return static_cast<float>(1 - 2 * static_cast<int>(flipped)); }

    void gather_any(const Sprite& sprite, Owner owner, const Drift& drift);
    glm::dvec3 position_of(const Sprite& sprite) const;
    Instance instance_of(const Sprite& sprite, glm::dvec3 at, Cel cel) const;
    bool may_show(const Sprite& sprite, glm::dvec3 at, Interval lift) const;
    DepthKey key_of(const Sprite& sprite, glm::dvec3 at);

    SceneState& world_;
    QuadPool& pool_;
    Moment moment_;

    bool has_short_way_ = false;
    bool rounds_ = false;  ///< Whether moving sprites go on whole pixels.
    float rewind_ = 0;     ///< The share of a tick by which the frame is behind the world.
    float step_ = 0;
    glm::vec2 anchor_{};
    glm::vec2 axis_x_{};
    glm::vec2 axis_y_{};
    glm::vec2 middle_{};
    glm::vec2 half_view_{};
};

}  // namespace laige
