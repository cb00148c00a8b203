#pragma once

#include <glm/vec2.hpp>

#include "laige/colour.hpp"

// How a wall's texture lies, on the ground's cells and on the boxes that the baker draws.
namespace laige {

/// Whether a wall along x, or else along y, is the left one on screen.
inline bool is_on_left(bool along_x, int turn) {
    return along_x == (turn % 2 == 0);
}

/// The direction along a ground axis that runs to the right on screen, as a wall's texture does.
inline int rightward(glm::dvec2 axis) {
    return axis.x < 0 ? -1 : 1;
}

/// A wall without a texture of its own takes the top's, as if lit from the upper left.
constexpr Colour wall_shade(bool on_left) {
    return on_left ? Colour{191, 191, 191, 255} : Colour{140, 140, 140, 255};
}

}  // namespace laige
