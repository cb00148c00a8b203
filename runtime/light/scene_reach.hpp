#pragma once

#include "frame/tile_meshes.hpp"
#include "light/frame_lights.hpp"

namespace laige {

/// Works out how far a scene's art and solids go beyond the ground that they stand on.
class SceneReach {
public:
    explicit SceneReach(SceneState& world);

    /// The view's box, widened by as much as a card is drawn to the side of its pivot.
    PixelBox box_of(const Viewpoint& view) const;

    /// The list must have its instances.
    LitSpace space_of(const Viewpoint& view, const TileMeshes& tiles, const DrawList& list) const;

    /// In steps. Only a declared sprite or a moving object may be higher.
    double highest_caster() const;

private:
    int lowest_wall(const Viewpoint& view, const Mesh& mesh) const;

    SceneState& world_;
    double widest_card_ = 0;   ///< In pixels from its pivot.
    double tallest_card_ = 0;  ///< In steps, like the next.
    double tallest_box_ = 0;
};

}  // namespace laige
