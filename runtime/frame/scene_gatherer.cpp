#include "frame/scene_gatherer.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "frame/backdrop_gatherer.hpp"

namespace laige {
namespace {

Section section_of(TilemapKind kind) {
    if (kind == TilemapKind::ground) return Section::ground;
    return kind == TilemapKind::water ? Section::water : Section::overlay;
}

}  // namespace

SceneGatherer::SceneGatherer(SceneState& world, QuadPool& pool)
    : world_(world), pool_(pool), tiles_(world, pool), tilemaps_by_kind_(world.terrain.tilemaps().size()) {
    std::iota(tilemaps_by_kind_.begin(), tilemaps_by_kind_.end(), 0);
    std::ranges::stable_sort(tilemaps_by_kind_, {},
                             [&](std::uint32_t index) { return world.terrain.tilemaps()[index].record->kind; });
    strata_.reserve(tilemaps_by_kind_.size() + world.parallax.size());
}

void SceneGatherer::gather_tilemap(std::uint32_t index, const Moment& moment, std::size_t limit, bool mixed) {
    const Tilemap& map = world_.terrain.tilemaps()[index];
    const TilemapRecord& record = *map.record;
    if (mixed != (world_.scene.depth == DepthRule::screen_row || record.kind == TilemapKind::upright)) return;
    Drift drift = Drift::of(world_, map.parallax, moment);
    drift.tint = drift.tint * record.tint;
    const int layer = drift.layer.value_or(record.layer);
    if (!map.shown || !drift.shown || !world_.shows_layer(layer)) return;
    const std::size_t first = pool_.size();
    tiles_.gather(index, drift, limit);
    if (mixed) return;
    // Seen from above, keys go by y alone, and would undo an order of rows that runs upwards.
    const bool sorts = !world_.projection.is_top_down() || !record.has(TilemapRecord::descending_y);
    const bool uneven = record.kind == TilemapKind::ground && (map.raised > 0 || (map.filled > 0 && record.base < 0));
    strata_.push_back({layer, section_of(record.kind), first, pool_.size() - first, sorts, uneven});
}

void SceneGatherer::gather(const Moment& moment, std::size_t limit) {
    strata_.clear();
    tiles_.animate();
    for (const std::uint32_t index : tilemaps_by_kind_) gather_tilemap(index, moment, limit, false);
    for (std::uint32_t index = 0; index < world_.parallax.size(); ++index) {
        const Parallax& layer = world_.parallax[ParallaxId{index}];
        if (layer.image == none<ImageId> || !layer.visible || !world_.shows_layer(layer.layer)) continue;
        const std::size_t first = pool_.size();
        gather_backdrop(world_, pool_, ParallaxId{index}, moment);
        strata_.push_back({layer.layer, layer.size == glm::dvec2(0) ? Section::backdrop : Section::overlay, first,
                           pool_.size() - first});
    }
    // A stable sort would allocate.
    std::ranges::sort(strata_, {},
                      [](const Stratum& stratum) { return std::tie(stratum.layer, stratum.section, stratum.first); });
    first_mixed_ = pool_.size();
    for (const std::uint32_t index : tilemaps_by_kind_) gather_tilemap(index, moment, limit, true);
}

}  // namespace laige
