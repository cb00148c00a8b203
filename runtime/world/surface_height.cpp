// What is solid above and below a point.
#include "world/world_state.hpp"

namespace laige {
namespace {

/// Something that was put on a surface by arithmetic may be a rounding error below it.
constexpr double slack = 1.0 / 256;

/// Beside a pit, a column's walls go on below its tilemap's base.
int bottom_of(Terrain& terrain, std::uint32_t ground, glm::ivec2 cell) {
    const Tilemap& map = terrain.tilemaps()[ground];
    int bottom = map.record->base;
    if (map.heights.low >= bottom) return bottom;
    for (const glm::ivec2 side : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}})
        bottom = std::min(bottom, terrain.top(ground, cell + side).value_or(bottom));
    return bottom;
}

/// Calls `visit(bottom, top)` for each ground column and each box that is over or under the point.
void for_each_solid_at(SceneState& world, glm::vec2 point, const auto& visit) {
    Terrain& terrain = world.terrain;
    const glm::ivec2 cell = cell_under(point.x, point.y);
    for (const std::uint32_t ground : terrain.grounds()) {
        if (!terrain.tilemaps()[ground].drifts && terrain.top(ground, cell))
            visit(bottom_of(terrain, ground, cell), terrain.surface(ground, cell).height_at(within_cell(point)));
    }
    const auto visit_box = [&](const SolidBox& box, glm::dvec3 from) {
        const glm::dvec2 at = glm::dvec2(point) - glm::dvec2(from);
        if (at.x >= box.low.x && at.x < box.high.x && at.y >= box.low.y && at.y < box.high.y)
            visit(from.z + box.low.z, from.z + box.high.z);
    };
    world.tile_solids.for_each_near(cell, cell, [&](const TileSolids::Tile& tile) {
        for (const SolidBox& box : tile.boxes) visit_box(box, tile.foot);
    });
    ObjectStore& objects = world.objects;
    for (const ObjectId id : objects.find_in_area({point, point}, ObjectStore::Among::fixtures)) {
        const std::uint32_t index = index_of(id);
        if (!objects.is_drawn(index) || objects.plane_of(index) != 0) continue;
        const glm::dvec3 from = objects.pose(index, world.ticks).resolve(terrain);
        objects.for_each_box(index, [&](const SolidBox& box) { visit_box(box, from); });
    }
}

}  // namespace

Result<std::optional<float>> World::surface_height(glm::vec3 point) {
    std::optional<float> highest;
    for_each_solid_at(*state_, point, [&](double /*bottom*/, double top) {
        if (top <= point.z + slack && !(highest >= top)) highest = static_cast<float>(top);
    });
    return state_->unless_failed(highest);
}

Result<bool> World::is_solid(glm::vec3 point, float height) {
    bool found = false;
    for_each_solid_at(*state_, point, [&](double bottom, double top) {
        found = found || (top > point.z + slack && std::min(bottom, top) < point.z + height - slack);
    });
    return state_->unless_failed(found);
}

}  // namespace laige
