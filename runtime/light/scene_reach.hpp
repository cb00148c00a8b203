#pragma once

#include "frame/tile_meshes.hpp"
#include "light/frame_lights.hpp"

namespace laige {

/// Works out how far a scene's art and solids go beyond the ground that they stand on.
class SceneReach {
public:
    explicit SceneReach(SceneState& world);

    /// The list must have its instances.
    LitSpace space_of(const Viewpoint& view, const TileMeshes& tiles, const DrawList& list) const;

    /// In steps. Only a declared sprite may be higher.
    double highest_caster() const;

private:
    int lowest_wall(const Viewpoint& view, const Mesh& mesh) const;
    Between<double> heights_of_tiles(const Viewpoint& view, const TileMeshes& tiles) const;

    SceneState& world_;
    double widest_card_ = 0;   ///< In pixels from its pivot.
    double tallest_card_ = 0;  ///< In steps, like the next.
    double tallest_box_ = 0;
};

}  // namespace laige
