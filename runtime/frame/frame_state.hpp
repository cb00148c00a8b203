#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "frame/assembler.hpp"
#include "frame/batcher.hpp"
#include "frame/quad_pool.hpp"
#include "frame/scene_gatherer.hpp"
#include "laige/frame.hpp"
#include "world/scene_state.hpp"

namespace laige {

struct Frame::State {
    State(SceneState& scene, const WorldOptions& options);

    void begin(const Camera& camera, double alpha);
    Result<> gather();
    void gather_declared(SpriteGatherer& sprites);
    void warn() const;

    SceneState& world;
    std::size_t max_sprites;
    std::size_t max_tile_quads;
    std::function<void(const Warning&)> on_warning;

    std::vector<Sprite> declared;  ///< A ring once it is full.
    std::size_t declarations = 0;

    DrawList list;
    Moment moment{1, &list.camera};
    QuadPool pool;
    SceneGatherer scenery;
    Batcher batcher;
    Assembler assembler;
};

/// The box round all that a scene draws, but for repeating images.
std::optional<PixelBox> measure_scene(SceneState& world);

}  // namespace laige
