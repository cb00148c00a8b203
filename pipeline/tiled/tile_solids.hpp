#pragma once

#include <map>
#include <string>
#include <vector>

#include "tiled/art.hpp"
#include "tiled/import.hpp"

namespace laige::tiled {

/// The slopes and boxes of a map's tiles. A tile's settings come before its tileset's, and for each the scene's before
/// its properties.
class MapSolids {
public:
    MapSolids(const Map& map, MapArt& art, Scene& scene) : map_(map), art_(art), scene_(scene) {}

    /// Throws if the name is not that of a tileset, or of one of its tiles without flips.
    void take(const NamedSolid& named);

    /// Gives them to the tiles that have been added.
    void give_to_tiles(ImportContext& context);

    /// The boxes of the tile's objects, from the least corner of the cell that its picture would stand on.
    const ShapeDefinition& of_objects(const TileRef& tile, const Location& where);

private:
    void give(const TileRef& tile, TileDefinition& definition);
    bool may_have_boxes(const TileRef& tile, const SolidSettings& solid) const;
    Slope flipped(Slope slope) const;
    SolidSettings solid_of(const TileRef& tile) const;
    ShapeDefinition shape_of(const TileRef& tile, const SolidSettings& solid, glm::ivec2 box, glm::dvec2 middle);
    std::vector<SolidBox> collision_boxes(const TileRef& tile, const SolidSettings& solid, glm::ivec2 box,
                                          glm::dvec2 middle);
    Fault fault_of(const TileRef& tile, const Location& where, const std::string& message) const;

    const Map& map_;
    MapArt& art_;
    Scene& scene_;
    std::map<TileRef, SolidSettings> given_;
    std::map<TileRef, Memo<ShapeDefinition>> of_objects_;
};

}  // namespace laige::tiled
