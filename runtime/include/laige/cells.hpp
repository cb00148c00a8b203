#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <glm/vec2.hpp>

#include "laige/colour.hpp"
#include "laige/depth_key.hpp"
#include "laige/kinds.hpp"
#include "laige/slope.hpp"

// What a game reads from tilemaps, and writes to them.
namespace laige {

inline constexpr TileId no_tile = none<TileId>;

struct Cell {
    TileId tile = no_tile;
    int height = 0;
    Colour tint{};
    DepthKey key = 0;
    std::int32_t q = 0;
    Slope slope{};  ///< As it is drawn: its tile's, its own, or that of the ground which it follows.

    friend bool operator==(const Cell&, const Cell&) = default;
};

/// What is left out stays as it is. `no_tile` clears the cell, which keeps its height, slope and tint.
struct CellEdit {
    std::optional<TileId> tile{};
    std::optional<int> height{};
    std::optional<Colour> tint{};
    std::optional<Slope> slope{};
};

struct HeightEdit {
    glm::ivec2 at{};
    int height = 0;
};

struct CellRect {
    glm::ivec2 corner{};  ///< The cell with the least x and y.
    glm::ivec2 size{};

    std::size_t area() const { return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y); }
};

/// Room for a rectangle's cells, row by row. An empty span is not filled.
struct CellArrays {
    std::span<TileId> tiles{};
    std::span<int> heights{};
    std::span<Colour> tints{};
    std::span<Slope> slopes{};
};

/// A span has a value for each of a rectangle's cells, row by row, or one value for all. An empty one changes nothing.
struct CellValues {
    std::span<const TileId> tiles{};
    std::span<const int> heights{};
    std::span<const Colour> tints{};
    std::span<const Slope> slopes{};
};

}  // namespace laige
