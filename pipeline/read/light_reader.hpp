#pragma once

#include <optional>

#include "laige/scene.hpp"
#include "yaml/value.hpp"

namespace laige {

/// Where a lamp is if nothing says: from its object's position, or from its cell's least corner.
inline constexpr glm::vec3 usual_object_lamp{0, 0, 1};
inline constexpr glm::vec3 usual_tile_lamp{0.5, 0.5, 1};

/// All of a lamp but its place.
Lamp read_lamp_settings(const yaml::Fields& fields);

/// The `lamp` of an object or a tile.
std::optional<Lamp> read_lamp(const yaml::Value& value, glm::vec3 usual_offset);

}  // namespace laige
