#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "frame/mesh_builder.hpp"
#include "frame/tile_colours.hpp"
#include "frame/tile_joins.hpp"
#include "internal/tallies.hpp"

namespace laige {

/// Meshes a tilemap whose cells are too small to see. A square of cells becomes one patch of their mean colour and
/// height, so that the quads in view follow the pixels and not the cells. Pictures that are still large stay.
class FarMesher {
public:
    /// A far mesh is 2 to this power patches wide.
    static constexpr int patches_shift = 4;
    static constexpr int max_level = 12;

    /// 0 while a cell covers at least four screen pixels, and beyond that the least at which a patch does. A small
    /// world stays at 0, since all of it is cheap to draw.
    int level_at(double zoom) const;

    FarMesher(SceneState& world, TileArt& art, MeshBuilder& builder, std::size_t reserved_quads);

    /// Must have succeeded before `build`. It allocates the first time, and after a reset.
    Result<> prepare(int level);

    /// Leaves the mesh in the builder. It stops early once that has more than `limit` quads.
    void build(const MeshPlace& place, std::size_t limit);

    /// Forgets what it knew of one chunk, or of all.
    void forget(const Chunk& chunk);
    void reset() { quarters_.clear(); }

private:
    static constexpr int side = 1 << patches_shift;

    /// Sums over the cells that have a tile.
    struct Patch {
        glm::vec4 colour{};
        float height = 0;
        std::uint32_t filled = 0;
        std::uint32_t tile = 0;  ///< With `tint`, of one of them, for the walls.
        Colour tint;
        float radius = 0;  ///< The largest.

        void add(const Patch& other);
        /// In sixteenths, on which walls meet exactly.
        float mean_height() const;
    };
    /// With a border of one patch.
    using Grid = std::array<Patch, std::size_t{side + 2} * (side + 2)>;

    static Patch& patch_at(Grid& grid, glm::ivec2 at) { return grid[(at.y + 1) * (side + 2) + at.x + 1]; }

    void for_each_chunk(std::uint32_t tilemap, glm::ivec2 first_cell, glm::ivec2 last_cell, const auto& visit);
    void for_each_cell(Chunk& chunk, const auto& visit);
    Patch patch_of(std::uint32_t tile, std::uint32_t cells, int height, Colour tint) const;
    const std::array<Patch, 4>& quarters_of(Chunk& chunk);

    /// `border` is 1 to fill the grid's border too, and otherwise 0.
    void sum(const MeshPlace& place, int border, Grid& grid);
    void stand_on_ground(const MeshPlace& place);
    void add_patch(const MeshPlace& place, glm::ivec2 within, int band);
    void add_large_pictures(const MeshPlace& place, float least_radius, std::size_t limit);

    struct Quarters {
        std::array<Patch, 4> patches;
        bool known = false;
    };

    SceneState& world_;
    TileArt& art_;
    MeshBuilder& builder_;
    TileJoins joins_{world_};
    std::int64_t most_tiles_in_a_small_world_;
    bool has_slopes_ = false;  ///< Whether the cells that were last summed may have any.
    std::vector<TileColours> colours_;
    std::optional<ChunkTallies> tallies_;
    std::vector<Quarters> quarters_;  ///< By chunk, for the levels whose patches are no smaller.
    std::vector<Grid> grids_;         ///< The tilemap's, and one for the ground beneath it.
};

}  // namespace laige
