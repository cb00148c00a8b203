#pragma once

#include "laige/projection.hpp"

namespace laige {

/// Whether pre-drawn ground is too thin to be stacked like a block. It ends `depth` pixels below the middle of its top.
inline bool is_slab(double depth, const Projection& projection) {
    return depth - projection.tile_size().y / 2 < projection.step() / 2;
}

}  // namespace laige
