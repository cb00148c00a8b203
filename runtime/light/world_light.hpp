#pragma once

#include <cstddef>
#include <vector>

#include "frame/frame_light.hpp"
#include "light/scene_lamps.hpp"
#include "light/scene_reach.hpp"

namespace laige {

/// A world's light and fog, and what each frame makes of them.
class WorldLight final : public FrameLight {
public:
    /// Makes it if the world has none yet. `view` is that of the world's frame, whichever it is building.
    static WorldLight& of(SceneState& world, const Viewpoint& view, std::size_t max_lamps);

    WorldLight(SceneState& world, const Viewpoint& view, std::size_t max_lamps);

    void begin() override;
    void hide_in_fog(SpriteQueue& queue) const override;
    void note_casters(const SpriteQueue& queue) override;
    void build(const TileMeshes& tiles, DrawList& list) override;

    void declare(const Lamp& lamp);

    Colour ambient;
    Sun sun;
    Fog fog;

private:
    Sun shining_sun() const;
    void gather_casters(const Area& area);
    bool settle(PlacedLamp& lamp) const;
    void cast_shadows(const Area& seen, std::vector<PlacedLamp>& lamps);

    SceneState& world_;
    const Viewpoint& view_;
    SceneReach reach_{world_};
    FrameLights list_;

    SceneLamps scene_lamps_{world_};
    std::vector<Lamp> declared_lamps_;
    LampChoice lamps_;

    SpriteCasters sprite_casters_{world_};
    std::vector<Caster> declared_casters_;
    TileCache tile_cache_;
    CasterGrid of_tiles_;
    CasterGrid of_sprites_;
};

}  // namespace laige
