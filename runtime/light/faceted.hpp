#pragma once

#include <vector>

#include "laige/pack.hpp"

namespace laige {

/// By frame, whether its height map is made of faces: those of its boxes, or of a ramp. Only such a picture can be
/// turned away from a light. A map of another form, such as a tree's crown round its boxes, has only its heights.
std::vector<bool> find_faceted(const Pack& pack);

}  // namespace laige
