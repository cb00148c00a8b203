#pragma once

#include <span>
#include <vector>

#include <glm/vec2.hpp>

#include "laige/depth_key.hpp"

namespace laige::tiled {

struct PaintedBox {
    glm::dvec2 low;
    glm::dvec2 high;
    DepthKey key;
};

/// Gives the keys under which `boxes` look as if painted in their order. A key rises only as far as that of an earlier
/// box that it overlaps.
std::vector<DepthKey> keys_for_painting_order(std::span<const PaintedBox> boxes);

}  // namespace laige::tiled
