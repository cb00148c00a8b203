#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include <glm/vec2.hpp>

#include "laige/pack_records.hpp"

namespace laige {

/// The levels that a height map gains for a texel to the right, and for one down. Each is none where the map is not
/// straight that way.
using MapGradient = std::array<std::optional<float>, 2>;

/// That of the face on which a texel lies, also at an edge of that face.
MapGradient gradient_at(const HeightMapRecord& map, std::span<const std::uint16_t> levels, glm::ivec2 texel);

}  // namespace laige
