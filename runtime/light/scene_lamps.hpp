#pragma once

#include <vector>

#include "light/lamp_choice.hpp"
#include "light/tile_cache.hpp"

namespace laige {

/// Finds the lamps of the objects and the tiles round a view.
class SceneLamps {
public:
    explicit SceneLamps(SceneState& world);

    bool empty() const { return !on_objects_ && of_tile_.empty(); }

    /// Offers `choice` every lamp that reaches the area, and perhaps others.
    void offer(const Area& area, float rewind, const Fog& fog, LampChoice& choice);
    void forget() { cache_.forget(); }

private:
    struct TileLamp {
        glm::vec3 at;
        glm::ivec2 cell;
        const Lamp* lamp;
    };

    void offer_objects(const Area& area, float rewind, const Fog& fog, LampChoice& choice);
    void gather_tiles(std::uint32_t tilemap);
    void gather_chunk(std::uint32_t tilemap, Chunk& chunk);

    SceneState& world_;
    double largest_radius_ = 0;
    double largest_offset_ = 0;  ///< In tiles, from an unscaled object or a cell.
    bool on_objects_ = false;
    std::vector<const Lamp*> of_tile_;  ///< By the number that a cell stores, up to the last tile that has one.
    TileCache cache_;
    std::vector<TileLamp> on_tiles_;
};

}  // namespace laige
