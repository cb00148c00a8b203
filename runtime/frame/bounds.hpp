#pragma once

#include <optional>

#include "world/scene_state.hpp"

namespace laige {

/// The box round all that a scene draws, but for repeating images. Parallax goes by `center`, or stays at rest.
std::optional<PixelBox> measure_scene(SceneState& world, std::optional<glm::dvec2> center);

}  // namespace laige
