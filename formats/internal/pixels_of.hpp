#pragma once

#include "laige/projection.hpp"

namespace laige {

/// `Projection::to_pixels` for the library's hot loops. In a public header, a game's flags would compile it.
inline glm::dvec2 pixels_of(const Projection& projection, glm::dvec3 point) {
    return projection.axis_x() * point.x + projection.axis_y() * point.y - glm::dvec2(0, projection.step() * point.z);
}

}  // namespace laige
