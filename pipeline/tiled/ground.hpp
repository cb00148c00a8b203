#pragma once

#include <cstddef>
#include <map>
#include <unordered_map>
#include <vector>

#include "laige/scene.hpp"

namespace laige::tiled {

/// How many cells have each tile.
using TileUses = std::unordered_map<std::int32_t, std::size_t>;

/// The ground layers of a map. Tiled's picture may show their heights already, by an offset or by the walls of blocks.
/// What stands on them must then not be raised a second time.
class MapGround {
public:
    /// A height, and the pixels of it that Tiled's picture shows.
    struct Level {
        int height = 0;
        double shown = 0;
    };

    struct Footing {
        glm::dvec2 at;
        int height = 0;
        bool follows_ground = true;  ///< Otherwise the ground that a world finds there has another height.
    };

    explicit MapGround(Scene& scene) : scene_(scene) {}

    /// Takes each of the map's tilemaps, from the bottom, once the scene has them all. `shown_by_offset` is in pixels.
    /// A layer of blocks is lowered so that their tops are its surface. Ground gets a base if it has none.
    void add(std::size_t tilemap, double shown_by_offset);

    /// For a tilemap that follows the ground: the pixels to lower it by, and the height of cells that have no ground.
    Level level_under(const TilemapDefinition& tilemap) const;

    /// The point of the ground that Tiled shows at `at`, which is a point at height 0.
    Footing footing(glm::dvec2 at) const;

private:
    struct Layer {
        std::size_t tilemap = 0;
        Level level;
    };

    int sink_blocks(const TileUses& uses);
    int default_base(const TilemapDefinition& tilemap, const Level& level, bool of_blocks) const;
    Level commonest_level_under(const TilemapDefinition& tilemap) const;
    bool has_tile(const Layer& layer, glm::ivec2 cell) const;

    /// The layer that a world takes the cell's height from, or the number of layers.
    std::size_t layer_stood_on(glm::ivec2 cell) const;

    Scene& scene_;
    std::vector<Layer> layers_;
    std::vector<std::uint32_t> order_;   ///< Their indices.
    std::map<std::int32_t, int> sinks_;  ///< The pixels by which each tile has been lowered.
    Level elsewhere_;                    ///< Where there is no ground.
    bool has_floor_ = false;
    bool is_flat_ = true;
};

}  // namespace laige::tiled
