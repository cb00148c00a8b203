#pragma once

#include <optional>

#include "frame/batcher.hpp"
#include "frame/quad_pool.hpp"
#include "laige/frame.hpp"
#include "world/terrain.hpp"

namespace laige {

struct BuiltFrame {
    const Pack& pack;
    std::span<const Tilemap> tilemaps;
    const DrawList& list;
    const QuadPool& pool;
    const Batcher& batcher;
};

/// Does for one point what the GPU does for each pixel, and gives the last thing that would be drawn there.
std::optional<Hit> pick_visible(const BuiltFrame& frame, glm::dvec2 screen, const PickFilter& filter);

}  // namespace laige
