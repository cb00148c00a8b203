#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "frame/batcher.hpp"
#include "frame/quad_pool.hpp"
#include "frame/tile_gatherer.hpp"
#include "laige/frame.hpp"
#include "laige/sorter.hpp"
#include "world/scene_state.hpp"

namespace laige {

struct Frame::State {
    State(SceneState& scene, const WorldOptions& options);

    void begin(const Camera& camera);
    Result<> gather();
    void gather_declared();
    void assemble();
    void append_sorted(std::span<const std::uint32_t> order);
    void warn() const;

    SceneState& world;
    std::size_t max_sprites;
    std::size_t max_tile_quads;
    std::function<void(const Warning&)> on_warning;

    /// Tilemaps that draw by themselves, with their quads' place in the pool.
    struct Stratum {
        std::uint32_t tilemap = 0;
        std::size_t first = 0;
        std::size_t count = 0;
    };
    std::vector<Stratum> strata;                 ///< By layer, and ground before overlay.
    std::vector<std::uint32_t> sorted_tilemaps;  ///< Those whose tiles sort among the sprites.
    std::size_t first_sorted = 0;                ///< In the pool, after the strata.

    std::vector<Sprite> declared;  ///< A ring once it is full.
    std::size_t declarations = 0;

    QuadPool pool;
    TileGatherer tiles;
    Sorter stratum_sorter;
    Sorter sprite_sorter;
    Batcher batcher;
    DrawList list;
};

/// The box round all of a scene's tiles and objects.
std::optional<PixelBox> measure_scene(SceneState& world);

}  // namespace laige
