#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/terrain.hpp"

// The boxes of tiles and sprites, in the world.
namespace laige {

/// The boxes of one picture as it is drawn, from its pivot: its footprint, or those of its shape.
class PictureBoxes {
public:
    /// The scale is negative for a mirrored picture, and the projection is at the turn for which the frame was chosen.
    PictureBoxes(const PackTables& tables, std::uint32_t frame, glm::vec2 scale, const Projection& projection);
    PictureBoxes(const PictureBoxes&) = delete;
    PictureBoxes& operator=(const PictureBoxes&) = delete;

    std::size_t size() const { return boxes_.size(); }
    SolidBox operator[](std::size_t index) const;

private:
    SolidBox footprint_;
    std::span<const SolidBox> boxes_;
    glm::vec3 scale_;
    bool swaps_axes_;
    int turn_;
};

/// Finds the boxes of upright tilemaps' tiles.
class TileSolids {
public:
    TileSolids(const PackTables& tables, const SceneRecord& scene, Terrain& terrain);

    bool empty() const { return uprights_.empty(); }
    /// The cells by which a box may reach beyond its own.
    int overhang() const { return overhang_; }

    /// A tile that has boxes. They count from its `foot`.
    struct Tile {
        std::uint32_t tilemap;
        glm::dvec3 foot;
        std::span<const SolidBox> boxes;
    };

    /// Calls `visit(tile)` for each whose boxes may reach the cells from `first` to `last`.
    void for_each_near(glm::ivec2 first, glm::ivec2 last, const auto& visit) const {
        for (const std::uint32_t tilemap : uprights_) {
            if (terrain_.tilemaps()[tilemap].drifts) continue;
            for (glm::ivec2 at = first - overhang_; at.y <= last.y + overhang_; ++at.y) {
                for (at.x = first.x - overhang_; at.x <= last.x + overhang_; ++at.x) {
                    const auto boxes = by_tile_[terrain_.stored_tile(tilemap, at)];
                    if (!boxes.empty()) visit(Tile{tilemap, foot_of(tilemap, at), boxes});
                }
            }
        }
    }

private:
    glm::dvec3 foot_of(std::uint32_t tilemap, glm::ivec2 at) const;

    Terrain& terrain_;
    std::vector<std::span<const SolidBox>> by_tile_;  ///< By the number that a cell stores.
    std::vector<std::uint32_t> uprights_;             ///< None if no tile has boxes.
    int overhang_ = 0;
};

}  // namespace laige
