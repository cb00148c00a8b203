#pragma once

#include <string>

#include "draw_scene.hpp"
#include "laige/world.hpp"

// The light of a case that has any.
namespace laige::cli {

/// The scene's sections, with the lamps that stand still.
std::string light_sections(const DrawScene& scene);

/// Remembers all the ground, and sees a disc in the middle of the view.
void cover_with_fog(const DrawScene& scene, World& world);

/// Moves the sun and declares the lamps that move, as they are in that frame.
void add_moving_lights(const DrawScene& scene, int frame_number, World& world, Frame& frame);

}  // namespace laige::cli
