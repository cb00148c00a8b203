#pragma once

#include "tiled/art.hpp"
#include "tiled/grid.hpp"
#include "tiled/ground.hpp"
#include "tiled/key_pinner.hpp"
#include "tiled/layer_plan.hpp"
#include "tiled/tile_solids.hpp"

namespace laige::tiled {

/// Adds one layer's objects to the scene.
struct ObjectImporter {
    const Map& map;
    const MapGrid& grid;
    const MapGround& ground;
    MapArt& art;
    MapSolids& solids;
    ImportContext& context;
    const MapLayer& layer;
    const LayerPlan& plan;
    glm::dvec2 offset;  ///< In the world.
    Blend blend;
    ParallaxId parallax;

    void add_to(Scene& scene) const;

private:
    /// How a tile object's picture hangs from its position.
    struct Stance {
        glm::dvec2 box{};
        glm::dvec2 anchor{};                     ///< The point of the box that is at the position, from 0 to 1.
        glm::dvec2 shift{};                      ///< From Tiled's position to that one, in tiles.
        const ShapeDefinition* shape = nullptr;  ///< Null if it has no boxes.
    };

    ObjectDefinition convert(const MapObject& source, bool hidden_by_layer) const;
    void give_outline(const MapObject& source, ObjectDefinition& object) const;
    Stance stance_of(const MapObject& source, const TileRef& tile, bool has_lamp) const;
    void give_sprite(const MapObject& source, const TileRef& tile, const Stance& stance,
                     ObjectDefinition& object) const;
    PaintedBox box_of(const MapObject& source, const TileRef& tile, const ObjectDefinition& object,
                      const Scene& scene) const;
    void pin_keys(std::span<const PaintedBox> boxes, std::span<const std::size_t> objects, Scene& scene) const;
};

}  // namespace laige::tiled
