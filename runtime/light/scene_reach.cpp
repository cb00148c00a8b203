#include "light/scene_reach.hpp"

#include <algorithm>
#include <limits>

#include <glm/mat2x2.hpp>

#include "frame/heights.hpp"

namespace laige {
namespace {

/// In tiles. Larger pictures are seldom cards, and would make every frame gather far more.
constexpr double largest_card = 12;

/// What holds for a list's cards and buildings.
struct Standing {
    static constexpr float endless = std::numeric_limits<float>::infinity();

    Between<float> feet;  ///< In steps.
    /// Of the cards, from the anchor: in tiles, and in pixels.
    Between<glm::vec2> ground{glm::vec2(endless), glm::vec2(-endless)};
    Between<glm::vec2> pivots = ground;
    /// The largest upwards.
    float cards_scale = 1;
    float solids_scale = 1;

    static Standing of(const DrawList& list, Between<double> tops) {
        Standing all{{static_cast<float>(tops.low), static_cast<float>(tops.high)}};
        const glm::vec2 anchor = list.anchor;
        const glm::mat2 to_pixels(list.projection.axis_x(), list.projection.axis_y());
        const auto step = static_cast<float>(list.projection.step());
        for (const Instance& quad : list.instances) {
            const Shape shape = quad.shape();
            if (shape != Shape::card && shape != Shape::building) continue;
            all.feet = {std::min(all.feet.low, quad.z), std::max(all.feet.high, quad.z)};
            if (shape == Shape::building) {
                all.solids_scale = std::max(all.solids_scale, std::abs(quad.scale_y));
                continue;
            }
            const glm::vec2 at = glm::vec2(quad.x, quad.y) - (quad.has(Instance::absolute) ? anchor : glm::vec2(0));
            const glm::vec2 pivot = to_pixels * at - glm::vec2(0, quad.z * step);
            all.ground = {glm::min(all.ground.low, at), glm::max(all.ground.high, at)};
            all.pivots = {glm::min(all.pivots.low, pivot), glm::max(all.pivots.high, pivot)};
            all.cards_scale = std::max(all.cards_scale, std::abs(quad.scale_y));
        }
        return all;
    }
};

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

double SceneReach::highest_caster() const {
    const int ground = world_.terrain.ground_heights().high;
    double highest = ground + world_.objects.highest_solid();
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

Between<double> SceneReach::heights_of_tiles(const Viewpoint& view, const TileMeshes& tiles) const {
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
    return {static_cast<double>(tops.low), tops.high + lift};
}

LitSpace SceneReach::space_of(const Viewpoint& view, const TileMeshes& tiles, const DrawList& list) const {
    const Between<double> tops = heights_of_tiles(view, tiles);
    const Standing standing = Standing::of(list, tops);
    const auto heights_for = [&](float scale) {
        const double tallest = std::max(tallest_card_, tallest_box_) * scale;
        return Between<double>{std::max<double>(standing.feet.low, -depth_range / 2) - 1,
                               std::min(standing.feet.high + tallest, depth_range / 2)};
    };
    // Few cards' pivots are beyond the margin, so the box seldom changes, and the shadow maps are kept.
    const glm::dvec2 margin(widest_card_, 0);
    const PixelBox box{glm::min(view.box.min - margin, glm::dvec2(standing.pivots.low)),
                       {std::max<double>(view.box.max.x + margin.x, standing.pivots.high.x), view.box.max.y}};

    // However tall a card is, its light is that over its pivot.
    const glm::dvec2 anchor = view.anchor;
    const Area ground = united(area_of({box, heights_for(standing.solids_scale), {}}, list),
                               {anchor + glm::dvec2(standing.ground.low), anchor + glm::dvec2(standing.ground.high)});
    const glm::dvec2 middle =
        anchor + view.projection.to_ground((view.box.min + view.box.max) / 2.0, (tops.low + tops.high) / 2);
    return {
        box,
        heights_for(std::max(standing.cards_scale, standing.solids_scale)),
        {glm::max(ground.low, middle - widest_gathering / 2), glm::min(ground.high, middle + widest_gathering / 2)}};
}

}  // namespace laige
