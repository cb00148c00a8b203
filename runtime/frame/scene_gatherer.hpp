#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "frame/assembler.hpp"
#include "frame/sprite_gatherer.hpp"
#include "frame/tile_gatherer.hpp"

namespace laige {

/// Fills an empty pool with a scene's tilemaps and parallax images: first the strata, and then the tiles that sort
/// among the sprites.
class SceneGatherer {
public:
    SceneGatherer(SceneState& world, QuadPool& pool);

    /// It stops early once the pool holds more than `limit`.
    void gather(const Moment& moment, std::size_t limit);

    /// By layer and section.
    std::span<const Stratum> strata() const { return strata_; }
    std::size_t first_mixed() const { return first_mixed_; }

private:
    void gather_tilemap(std::uint32_t index, const Moment& moment, std::size_t limit, bool mixed);

    SceneState& world_;
    QuadPool& pool_;
    TileGatherer tiles_;
    std::vector<std::uint32_t> tilemaps_by_kind_;
    std::vector<Stratum> strata_;
    std::size_t first_mixed_ = 0;
};

}  // namespace laige
