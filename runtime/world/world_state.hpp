#pragma once

#include "frame/frame_state.hpp"
#include "laige/compiler.hpp"
#include "laige/world.hpp"
#include "world/particle_scene.hpp"
#include "world/scene_state.hpp"

namespace laige {

struct World::State : SceneState {
    State(const Pack& source, const SceneRecord& record, const WorldOptions& options);

    std::span<const TilemapRecord> tilemaps() const { return slice(tables.tilemaps, scene.tilemaps); }

    bool has(TileId id) const { return mark.accepts(id, scene.tiles.count); }
    bool has(TilemapId id) const { return mark.accepts(id, scene.tilemaps.count); }
    bool has(ParallaxId id) const { return mark.accepts(id, scene.parallax.count); }

    // Out of line, which keeps their callers small and quick.
    LAIGE_NOINLINE tl::unexpected<Error> refuse(TileId id) const { return mark.refuse(id, "tile"); }
    LAIGE_NOINLINE tl::unexpected<Error> refuse(TilemapId id) const { return mark.refuse(id, "tilemap"); }
    LAIGE_NOINLINE tl::unexpected<Error> refuse(ParallaxId id) const { return mark.refuse(id, "parallax layer"); }

    void tick_particles(std::uint32_t count);
    CameraRig& aimed_rig();

    Frame frame;
    CameraRig rig{projection};
    ParticleScene particle_scene{mark, [this](glm::vec2 at) { return terrain.ground_surface(at); }};
    Snapshot last_snapshot;
};

}  // namespace laige
