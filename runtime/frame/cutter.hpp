#pragma once

#include <cstdint>

#include "frame/viewpoint.hpp"

namespace laige {

/// Says what a camera's cut takes away.
class Cutter {
public:
    /// The view must have a cut.
    explicit Cutter(const Viewpoint& view);

    /// For one tilemap's quads. None if the cut takes nothing of it.
    static std::optional<Cutter> of(const Terrain& terrain, std::uint32_t tilemap, const Viewpoint& view);

    bool takes(const Instance& quad) const;
    /// What is left of a quad that it takes.
    void fade(Instance& quad) const { quad.tint.a = scale_channel(quad.tint.a, alpha_); }

    bool leaves_nothing() const { return alpha_ == 0; }
    bool hides_from_picks() const { return alpha_ < 128; }
    bool takes_all() const { return at_any_height_ && !cut_.area; }

private:
    glm::ivec2 cell_of(const Instance& quad) const;

    CameraCut cut_;
    const Viewpoint* view_;
    std::uint8_t alpha_;
    bool at_any_height_ = false;
};

}  // namespace laige
