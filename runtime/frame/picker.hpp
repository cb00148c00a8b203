#pragma once

#include <optional>

#include "frame/batcher.hpp"
#include "frame/tile_cache.hpp"
#include "laige/frame.hpp"

namespace laige {

struct BuiltFrame {
    const SceneState& world;
    const DrawList& list;
    const TileCache& cache;
    const Batcher& batcher;
};

/// Does for one point what the GPU does for each pixel, and gives the last thing that would be drawn there.
std::optional<Hit> pick_visible(const BuiltFrame& frame, glm::dvec2 screen, const PickFilter& filter);

}  // namespace laige
