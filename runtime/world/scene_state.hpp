#pragma once

#include <bitset>
#include <memory>
#include <vector>

#include "frame/frame_light.hpp"
#include "internal/turns.hpp"
#include "laige/world.hpp"
#include "world/object_store.hpp"
#include "world/parallax_layers.hpp"
#include "world/scene_mark.hpp"
#include "world/solids.hpp"
#include "world/terrain.hpp"

namespace laige {

/// What a frame is built from.
struct SceneState {
    SceneState(Pack source, const SceneRecord& record, const WorldOptions& options)
        : pack(std::move(source)),
          scene(record),
          terrain(pack, scene, {options.cached_chunks, options.max_edited_chunks, options.max_new_chunks}),
          objects(tables, scene, art, terrain, ticks, options.max_spawned_objects),
          particles(Particles::create(scene.particles, scene.emitters.count + options.max_new_emitters,
                                      tables.sprites.size())) {
        for (const ParameterRecord& parameter : tables.parameters) parameters.push_back(parameter.value);
    }

    /// `value`, unless a chunk failed to load while it was made.
    template <class T>
    Result<T> unless_failed(T value) {
        if (auto loaded = terrain.chunks().take_failure(); !loaded) return fail(loaded.error());
        return value;
    }

    Result<> check_turn(int turn) const { return laige::check_turn(turn, projection, scene.may_turn); }

    bool shows_layer(int layer) const { return !hidden_layers[static_cast<std::size_t>(layer - min_layer)]; }

    Pack pack;
    const PackTables& tables = pack.tables();
    const SceneRecord& scene;
    SceneMark mark{tables, scene};
    Projection projection = scene.projection().value();
    std::span<const TileRecord> tiles = slice(tables.tiles, scene.tiles);
    SpriteArt art{tables, projection};
    std::vector<glm::vec4> parameters;

    std::int64_t ticks = 0;
    Terrain terrain;
    TileSolids tile_solids{tables, scene, terrain};
    ObjectStore objects;
    ParallaxLayers parallax{tables, scene, terrain};
    std::unique_ptr<Particles> particles;
    std::unique_ptr<FrameLight> light;                     ///< Null until the game or its pack asks for it.
    std::bitset<max_layer - min_layer + 1> hidden_layers;  ///< From `min_layer` up.
};

}  // namespace laige
