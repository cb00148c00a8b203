#pragma once

#include <cstdint>
#include <optional>

#include "frame/tile_art.hpp"

namespace laige {

/// A picture's edge is a stair of pixels and a face's edge is straight, which would leave pinholes between them. So a
/// face that meets a pre-drawn cell goes on beneath the picture for one pixel, whichever tilemap it belongs to.
class Underlaps {
public:
    struct Strip {
        FaceArt art;
        int z = 0;
        Traits traits;  ///< Of the tile whose face it is.
    };

    /// A cell with a picture. `tint` is its tilemap's.
    struct Site {
        std::uint32_t tilemap;
        glm::ivec2 at;
        const Cell& cell;
        Colour tint;
    };

    Underlaps(SceneState& world, const TileArt& art);

    /// Later calls are for this projection's turn.
    void face(const Projection& projection);

    /// Whether pictures can meet textured faces at all.
    bool needed() const { return needed_; }

    /// What goes beneath one side of the cell. Sets `asked_others` if its own tilemap does not settle that.
    std::optional<Strip> beneath(const Site& site, glm::ivec2 side, bool& asked_others) const;

    /// Whether shown ground has its top where a cell of another tilemap is.
    bool rests_on_ground(std::uint32_t tilemap, glm::ivec2 at, int height) const;

    /// Whether other tilemaps' pictures go by this one's cells.
    bool stands_still_in_sight(const Tilemap& map) const;

private:
    std::optional<Strip> from_own_ground(const Site& site, glm::ivec2 side) const;
    std::optional<Strip> from_tilemap(std::uint32_t source, const Site& site, glm::ivec2 side) const;
    const TileArt::Tile* look_of(const Cell& cell) const;
    FaceArt wall_of(const TileArt::Tile& tile, glm::ivec2 side) const;
    bool in_front(glm::ivec2 side) const { return side * front_ == side * side; }

    SceneState& world_;
    const TileArt& art_;
    int turn_ = 0;
    glm::ivec2 front_{};  ///< Along each axis, the side whose wall is seen, or 0 for neither.
    bool needed_;
};

}  // namespace laige
