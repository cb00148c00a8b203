#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "laige/renderer.hpp"
#include "laige/world.hpp"
#include "viewer/editor.hpp"
#include "viewing/light_settings.hpp"

namespace laige::cli {

/// What a click does.
struct Brush {
    Tool tool = Tool::pan;
    TileId tile{0};
    std::optional<TilemapId> tilemap;  ///< None for whichever is under the cursor.
};

/// The cell that a click would change.
struct Target {
    TilemapId tilemap;
    glm::ivec2 cell{};
    int height = 0;
    Slope slope{};
    std::optional<glm::ivec2>
        corner{};  ///< For the tools that slope land: one of the cell's, if the cursor is near it.

    bool operator==(const Target&) const = default;
};

struct Overlays {
    bool grid = false;
    bool chunks = false;
    bool pivots = false;
    bool order = false;
    bool shapes = false;
};

/// What the side panel and the keys both change.
struct Controls {
    Brush brush;
    Overlays overlays;
    LightSettings light;
    bool paused = false;
    bool following = false;   ///< Whether the scene's own camera moves the view.
    std::vector<int> layers;  ///< Those that have a switch.
};

/// Every layer that something in the scene is on.
std::vector<int> layers_in_use(const World& world);

struct Readout {
    double frame_ms = 0;  ///< Building, drawing and presenting.
    double build_ms = 0;
    RenderStats stats;
    FrameStats built;
    std::optional<Hit> hovered;
    std::string message;
};

enum class Action : std::uint8_t {
    none,
    undo,
    redo,
    step,
    turn_left,
    turn_right,
    lower_cut,
    raise_cut,
    save,
    save_and_close,
    discard_and_close,
    keep_editing
};

/// Each describes its panel to ImGui, and gives what the user pressed there.
Action show_side_panel(World& world, const Camera& camera, const Readout& readout, bool unsaved, Controls& controls);
Action show_close_question(bool asking, const std::string& path, const std::string& message);

}  // namespace laige::cli
