#pragma once

#include "laige/world.hpp"
#include "world/terrain.hpp"

namespace laige {

/// What a frame is built from.
struct SceneState {
    SceneState(Pack source, const SceneRecord& record, const WorldOptions& options)
        : pack(std::move(source)), scene(record), terrain(pack, scene, options) {}

    Pack pack;
    const PackTables& tables = pack.tables();
    const SceneRecord& scene;
    Projection projection = scene.projection().value();
    std::span<const TileRecord> tiles = slice(tables.tiles, scene.tiles);
    std::span<const ObjectRecord> objects = slice(tables.objects, scene.objects);
    Terrain terrain;
};

}  // namespace laige
