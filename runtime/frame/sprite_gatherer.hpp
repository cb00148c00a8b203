#pragma once

#include "frame/drift.hpp"
#include "frame/quad_pool.hpp"
#include "world/scene_state.hpp"

namespace laige {

/// Turns the sprites that a view can see into quads.
class SpriteGatherer {
public:
    SpriteGatherer(SceneState& world, QuadPool& pool, const Moment& moment)
        : world_(world), pool_(pool), moment_(moment) {}

    void gather_objects();
    void gather_particles();

    /// The sprite must be drawable.
    void gather(const Sprite& sprite, Owner owner, const Drift& drift = {});

private:
    glm::dvec3 position_of(const Sprite& sprite) const;
    Instance instance_of(const Sprite& sprite, glm::dvec3 at, std::uint32_t frame, bool mirrored) const;
    bool may_show(const Sprite& sprite, glm::dvec3 at, Interval lift) const;
    DepthKey key_of(const Sprite& sprite, glm::dvec3 at);

    SceneState& world_;
    QuadPool& pool_;
    Moment moment_;
};

}  // namespace laige
