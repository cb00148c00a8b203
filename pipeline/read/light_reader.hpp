#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "laige/scene.hpp"
#include "yaml/value.hpp"

namespace laige {

/// Where a lamp is if nothing says: from its object's position, or from its cell's least corner.
inline constexpr glm::vec3 usual_object_lamp{0, 0, 1};
inline constexpr glm::vec3 usual_tile_lamp{0.5, 0.5, 1};

inline constexpr std::string_view fog_level_form = "unseen, remembered, seen, or a whole number from 0 to 255";

std::optional<std::uint8_t> parse_fog_level(std::string_view text);

/// The direction of a sun.
std::optional<glm::vec3> read_towards(const yaml::Value& value);

/// All of a lamp but its place.
Lamp read_lamp_settings(const yaml::Fields& fields);

/// The `lamp` of an object or a tile.
std::optional<Lamp> read_lamp(const yaml::Value& value, glm::vec3 usual_offset);

}  // namespace laige
