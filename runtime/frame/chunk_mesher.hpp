#pragma once

#include <cstdint>
#include <vector>

#include "frame/mesh_builder.hpp"
#include "frame/tile_joins.hpp"
#include "frame/underlaps.hpp"

namespace laige {

/// Turns all the cells of a chunk into quads, whatever the camera.
class ChunkMesher {
public:
    ChunkMesher(SceneState& world, TileArt& art, MeshBuilder& builder);

    /// Leaves the mesh in the builder. It stops early once that has more than `limit` quads.
    void build(const MeshPlace& mesh, std::size_t limit);

    const Underlaps& underlaps() const { return underlaps_; }

private:
    struct Site;

    /// Copies the cells, since decoding another chunk may evict them. False if there are none.
    bool load(glm::ivec2 chunk);
    void load_tints(const Chunk& chunk);
    /// For a tilemap that follows the ground: gives the loaded cells the ground's heights and slopes.
    void load_ground(glm::ivec2 chunk);
    void load_tops(glm::ivec2 chunk);
    void load_slopes(const Chunk& chunk);
    Slope slope_in(const Chunk& chunk, int place) const;
    void turn_keys(glm::ivec2 chunk);
    void load_surroundings(glm::ivec2 chunk);
    /// Puts the pictures that they show in the place of joining tiles.
    void choose_pictures(glm::ivec2 chunk);
    int bordered_place(glm::ivec2 cell) const { return (cell.y + 1) * (side_ + 2) + cell.x + 1; }
    LiveCell& surrounding_at(glm::ivec2 cell) { return surroundings_[bordered_place(cell)]; }
    std::int16_t& top_at(glm::ivec2 cell) { return tops_[bordered_place(cell)]; }
    Slope& slope_at(glm::ivec2 cell) { return slopes_[bordered_place(cell)]; }

    Colour own_tint_of(const Site& site) const;
    Shape add_cell(const Site& site);
    /// Gives the height of its lowest point, or the cell's if it has no wall there.
    int add_wall(const Site& site, bool along_x);
    void add_ramp_wall(const Site& site, MeshBuilder::Wall wall, FaceArt art);
    void add_top(const Site& site);
    TurnedFrame picture_of(const Site& site, std::uint32_t LookRecord::* picture) const;
    /// `BlockCover::top_alone` if the three cells in front hide the rest of its picture, and otherwise 0.
    int top_alone(const Site& site);
    bool meets_slope(const Site& site) const;
    void add_ground(const Site& site);
    void add_decal(const Site& site);
    void add_underlaps(const Site& site);

    SceneState& world_;
    TileArt& art_;
    MeshBuilder& builder_;
    Underlaps underlaps_;
    TileJoins joins_{world_};
    int side_;

    std::uint32_t tilemap_ = 0;
    const Tilemap* map_ = nullptr;
    TilemapKind kind_{};
    glm::ivec2 steps_to_front_{};  ///< In bordered places, along x and y towards the camera.
    Colour map_tint_;
    bool sloped_ = false;
    const std::uint32_t* own_tints_ = nullptr;
    std::vector<LiveCell> cells_;
    std::vector<Colour> tints_;           ///< With their tilemap's.
    std::vector<LiveCell> surroundings_;  ///< For joins: the cells, with a border of the neighbouring chunks'.
    std::vector<std::int16_t> tops_;      ///< Where walls end, with a border of the neighbouring chunks' cells.
    std::vector<Slope> slopes_;           ///< Of the same cells, if the tilemap is `sloped_`.
};

}  // namespace laige
