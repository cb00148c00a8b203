#include "world/parallax_layers.hpp"

#include <cmath>

namespace laige {
namespace {

/// A tiny negative number would round up to 1.
double wrap(double value) {
    const double wrapped = value - std::floor(value);
    return wrapped < 1 ? wrapped : 0;
}

}  // namespace

ParallaxLayers::ParallaxLayers(const PackTables& tables, const SceneRecord& scene, Terrain& terrain)
    : terrain_(terrain) {
    for (const Named<Parallax>& layer : slice(tables.parallax, scene.parallax)) {
        layers_.push_back({layer.value});
        attach(static_cast<ParallaxId>(layers_.size() - 1), true);
    }
}

void ParallaxLayers::attach(ParallaxId id, bool attached) {
    const Parallax& layer = (*this)[id];
    if (layer.tilemap == none<TilemapId>) return;
    Tilemap& tilemap = terrain_.tilemap(index_of(layer.tilemap));
    tilemap.parallax = attached ? id : none<ParallaxId>;
    tilemap.drifts = attached && layer.factor != glm::dvec2(0);
}

glm::dvec2 ParallaxLayers::uv_at(ParallaxId id, double tick) const {
    const Layer& layer = layers_[index_of(id)];
    const glm::dvec2 moved = layer.definition.scroll * (tick - static_cast<double>(layer.since));
    return {wrap(wrap(layer.definition.uv.x) + moved.x), wrap(wrap(layer.definition.uv.y) + moved.y)};
}

glm::dvec2 ParallaxLayers::shift(ParallaxId id, std::optional<glm::dvec2> camera, const Projection& projection) const {
    const Parallax& layer = (*this)[id];
    const glm::dvec2 away = camera.value_or(layer.center) - layer.center;
    if (layer.factor.x == layer.factor.y) return layer.factor * away + layer.offset;
    return projection.to_ground(projection.to_pixels({away, 0}) * layer.factor) + layer.offset;
}

Result<> ParallaxLayers::replace(ParallaxId id, const Parallax& definition, std::int64_t tick) {
    if (auto checked = check(definition); !checked) return checked;
    if (const std::uint32_t tilemap = index_of(definition.tilemap); tilemap != no_index) {
        if (const ParallaxId holder = terrain_.tilemap(tilemap).parallax; holder != id && holder != none<ParallaxId>)
            return fail(ErrorCode::invalid, "'tilemap' is the source of another layer");
    }
    const auto drifting_ground = [&] {
        const Parallax& layer = (*this)[id];
        const bool ground = layer.tilemap != none<TilemapId> &&
                            terrain_.tilemap(index_of(layer.tilemap)).record->kind == TilemapKind::ground;
        return ground && layer.factor != glm::dvec2(0) ? layer.tilemap : none<TilemapId>;
    };
    const TilemapId before = drifting_ground();
    attach(id, false);
    layers_[index_of(id)] = {definition, tick};
    attach(id, true);
    // Nothing stands on ground that drifts.
    if (drifting_ground() != before) terrain_.note_reset();
    return {};
}

}  // namespace laige
