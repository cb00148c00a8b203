#include "world/solids.hpp"

#include <algorithm>
#include <cmath>

#include "internal/turns.hpp"

namespace laige {

PictureBoxes::PictureBoxes(const PackTables& tables, std::uint32_t frame, glm::vec2 scale, const Projection& projection)
    : scale_(projection.is_top_down() ? scale.x : std::abs(scale.x), std::abs(scale.x), std::abs(scale.y)),
      swaps_axes_(scale.x < 0 && !projection.is_top_down()),
      turn_(projection.turn()) {
    const glm::vec3 size = tables.frames[frame].footprint;
    footprint_ = {{-size.x / 2, -size.y / 2, 0}, {size.x / 2, size.y / 2, size.z}};
    if (size.x > 0) {
        boxes_ = {&footprint_, 1};
    } else if (const ShapeRecord* shape = tables.shape_of(frame)) {
        boxes_ = slice(tables.boxes, shape->boxes);
    }
}

SolidBox PictureBoxes::operator[](std::size_t index) const {
    const SolidBox box{boxes_[index].low * scale_, boxes_[index].high * scale_};
    return turned(swaps_axes_ ? mirrored(box) : box, -turn_);
}

TileSolids::TileSolids(const PackTables& tables, const SceneRecord& scene, Terrain& terrain) : terrain_(terrain) {
    if (tables.boxes.empty()) return;
    by_tile_.resize(scene.tiles.count + 1);
    float reach = -1;
    for (std::size_t stored = 1; const TileRecord& tile : slice(tables.tiles, scene.tiles)) {
        const ShapeRecord* shape = tables.shape_of(tables.looks[tables.tile_steps[tile.steps.first].shows].picture);
        for (const SolidBox& box : by_tile_[stored++] = slice(tables.boxes, shape ? shape->boxes : Range()))
            reach = std::max({reach, -box.low.x, -box.low.y, box.high.x, box.high.y});
    }
    overhang_ = std::clamp(static_cast<int>(std::ceil(reach - 0.5F)), 0, max_overhang);
    for (std::uint32_t index = 0; reach >= 0 && index < terrain.tilemaps().size(); ++index) {
        if (terrain.tilemaps()[index].record->kind == TilemapKind::upright) uprights_.push_back(index);
    }
}

glm::dvec3 TileSolids::foot_of(std::uint32_t tilemap, glm::ivec2 at) const {
    return {glm::dvec2(at) + 0.5,
            terrain_.surface(tilemap, at).height_at({0.5, 0.5}) + terrain_.tilemaps()[tilemap].record->lift};
}

}  // namespace laige
