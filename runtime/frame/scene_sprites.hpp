#pragma once

#include <vector>

#include "frame/sprite_list.hpp"

namespace laige {

/// Adds a scene's objects and particles to a list, as the sprites that a game would declare for them.
class SceneSprites {
public:
    explicit SceneSprites(SceneState& world);

    /// Those near the view, by ascending index.
    void add_objects(const Viewpoint& view, SpriteList& list);
    void add_particles(SpriteList& list);

private:
    SceneState& world_;
    ObjectSet found_;
    std::vector<ParallaxOffset> offsets_;  ///< By plane.
    SpriteQueue queue_;
};

}  // namespace laige
