#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include <glm/common.hpp>

#include "world/scene_state.hpp"

namespace laige {

/// When a frame is, and from where it is seen.
struct Moment {
    double alpha = 1;                ///< From the tick before to the current one.
    const Camera* camera = nullptr;  ///< Null to leave parallax at rest.
};

/// What a parallax layer does to the things on it in one frame.
struct Drift {
    /// The layer's move in world units, rounded to 1/256 pixel so that pictures which meet in the art still meet.
    glm::dvec2 shift{};
    /// The same in 4096ths of a tile, which add to a corner exactly, so that faces still share their vertices.
    glm::vec2 face_shift{};
    std::int32_t rows = 0;     ///< What the move adds to a key's `q`.
    std::optional<int> layer;  ///< None if there is no parallax layer.
    Colour tint;
    Blend blend = Blend::alpha;
    bool shown = true;

    static Drift of(const SceneState& world, ParallaxId id, const Moment& moment) {
        if (id == none<ParallaxId>) return {};
        const Parallax& layer = world.parallax[id];
        const Camera* camera = moment.camera;
        const glm::dvec2 exact = world.parallax.shift(
            id, camera ? std::optional(camera->parallax_center.value_or(camera->center)) : std::nullopt);
        const Projection& projection = world.projection;
        return {projection.to_ground(glm::round(projection.to_pixels({exact, 0}) * 256.0) / 256.0),
                glm::round(exact * 4096.0) / 4096.0,
                projection.row(static_cast<float>(exact.x), static_cast<float>(exact.y)),
                layer.layer,
                layer.tint,
                layer.blend,
                layer.visible};
    }
};

}  // namespace laige
