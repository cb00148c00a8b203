#pragma once

#include <cstdint>

#include <glm/common.hpp>

#include "laige/projection.hpp"

// How the baker and the runtime keep seams from between shapes.
namespace laige {

/// The lowest bits of a height map's level are its texel's clearance: how many of the mipmap levels 0, 1 and 2 keep
/// clear of other faces there, and of the outline. A coarser sample would show faces that the next tile hides.
inline constexpr std::uint8_t full_clearance = 3;

/// Whether tiles on one level are whole pixels apart.
inline bool has_whole_axes(const Projection& projection) {
    return projection.axis_x() == glm::floor(projection.axis_x()) &&
           projection.axis_y() == glm::floor(projection.axis_y());
}

}  // namespace laige
