#pragma once

#include "tiled/art.hpp"
#include "tiled/grid.hpp"
#include "tiled/ground.hpp"
#include "tiled/key_pinner.hpp"
#include "tiled/layer_plan.hpp"

namespace laige::tiled {

/// Adds one layer's objects to the scene.
struct ObjectImporter {
    const Map& map;
    const MapGrid& grid;
    const MapGround& ground;
    MapArt& art;
    ImportContext& context;
    const MapLayer& layer;
    const LayerPlan& plan;
    glm::dvec2 offset;  ///< In the world.
    Blend blend;
    ParallaxId parallax;

    void add_to(Scene& scene) const;

private:
    ObjectDefinition convert(const MapObject& source) const;
    void give_outline(const MapObject& source, ObjectDefinition& object) const;
    void give_sprite(const MapObject& source, const TileRef& tile, ObjectDefinition& object) const;
    PaintedBox box_of(const MapObject& source, const TileRef& tile, const ObjectDefinition& object,
                      const Scene& scene) const;
    void pin_keys(std::span<const PaintedBox> boxes, std::span<const std::size_t> objects, Scene& scene) const;
};

}  // namespace laige::tiled
