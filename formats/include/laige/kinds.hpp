#pragma once

#include <cstdint>

// The choices that a scene, a pack and a game all name. Their values are part of the pack format.
namespace laige {

enum class DepthRule : std::uint8_t {
    solid,       ///< What a camera would see of the same world in 3D.
    screen_row,  ///< Painter's order by x + y - z, with no depth buffer.
};

enum class Filter : std::uint8_t { nearest, linear };

enum class TilemapKind : std::uint8_t {
    ground,   ///< Solid, with walls.
    overlay,  ///< Flat on its cells; hides nothing.
    upright,  ///< Cards, sorted among the sprites.
    water,    ///< An overlay that also covers the parts of sprites below it.
};

enum class Blend : std::uint8_t { alpha, additive };

enum class Facing : std::uint8_t { camera, ground };

enum class Playback : std::uint8_t { loop, once, ping_pong };

/// What an object's `size` or `points` describe.
enum class Outline : std::uint8_t { point, rectangle, ellipse, polygon, polyline };

enum class ParticleMath : std::uint8_t { real, fixed };

enum class PropertyKind : std::uint8_t { null, boolean, integer, real, text };

// Indices of different things do not mix. These count through the whole pack,
enum class SpriteId : std::uint32_t {};
enum class ClipId : std::uint32_t {};
enum class ImageId : std::uint32_t {};
enum class MaterialId : std::uint32_t {};
// and these from 0 in each scene.
enum class TileId : std::uint32_t {};
enum class TilemapId : std::uint32_t {};
enum class ObjectId : std::uint32_t {};
enum class ParallaxId : std::uint32_t {};
enum class EmitterId : std::uint32_t {};

inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

template <class Id>
inline constexpr Id none{no_index};

template <class Id>
constexpr std::uint32_t index_of(Id id) {
    return static_cast<std::uint32_t>(id);
}

}  // namespace laige
