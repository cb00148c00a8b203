#pragma once

#include <functional>

#include "frame/viewpoint.hpp"

namespace laige {

/// Cuts a sprite that faces the ground into a piece for each plane of the slopes beneath it, and calls `visit` with
/// each. False if the ground there is level, or the sprite does not lie on any.
bool drape(SceneState& world, const Viewpoint& view, const Instance& quad, const FramePart& part,
           const std::function<void(const Instance&, const FramePart&)>& visit);

}  // namespace laige
