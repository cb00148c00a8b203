#pragma once

#include "frame/drift.hpp"
#include "frame/quad_pool.hpp"

namespace laige {

/// Adds a parallax layer's image as one quad. Its texture wraps, so a scrolled or repeated image has no seam.
void gather_backdrop(const SceneState& world, QuadPool& pool, ParallaxId id, const Moment& moment);

}  // namespace laige
