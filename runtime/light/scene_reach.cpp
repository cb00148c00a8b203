#include "light/scene_reach.hpp"

#include <algorithm>

namespace laige {
namespace {

/// In tiles. Larger pictures are seldom cards, and would make every frame gather far more.
constexpr double largest_card = 12;

/// The steps by which walls that show are taken to go below the lowest top in view.
constexpr int wall_depth = 16;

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

double SceneReach::above_ground() const {
    double highest = std::max(world_.objects.filed_heights().high, 0.0);
    const int ground = world_.terrain.ground_heights().high;
    for (const Tilemap& map : world_.terrain.tilemaps()) {
        const int above = map.record->follows() ? 0 : std::max(map.heights.high - ground, 0);
        highest = std::max(highest, above + double{map.record->lift});
    }
    return highest;
}

LitSpace SceneReach::space_of(const Viewpoint& view, const TileMeshes& tiles) const {
    Terrain& terrain = world_.terrain;
    Interval heights;
    for (const TilemapInView& seen : tiles.tilemaps()) {
        const Tilemap& map = terrain.tilemaps()[seen.tilemap];
        if (map.record->follows()) continue;
        Interval tops;
        for (const std::uint32_t id : tiles.meshes_of(seen)) {
            const Chunk* chunk =
                tiles.level() == 0 ? terrain.chunks().find(seen.tilemap, tiles.store()[id].place.at) : nullptr;
            tops.include(chunk ? Interval{chunk->summary.lowest, chunk->summary.highest} : map.heights);
        }
        if (tops.empty()) continue;
        heights.include({tops.low, tops.high + map.highest_rise});
        if (map.record->kind == TilemapKind::ground)
            heights.include(std::clamp<int>(map.record->base, tops.low - wall_depth, tops.low));
    }
    if (heights.empty()) heights = terrain.ground_heights();
    return {box_of(view), {heights.low - 1.0, heights.high + above_ground() + std::max(tallest_card_, tallest_box_)}};
}

}  // namespace laige
