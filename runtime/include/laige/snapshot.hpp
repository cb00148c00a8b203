#pragma once

#include <memory>
#include <vector>

#include <glm/vec2.hpp>

#include "laige/kinds.hpp"
#include "laige/slope.hpp"

namespace laige {

/// A world's tiles, heights, slopes and footprints as they were at one moment. It never changes, so any threads may
/// read it, also after its world is gone. Copies are cheap. A default one, and a tilemap that the scene lacks, are
/// empty.
class Snapshot {
public:
    Snapshot() = default;

    /// These take constant time, and answer as the world did.
    TileId tile(TilemapId tilemap, glm::ivec2 at) const;
    int height(TilemapId tilemap, glm::ivec2 at) const;
    Slope slope(TilemapId tilemap, glm::ivec2 at) const;
    int ground_height(glm::ivec2 at) const;

    /// The shown object whose footprint covers any of the cell, or a null id. Of several, it is the last.
    ObjectId building(glm::ivec2 at) const;

    /// The cells whose tile, height or slope on any tilemap, or whose building, differs in another snapshot of the same
    /// world. They ascend by y and then x.
    std::vector<glm::ivec2> changes_since(const Snapshot& earlier) const;

private:
    friend class World;
    struct Data;

    std::shared_ptr<const Data> data_;
};

}  // namespace laige
