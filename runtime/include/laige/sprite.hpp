#pragma once

#include <cstdint>
#include <optional>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "laige/colour.hpp"
#include "laige/depth_key.hpp"
#include "laige/kinds.hpp"

namespace laige {

/// Pixels of the artist's picture, from its top-left corner.
struct PixelRect {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
};

/// One sprite for one frame. Scale, flips and rotation apply in that order, about the pivot.
struct Sprite {
    SpriteId sprite{};
    glm::vec3 at{};
    glm::vec3 motion{};  ///< How far it came in the last tick. A frame between ticks draws it on its way.
    int layer = 0;
    std::uint32_t frame = no_index;  ///< Shows this one of its frames, and no clip.
    ClipId clip = none<ClipId>;      ///< In place of its default clip.
    std::int64_t started = 0;        ///< The tick at which its clip began.
    glm::vec2 direction{1, 0};       ///< On the ground; chooses among a clip's directions.
    glm::vec2 scale{1, 1};
    float rotation = 0;  ///< Radians, clockwise on screen.
    bool flip_x = false;
    bool flip_y = false;
    Colour tint{};
    Blend blend = Blend::alpha;
    Facing facing = Facing::camera;
    MaterialId material = none<MaterialId>;
    std::optional<PixelRect> part{};  ///< Draws this much of the picture, where it is in the whole.
    std::optional<DepthKey> key{};    ///< Replaces the key, and with it the layer.
    std::uint64_t id = 0;             ///< The game's own; `pick` returns it.
    bool pickable = true;             ///< If not, picks see through it.
    Colour silhouette = transparent;  ///< What a card shows where it is hidden.
    bool hidden_in_fog = false;       ///< Neither drawn nor picked where its cell's fog is at most `fog_remembered`.
};

/// What a pick can find.
enum class HitKind : std::uint8_t { tile, object, sprite };

}  // namespace laige
