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
};

enum class Blend : std::uint8_t { alpha, additive };

enum class Facing : std::uint8_t { camera, ground };

enum class PropertyKind : std::uint8_t { null, boolean, integer, real, text };

/// Indices of different things do not mix.
enum class TileId : std::uint32_t {};
enum class SpriteId : std::uint32_t {};
enum class TilemapId : std::uint32_t {};
enum class ObjectId : std::uint32_t {};

template <class Id>
constexpr std::uint32_t index_of(Id id) {
    return static_cast<std::uint32_t>(id);
}

}  // namespace laige
