#pragma once

#include "frame/quad_pool.hpp"
#include "world/scene_state.hpp"

namespace laige {

/// Adds the scene's objects that are in view.
void gather_objects(SceneState& world, QuadPool& pool);

/// Adds a sprite if it is in view. Its id must be one of the pack's.
void gather_sprite(SceneState& world, QuadPool& pool, const Sprite& sprite, const Owner& owner);

}  // namespace laige
