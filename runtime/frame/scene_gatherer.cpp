#include "frame/scene_gatherer.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "frame/backdrop_gatherer.hpp"

namespace laige {
namespace {

Section section_of(TilemapKind kind) {
    if (kind == TilemapKind::ground) return Section::ground;
    return kind == TilemapKind::water ? Section::water : Section::overlay;
}

}  // namespace

SceneGatherer::SceneGatherer(SceneState& world)
    : world_(world), tiles_(world), tilemaps_by_kind_(world.terrain.tilemaps().size()) {
    std::iota(tilemaps_by_kind_.begin(), tilemaps_by_kind_.end(), 0);
    std::ranges::stable_sort(tilemaps_by_kind_, {},
                             [&](std::uint32_t index) { return world.terrain.tilemaps()[index].record->kind; });
}

std::optional<int> SceneGatherer::select(std::uint32_t tilemap, Part part, const Moment& moment, QuadPool& pool) {
    const Tilemap& map = world_.terrain.tilemaps()[tilemap];
    if (map.drifts != (part == Part::drifting)) return std::nullopt;
    Drift drift = Drift::of(world_, map.parallax, moment);
    drift.tint = drift.tint * map.record->tint;
    const int layer = drift.layer.value_or(map.record->layer);
    if (!map.shown || !drift.shown || !world_.shows_layer(layer)) return std::nullopt;
    tiles_.select(tilemap, drift, pool);
    return layer;
}

void SceneGatherer::gather_strata(Part part, const Moment& moment, std::size_t limit, QuadPool& pool,
                                  std::vector<Stratum>& strata) {
    const Traits others = std::exchange(pool.traits, {});
    std::size_t first = pool.size();
    const auto finish = [&](int layer, Section section, std::size_t source, bool sorts) {
        strata.push_back({layer, section, static_cast<std::uint32_t>(source), first, pool.size() - first,
                          std::exchange(pool.traits, {}), sorts});
        first = pool.size();
    };
    for (std::uint32_t index = 0; index < tilemaps_by_kind_.size(); ++index) {
        const Tilemap& map = world_.terrain.tilemaps()[index];
        const auto layer = is_mixed(map) ? std::nullopt : select(index, part, moment, pool);
        if (!layer) continue;
        tiles_.gather(limit);
        // Seen from above, keys go by y alone, and would undo an order of rows that runs upwards.
        finish(*layer, section_of(map.record->kind), index,
               !world_.projection.is_top_down() || !map.record->has(TilemapRecord::descending_y));
    }
    for (std::uint32_t index = 0; part == Part::drifting && index < world_.parallax.size(); ++index) {
        const Parallax& layer = world_.parallax[ParallaxId{index}];
        if (layer.image == none<ImageId> || !layer.visible || !world_.shows_layer(layer.layer)) continue;
        gather_backdrop(world_, pool, ParallaxId{index}, moment);
        finish(layer.layer, layer.size == glm::dvec2(0) ? Section::backdrop : Section::overlay,
               tilemaps_by_kind_.size() + index, false);
    }
    pool.traits = others;
}

void SceneGatherer::gather_mixed(Part part, const Moment& moment, std::size_t limit, QuadPool& pool) {
    for (const std::uint32_t index : tilemaps_by_kind_) {
        if (is_mixed(world_.terrain.tilemaps()[index]) && select(index, part, moment, pool)) tiles_.gather(limit);
    }
}

void SceneGatherer::gather_row(std::uint32_t tilemap, int row, QuadPool& pool) {
    if (select(tilemap, Part::still, {}, pool)) tiles_.gather_row(row);
}

bool SceneGatherer::may_show(std::uint32_t tilemap, glm::ivec2 cell, QuadPool& pool) {
    return select(tilemap, Part::still, {}, pool) && tiles_.may_show(cell);
}

}  // namespace laige
