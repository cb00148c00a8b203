#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "laige/pack.hpp"

// What `laige inspect` tells of a scene's light.
namespace laige::cli {

/// Null for a scene that has none.
nlohmann::ordered_json describe_light(const SceneLight& light);

/// Those on its objects, and one for each cell whose tile has one.
std::uint64_t count_lamps(const Pack& pack, const SceneRecord& scene);

/// Of a description that is not null.
std::string light_in_words(const nlohmann::ordered_json& light);

}  // namespace laige::cli
