#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "tiled/art.hpp"
#include "tiled/grid.hpp"
#include "tiled/layer_plan.hpp"
#include "tiled/patch_set.hpp"

namespace laige::tiled {

/// Adds tile layers to the scene as tilemaps, with the tiles that they use.
class TileLayerImporter {
public:
    TileLayerImporter(const Map& map, const MapGrid& grid, MapArt& art, Scene& scene, ImportContext& context)
        : map_(map), grid_(grid), art_(art), scene_(scene), context_(context) {}

    void add(const MapLayer& layer, const LayerPlan& plan);

private:
    TilemapKind kind_of(const LayerPlan& plan) const;
    void check(const MapLayer& layer, const LayerPlan& plan) const;
    void add_block(const CellBlock& block, int rise, PatchSet& patches);
    std::optional<std::uint32_t> tile_of(Gid gid, glm::ivec2 stored, const Location& where);

    const Map& map_;
    const MapGrid& grid_;
    MapArt& art_;
    Scene& scene_;
    ImportContext& context_;
    std::unordered_map<Gid, std::optional<std::uint32_t>> tiles_;  ///< None for a gid that has had its error.
    std::vector<bool> placed_;                                     ///< By tile.
};

}  // namespace laige::tiled
