#pragma once

#include <vector>

#include "gl/render_target.hpp"
#include "light/gl/cube_slots.hpp"
#include "light/gl/shadow_painter.hpp"

namespace laige {

/// The lamps' shadow maps: for each, what is nearest along the world's axes through each face of a cube.
class LampShadows {
public:
    /// The texels by which a face goes on beyond its quarter turn, so that no sample reads the next.
    static constexpr int margin = 1;
    /// Depth is 1 less the reciprocal of this many times the distance.
    static constexpr int nearest_per_tile = 128;
    static_assert(1.0 / nearest_per_tile < PlacedLamp::clearance);

    explicit LampShadows(GlObjects& objects) : maps_(objects, RenderTarget::Holds::depth), mesh_(objects) {}

    /// Binds the maps on the active unit.
    void bind() { maps_.bind(); }
    glm::ivec2 size() const { return maps_.size(); }

    /// Draws the cubes that are new or have changed. The maps must be bound.
    Result<> update(const FrameLights& light, ShadowPainter& painter, RenderStats& stats);

    /// Where a lamp's cube is, in 16 bits: the base-2 logarithm of its side, its column and its row. 0 for none.
    std::uint32_t place_of(std::size_t lamp);

private:
    struct Cube {
        CubeSlots::Slot* slot;
        Range corners;
    };

    Range add_casters(const FrameLights& light, const PlacedLamp& lamp);

    RenderTarget maps_;
    CubeSlots slots_;
    CasterMesh mesh_;
    std::vector<Cube> to_draw_;
};

}  // namespace laige
