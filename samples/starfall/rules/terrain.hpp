#pragma once

#include <array>
#include <cstdint>

#include <laige/world.hpp>

namespace starfall {

enum class Level : std::uint8_t { ground, deck };

/// A place to stand. A cell under a bridge has two.
struct Spot {
    glm::ivec2 cell{};
    Level level = Level::ground;

    friend bool operator==(const Spot&, const Spot&) = default;
};

glm::ivec2 cell_of(glm::vec2 point);
glm::vec2 middle_of(glm::ivec2 cell);

/// The world's cells, as someone on foot finds them. It keeps no heights of its own, so it follows every edit.
class Terrain {
public:
    static constexpr int step_height = 1;
    static constexpr int headroom = 2;
    static constexpr int highest = 10;
    /// The sea counts as one step below the beach.
    static constexpr int sea = -1;

    explicit Terrain(laige::World& world);

    /// The cells from (0, 0) up to this are in play.
    int size() const { return size_; }
    bool contains(glm::ivec2 cell) const;

    /// `sea` where there is no such surface.
    int height(Spot spot) const;

    /// The height at which someone on that spot stands at a point of its cell, which may be on stairs.
    float footing(Spot spot, glm::vec2 point) const;
    float footing(Spot spot) const { return footing(spot, middle_of(spot.cell)); }

    /// The highest surface of the cell that is not above the point, or else its ground.
    Spot spot_under(glm::vec3 point) const;

    bool can_stand(Spot spot) const;

    /// To one of the eight cells round `from`. A diagonal step needs all four cells level, so it cuts no corner.
    bool can_step(Spot from, Spot to) const;

    /// Whether the cell's ground is free to be dug or raised to that height. The map's rim is left for the shore.
    bool can_shape(glm::ivec2 cell, int height) const;
    /// Also takes away the cell's path and stairs.
    void shape(glm::ivec2 cell, int height);

private:
    laige::Cell cell_at(Spot spot) const;
    bool is_dry_shore(glm::ivec2 cell) const;
    bool is_clear(glm::ivec2 cell) const;
    bool has_headroom(glm::ivec2 cell, int feet) const;

    laige::World& world_;
    int size_;
    laige::TileId sea_;
    laige::TilemapId ground_;
    laige::TilemapId uprights_;
    std::array<laige::TilemapId, 2> decks_;
};

}  // namespace starfall
