#include "frame/cutter.hpp"

#include <algorithm>
#include <cmath>

#include "frame/geometry.hpp"

namespace laige {

Cutter::Cutter(const Viewpoint& view)
    : cut_(view.cut.value_or(CameraCut())),
      view_(&view),
      alpha_(static_cast<std::uint8_t>(std::lround(cut_.opacity * UINT8_MAX))) {}

std::optional<Cutter> Cutter::of(const Terrain& terrain, std::uint32_t tilemap, const Viewpoint& view) {
    if (!view.cut) return std::nullopt;
    const Tilemap& map = terrain.tilemaps()[tilemap];
    Interval feet{map.heights.low, map.heights.high + map.highest_rise};
    if (map.record->follows()) feet = terrain.ground_heights(map.record->height_without_ground);
    if (map.record->kind == TilemapKind::ground) feet = {map.record->base, map.record->base};
    const auto is_taken = [&](int foot) { return static_cast<float>(foot) + map.record->lift >= view.cut->height; };
    if (!is_taken(feet.high)) return std::nullopt;
    Cutter cutter(view);
    cutter.at_any_height_ = is_taken(feet.low);
    return cutter;
}

glm::ivec2 Cutter::cell_of(const Instance& quad) const {
    glm::vec2 inside(quad.x, quad.y);
    if (quad.shape() == Shape::top) {
        inside += glm::vec2(quad.scale_x, quad.scale_y) / 2.0F;
    } else if (is_face(quad.shape())) {
        // The middle of a wall, and a little behind it.
        const int along = quad.shape() == Shape::left_wall ? 0 : 1;
        const Projection& projection = view_->projection;
        inside[along] += static_cast<float>(rightward(along == 0 ? projection.axis_x() : projection.axis_y())) / 2;
        inside[1 - along] -= std::copysign(0.5F, static_cast<float>(projection.ray()[1 - along]));
    }
    return cell_under(inside.x, inside.y) + (quad.has(Instance::absolute) ? glm::ivec2(0) : view_->anchor);
}

bool Cutter::takes(const Instance& quad) const {
    const glm::ivec2 rise = quad.shape() == Shape::top ? quad.tilt().rise : glm::ivec2(0);
    if (!at_any_height_ && !(quad.z + static_cast<float>(rise.x + rise.y) / 2 >= cut_.height)) return false;
    if (!cut_.area) return true;
    const glm::i64vec2 within = glm::i64vec2(cell_of(quad)) - glm::i64vec2(cut_.area->corner);
    return within.x >= 0 && within.y >= 0 && within.x < cut_.area->size.x && within.y < cut_.area->size.y;
}

}  // namespace laige
