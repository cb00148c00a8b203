#pragma once

#include <cstdint>

#include "light/casters.hpp"

namespace laige {

/// Says when what was gathered from the tiles round a view must be gathered again.
class TileCache {
public:
    /// Whether it was stale. If so, the caller must gather anew from `cells`, which holds the area with room to pan.
    bool renew(const SceneState& world, const Area& area) {
        std::uint64_t version = world.terrain.revision();
        for (std::uint32_t tilemap = 0; tilemap < world.terrain.tilemaps().size(); ++tilemap)
            version = version * 0x9E3779B97F4A7C15U + (stands_in_sight(world, tilemap) ? 1 : 0);
        const CellRect needed = blocks_round(area);
        const glm::dvec2 size = area.high - area.low;
        const CellRect roomy = blocks_round(grown(area, std::max(size.x, size.y) / 16));
        const glm::ivec2 end = needed.corner + needed.size;
        const bool suits = glm::max(needed.corner, cells_.corner) == needed.corner &&
                           glm::min(end, cells_.corner + cells_.size) == end && cells_.area() <= 2 * roomy.area();
        if (suits && version == version_) return false;
        version_ = version;
        cells_ = suits ? cells_ : roomy;
        return true;
    }

    void forget() { cells_ = {}; }
    CellRect cells() const { return cells_; }

private:
    CellRect cells_;
    std::uint64_t version_ = 0;
};

}  // namespace laige
