#pragma once

#include <functional>

#include <glm/vec2.hpp>

#include "world/scene_mark.hpp"

namespace laige {

/// What a world's particles need of it.
struct ParticleScene {
    SceneMark mark;
    std::function<double(glm::vec2)> ground_height;
};

}  // namespace laige
