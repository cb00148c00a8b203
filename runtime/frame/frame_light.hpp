#pragma once

#include "laige/draw_list.hpp"
#include "laige/sprite_queue.hpp"

namespace laige {

class TileMeshes;

/// What a frame asks of light. The calls are virtual so that a game without light links none of runtime/light.
class FrameLight {
public:
    virtual ~FrameLight() = default;

    virtual void begin() = 0;

    /// Sets the width of the sprites that fog hides to 0, so that they are culled.
    virtual void hide_in_fog(SpriteQueue& queue) const = 0;

    /// Notes the declared sprites that cast shadows, in view or not.
    virtual void note_casters(const SpriteQueue& queue) = 0;

    /// Sets the list's `light`, and its counts of lamps.
    virtual void build(const TileMeshes& tiles, DrawList& list) = 0;
};

}  // namespace laige
