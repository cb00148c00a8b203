#pragma once

#include "laige/world.hpp"
#include "viewing/light_settings.hpp"

// A page downloads the code for light only if it needs it. So the smallest program has without_light.cpp, and the
// others with_light.cpp.
namespace laige::web {

/// Whether it takes another program to show the pack so.
bool lacks_light(const Pack& pack, const cli::LightSettings& settings);

/// Throws if the pack is damaged.
void apply_light(World& world, const cli::LightSettings& settings);

}  // namespace laige::web
