#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "laige/pack_records.hpp"
#include "world/terrain.hpp"

namespace laige {

/// A scene's parallax layers, and their hold on its tilemaps.
class ParallaxLayers {
public:
    ParallaxLayers(const PackTables& tables, const SceneRecord& scene, Terrain& terrain);

    std::size_t size() const { return layers_.size(); }
    const Parallax& operator[](ParallaxId id) const { return layers_[index_of(id)].definition; }

    /// In [0, 1). Computed from the tick, so it never drifts.
    glm::dvec2 uv_at(ParallaxId id, double tick) const;

    /// How far the layer is moved, in world units. With no camera, it is as if that were at the layer's centre.
    glm::dvec2 shift(ParallaxId id, std::optional<glm::dvec2> camera, const Projection& projection) const;

    /// The caller has checked the ids.
    Result<> replace(ParallaxId id, const Parallax& definition, std::int64_t tick);

private:
    struct Layer {
        Parallax definition;
        std::int64_t since = 0;  ///< The tick at which `uv` held.
    };

    void attach(ParallaxId id, bool attached);

    Terrain& terrain_;
    std::vector<Layer> layers_;
};

}  // namespace laige
