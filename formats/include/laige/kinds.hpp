#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <tuple>
#include <type_traits>

// The choices that a scene, a pack and a game all name. Their values are part of the pack format.
#include "laige/compiler.hpp"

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

/// At which heights a neighbour joins a joining tile.
enum class JoinHeights : std::uint8_t { any, same, same_or_higher, same_or_lower };

enum class Blend : std::uint8_t { alpha, additive, screen, multiply };

enum class Facing : std::uint8_t { camera, ground };

enum class Playback : std::uint8_t { loop, once, ping_pong };

/// What an object's `size` or `points` describe.
enum class Outline : std::uint8_t { point, rectangle, ellipse, polygon, polyline };

enum class ParticleMath : std::uint8_t { real, fixed };

enum class PropertyKind : std::uint8_t { null, boolean, integer, real, text };

/// What saved edits refer to by name.
enum class NameKind : std::uint8_t { scene, tile, tilemap, sprite, clip, material, prefab, object };

inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

/// Not `bool`, or `if (id)` would compile and mean "is not the first".
template <class T>
concept IndexNumber = std::integral<T> && !std::same_as<T, bool>;

/// A place in one of a pack's tables, valid in every scene of that pack. A default one is null.
template <class Tag>
class PackId {
public:
    constexpr PackId() = default;
    constexpr explicit PackId(IndexNumber auto index) : index_(static_cast<std::uint32_t>(index)) {}

    template <IndexNumber Number>
    constexpr explicit operator Number() const {
        return static_cast<Number>(index_);
    }

    friend constexpr auto operator<=>(PackId, PackId) = default;
    static auto fields(auto& r) { return std::tie(r.index_); }

private:
    std::uint32_t index_ = no_index;
};

template <class Tag>
inline constexpr bool is_reused = std::same_as<Tag, struct ObjectTag> || std::same_as<Tag, struct EmitterTag>;

/// A place in one of a scene's lists, from 0. A default one is null. One that a world hands out bears its scene's mark,
/// and other scenes refuse it; one made from a bare index means that place in any scene. A place that is used again
/// has a new generation, so that the ids of what was there before are refused. The mark is not compared.
template <class Tag>
class SceneId {
public:
    constexpr SceneId() = default;
    constexpr explicit SceneId(IndexNumber auto index) : index_(static_cast<std::uint32_t>(index)) {}

    template <IndexNumber Number>
    constexpr explicit operator Number() const {
        return static_cast<Number>(index_);
    }

    friend constexpr bool operator==(SceneId a, SceneId b) { return (a <=> b) == 0; }
    friend constexpr std::strong_ordering operator<=>(SceneId a, SceneId b) {
        return a.index_ != b.index_ ? a.index_ <=> b.index_ : a.generation_ <=> b.generation_;
    }
    static auto fields(auto& r) { return std::tie(r.index_); }

private:
    friend class SceneMark;

    struct Unused {
        friend constexpr auto operator<=>(Unused, Unused) = default;
    };

    std::uint32_t index_ = no_index;
    std::uint32_t mark_ = 0;  ///< 0 for none.
    LAIGE_NO_UNIQUE_ADDRESS std::conditional_t<is_reused<Tag>, std::uint32_t, Unused> generation_{};
};

using SpriteId = PackId<struct SpriteTag>;
using ClipId = PackId<struct ClipTag>;
using ImageId = PackId<struct ImageTag>;
using MaterialId = PackId<struct MaterialTag>;
using FontId = PackId<struct FontTag>;

using TileId = SceneId<struct TileTag>;
using TilemapId = SceneId<struct TilemapTag>;
using ObjectId = SceneId<struct ObjectTag>;
using ParallaxId = SceneId<struct ParallaxTag>;
using EmitterId = SceneId<struct EmitterTag>;
using PrefabId = SceneId<struct PrefabTag>;

template <class Id>
inline constexpr Id none{no_index};

template <class Id>
constexpr std::uint32_t index_of(Id id) {
    return static_cast<std::uint32_t>(id);
}

}  // namespace laige

template <class Tag>
struct std::hash<laige::PackId<Tag>> {
    std::size_t operator()(laige::PackId<Tag> id) const noexcept { return laige::index_of(id); }
};

template <class Tag>
struct std::hash<laige::SceneId<Tag>> {
    std::size_t operator()(laige::SceneId<Tag> id) const noexcept { return laige::index_of(id); }
};
