#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "crowd.hpp"

namespace laige::cli {

enum class Ground : std::uint8_t {
    none,
    flat,        ///< The reference ground's tiles, all at height 0.
    one_raised,  ///< The same, with the cell in the middle a step higher.
    hills,       ///< The reference ground.
    level,       ///< Flat pre-drawn floors, with upright walls and trees.
};

enum class Cast : std::uint8_t {
    small_discs,  ///< 8 pixels square.
    large_discs,  ///< 32 pixels square.
    figures,      ///< 32 by 48 pixels, and tinted.
};

/// All but the first have a sun, fog, and 64 lamps in view.
enum class Lights : std::uint8_t {
    none,
    still,
    moving,      ///< 8 of the lamps move.
    many,        ///< The same, with 10,000 lamps in the world.
    moving_sun,  ///< The sun moves too.
};

/// What a case shows, in terms that no subject's library has a say in.
struct DrawScene {
    static constexpr int side = 256;

    Ground ground = Ground::none;
    Cast cast = Cast::small_discs;
    std::size_t sprites = reference_sprites;
    Filter filter = Filter::nearest;
    double zoom = 1;

    // Only laige draws these.
    bool one_rotated = false;
    bool sloped = false;
    bool boxed_walls = false;
    int turn = 0;
    Lights lights = Lights::none;

    Camera camera() const;
    int height(int x, int y) const;

    /// A level's wall or tree on that cell.
    std::optional<int> upright_kind(int x, int y) const;

    /// On a square of ground that is wholly in view.
    Crowd crowd() const;

    /// Moves the crowd by a tick, and stands it on the ground.
    void step(Crowd& crowd) const;

    Colour tint_of(const Walker& walker) const;
};

inline const glm::ivec2 window_size{1920, 1080};

/// In pixels, for laige's default projection.
inline const glm::ivec2 tile_size{64, 32};
inline constexpr int step_size = 16;

/// Walls come first, and then trees.
inline constexpr int wall_kinds = 2;
inline constexpr int upright_kinds = 4;

}  // namespace laige::cli
