#pragma once

#include <vector>

#include <glm/mat2x2.hpp>

#include "tiled/map.hpp"

namespace laige::tiled {

double radians_of(const MapObject& object);

/// Turns clockwise on the screen.
glm::dmat2 rotation_by(double radians);

/// The figure's corners in pixels from its position. `to_pixels` takes the units of objects. Tiled turns a figure after
/// that, on the screen, and never slants a text box.
std::vector<glm::dvec2> outline_of(const MapObject& object, const glm::dmat2& to_pixels);

}  // namespace laige::tiled
