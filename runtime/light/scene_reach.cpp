#include "light/scene_reach.hpp"

#include <algorithm>

#include "frame/heights.hpp"

namespace laige {
namespace {

/// In tiles. Larger pictures are seldom cards, and would make every frame gather far more.
constexpr double largest_card = 12;

}  // namespace

SceneReach::SceneReach(SceneState& world) : world_(world) {
    const PackTables& tables = world.tables;
    const double step = world.projection.step();
    const glm::dvec2 most = world.projection.tile_size() * largest_card;
    for (const FrameRecord& record : tables.frames) {
        const FrameView frame = FrameView::of(record);
        const double width = std::max(-frame.corner.x, frame.corner.x + frame.size.x);
        widest_card_ = std::max(widest_card_, std::min(width, most.x / 2));
        tallest_card_ = std::max(tallest_card_, std::min<double>(-frame.corner.y, most.y) / step);
        tallest_box_ = std::max(tallest_box_, roof_of(record, {1, 1}, world.projection));
    }
    for (const SolidBox& box : tables.boxes) tallest_box_ = std::max<double>(tallest_box_, box.high.z);
}

PixelBox SceneReach::box_of(const Viewpoint& view) const {
    const glm::dvec2 margin(widest_card_, 0);
    return {view.box.min - margin, view.box.max + margin};
}

double SceneReach::highest_caster() const {
    const int ground = world_.terrain.ground_heights().high;
    double highest = ground + std::max(world_.objects.filed_heights().high, 0.0);
    for (const Tilemap& map : world_.terrain.tilemaps())
        highest = std::max(
            highest, (map.record->follows() ? ground : map.heights.high + map.highest_rise) + double{map.record->lift});
    return highest + std::max(tallest_box_, world_.objects.largest_solid() / world_.projection.step());
}

/// A chunk's walls go down to its neighbours' tops, or where a cell is empty to the base, but not out of the view.
int SceneReach::lowest_wall(const Viewpoint& view, const Mesh& mesh) const {
    Terrain& terrain = world_.terrain;
    const int base = terrain.tilemaps()[mesh.place.tilemap].record->base;
    const glm::ivec2 nearer = view.projection.nearer();
    int lowest = max_height;
    for (const glm::ivec2 side : {glm::ivec2(0), glm::ivec2(nearer.x, 0), glm::ivec2(0, nearer.y)}) {
        const Chunk* chunk = terrain.chunks().find(mesh.place.tilemap, mesh.place.at + side);
        if (!chunk || chunk->summary.filled < world_.scene.chunk_cells()) lowest = std::min(lowest, base);
        if (chunk && chunk->summary.filled > 0) lowest = std::min<int>(lowest, chunk->summary.lowest);
    }
    const glm::ivec2 far_corner = (mesh.place.at + glm::max(-nearer, 0)) * (1 << terrain.chunk_shift()) - view.anchor;
    const double in_view = (view.projection.to_pixels({far_corner, 0}).y - view.box.max.y) / view.projection.step();
    return static_cast<int>(std::clamp<double>(in_view, lowest, max_height));
}

LitSpace SceneReach::space_of(const Viewpoint& view, const TileMeshes& tiles, const DrawList& list) const {
    Terrain& terrain = world_.terrain;
    Interval tops;
    double lift = 0;
    for (const TilemapInView& seen : tiles.tilemaps()) {
        const Tilemap& map = terrain.tilemaps()[seen.tilemap];
        lift = std::max<double>(lift, map.record->lift);
        if (map.record->follows()) continue;
        if (tiles.level() > 0) tops.include(map.heights);
        for (const std::uint32_t id : tiles.level() == 0 ? tiles.meshes_of(seen) : std::span<const std::uint32_t>()) {
            const Mesh& mesh = tiles.store()[id];
            const Chunk* chunk = terrain.chunks().find(seen.tilemap, mesh.place.at);
            if (chunk) tops.include({chunk->summary.lowest, chunk->summary.highest + map.highest_rise});
            if (map.record->kind == TilemapKind::ground) tops.low = std::min(tops.low, lowest_wall(view, mesh));
        }
    }
    if (tops.empty()) tops = terrain.ground_heights();

    Between<float> feet{static_cast<float>(tops.low), static_cast<float>(tops.high + lift)};
    float largest_scale = 1;
    for (const Instance& quad : list.instances) {
        const bool stands = quad.shape() == Shape::card || quad.shape() == Shape::building;
        feet = {std::min(feet.low, stands ? quad.z : feet.low), std::max(feet.high, stands ? quad.z : feet.high)};
        largest_scale = std::max(largest_scale, stands ? std::abs(quad.scale_y) : 1);
    }
    const double tallest = std::max(tallest_card_, tallest_box_) * largest_scale;
    return {box_of(view),
            {std::max<double>(feet.low, -depth_range / 2) - 1, std::min(feet.high + tallest, depth_range / 2)}};
}

}  // namespace laige
