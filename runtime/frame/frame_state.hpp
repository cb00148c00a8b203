#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "frame/picker.hpp"
#include "frame/scene_sprites.hpp"
#include "laige/frame.hpp"

namespace laige {

struct Frame::State {
    State(SceneState& scene, const WorldOptions& options);

    void begin(const Camera& camera, double alpha);
    void declare(SpriteQueue& queue);
    Result<DrawList> build();

    void gather_backdrops();
    void warn();

    SceneState& world;
    std::size_t max_sprites;
    std::size_t max_lamps;
    std::function<void(const Warning&)> on_warning;
    unsigned printed_warnings = 0;  ///< A bit for each kind.

    DrawList list;
    Viewpoint view;
    std::optional<SpriteList::Totals> declared_totals;  ///< As the declarations left them, once `build` has added more.
    std::optional<SpriteKinds> built;                   ///< None unless the last build succeeded and still stands.

    TileMeshes tiles;
    SpriteList sprites;
    SceneSprites scene_sprites{world};
    std::vector<Backdrop> backdrops;
    ScreenList screen;
    QuadStream stream;
    Stances stances;
    Batcher batcher;
    PickSource pick_source{world, list, view, tiles, sprites, stances, batcher};
    Picker picker{pick_source};
    std::vector<Hit> selection;
};

}  // namespace laige
