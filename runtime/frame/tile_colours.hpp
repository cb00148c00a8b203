#pragma once

#include <vector>

#include <glm/vec4.hpp>

#include "world/scene_state.hpp"

namespace laige {

/// How a tile looks from far away. Colours are premultiplied, from 0 to 255.
struct TileColours {
    glm::vec4 top{};  ///< Over one cell. A picture that is larger than its cell may have an alpha above 255.
    glm::vec4 left{};
    glm::vec4 right{};
};

/// Of each of the scene's tiles, in its first frame. It decodes the pages that they are on.
Result<std::vector<TileColours>> measure_tile_colours(const SceneState& world);

}  // namespace laige
