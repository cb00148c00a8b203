#pragma once

#include "laige/world.hpp"
#include "viewing/light_settings.hpp"

namespace laige::cli {

/// The side panel's section for the ambient light and the sun. It shows the world's, and changes the settings.
void show_light_controls(World& world, LightSettings& settings);

}  // namespace laige::cli
