#pragma once

#include <cstdint>
#include <optional>

#include "world/scene_state.hpp"

namespace laige {

/// When a frame is, and from where it is seen.
struct Viewpoint {
    const Camera* camera = nullptr;  ///< Null to leave parallax at rest.
    std::int64_t tick = 0;
    double alpha = 1;  ///< From the tick before to that one.
    glm::ivec2 anchor{};
    PixelBox box{};           ///< What is in view, in pixels from the anchor.
    Projection projection{};  ///< At the camera's turn.
    glm::dvec2 ray = projection.ray();
    std::optional<CameraCut> cut{};

    double zoom() const { return camera ? camera->zoom : 1; }
    /// The share of its motion by which a sprite is drawn behind its position.
    float rewind() const { return static_cast<float>(1 - alpha); }
};

/// What a parallax layer does to the things on it in one frame.
struct ParallaxOffset {
    static ParallaxOffset of(const SceneState& world, ParallaxId id, const Viewpoint& view);

    /// What is in view of the things on it, in pixels from the world's origin.
    PixelBox box_in_view(const Viewpoint& view) const;

    bool changes_quads() const { return layer || tint != Colour{}; }

    /// Of a tile, which must be absolute. The result counts from the anchor.
    Instance apply(Instance tile, glm::ivec2 anchor) const {
        tile.x = (tile.x + static_cast<float>(whole_shift.x - anchor.x)) + fractional_shift.x;
        tile.y = (tile.y + static_cast<float>(whole_shift.y - anchor.y)) + fractional_shift.y;
        if (tint != Colour{}) tile.tint = tile.tint * tint;
        tile.bits = (tile.bits & ~Instance::absolute) | Instance::bits_of(0, Shape{}, blend);
        return tile;
    }
    DepthKey apply(DepthKey tile_key) const;

    /// In tiles, rounded to 1/256 pixel so that pictures which meet in the art still meet.
    glm::dvec2 shift{};
    /// The same for tiles. It is in 4096ths, which add to a corner exactly, so that faces still share their vertices.
    glm::dvec2 whole_shift{};
    glm::vec2 fractional_shift{};
    std::int32_t rows = 0;     ///< What the move adds to a key's `q`.
    std::optional<int> layer;  ///< None if there is no parallax layer.
    Colour tint;
    Blend blend = Blend::alpha;
    bool shown = true;
};

}  // namespace laige
