#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "laige/renderer.hpp"
#include "laige/world.hpp"
#include "viewer/editor.hpp"

namespace laige::cli {

/// What a click does.
struct Brush {
    Tool tool = Tool::pan;
    TileId tile{};
    std::optional<TilemapId> tilemap;  ///< None for whichever is under the cursor.
};

/// The cell that a click would change.
struct Target {
    TilemapId tilemap{};
    glm::ivec2 cell{};
    int height = 0;
};

struct Readout {
    double frame_ms = 0;  ///< Building, drawing and presenting.
    double build_ms = 0;
    RenderStats stats;
    std::optional<Hit> hovered;
    std::string message;
};

enum class Action : std::uint8_t { none, undo, redo, save, save_and_close, discard_and_close, keep_editing };

/// Each describes its panel to ImGui, and gives what the user pressed there.
Action show_side_panel(const World& world, const Camera& camera, const Readout& readout, bool unsaved, Brush& brush);
Action show_close_question(bool asking, const std::string& path, const std::string& message);

/// Outlines the cell's top. `pixel_ratio` is that of the window.
void show_highlight(const View& view, const Target& target, double pixel_ratio);

}  // namespace laige::cli
