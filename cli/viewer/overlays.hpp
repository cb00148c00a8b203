#pragma once

#include "laige/world.hpp"
#include "viewer/panels.hpp"

// What the viewer draws over the scene, through ImGui. `pixel_ratio` is that of the window.
namespace laige::cli {

/// Outlines the cell's top, or marks its corner.
void show_highlight(const View& view, const Target& target, double pixel_ratio);

void show_overlays(World& world, const DrawList& list, const Overlays& overlays, double pixel_ratio);

}  // namespace laige::cli
