#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "frame/drift.hpp"
#include "frame/quad_pool.hpp"
#include "world/scene_state.hpp"

namespace laige {

/// Turns the cells that a view can see into quads. Chunks out of view are not decoded.
class TileGatherer {
public:
    TileGatherer(SceneState& world, QuadPool& pool);

    /// Finds what each animated tile shows at the world's tick.
    void animate();

    /// Adds the tilemap's quads in the order of its cells. It stops early once the pool holds more than `limit`.
    void gather(std::uint32_t tilemap, const Drift& drift, std::size_t limit);

private:
    struct CellInView;

    PixelBox centres_in_view(Interval heights) const;
    Interval columns_in(const PixelBox& centres, Interval rows) const;
    Interval rows_in(const PixelBox& centres) const;
    Interval heights_of(const Tilemap& map, Interval own) const;
    void find_chunks(std::uint32_t tilemap, int chunk_row, const PixelBox& centres);

    void add_row(std::uint32_t tilemap, int y, const PixelBox& centres, std::size_t limit);
    void add_cell(std::uint32_t tilemap, glm::ivec2 at);
    void add_ground(const CellInView& cell);
    void add_wall(const CellInView& cell, Shape shape, int bottom);
    void add_underlap(const CellInView& cell, glm::ivec2 side);
    void add_blocks(const CellInView& cell, int lowest);
    void add_picture(const CellInView& cell, int z, std::uint32_t frame, Shape shape);
    void add_face(const CellInView& cell, glm::ivec3 corner, glm::vec2 scale, std::pair<std::uint32_t, Colour> face,
                  Shape shape);

    SceneState& world_;
    QuadPool& pool_;
    std::vector<const LookRecord*> looks_;  ///< For each tile.
    std::vector<std::uint32_t> animated_;
    Drift drift_;  ///< That of the tilemap being gathered, like `lift_`.
    float lift_ = 0;
    PixelBox reach_;                  ///< How far any tile's art goes from the centre of its cell's top.
    glm::ivec2 front_;                ///< Along each axis, the side whose wall is seen, or 0 for neither.
    bool underlaps_;                  ///< Whether hard-edged pictures can meet textured faces.
    std::vector<int> chunk_columns_;  ///< Those in view in the current row of chunks.
};

}  // namespace laige
