#pragma once

#include <cstdint>
#include <optional>

#include "world/terrain.hpp"

namespace laige {

/// The box of the cells that have a tile. It decodes only the chunks on that box's edge that are partly filled.
std::optional<Between<glm::ivec2>> extent_of(Terrain& terrain, std::uint32_t tilemap);

}  // namespace laige
