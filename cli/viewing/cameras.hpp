#pragma once

#include "laige/world.hpp"
#include "viewing/view_settings.hpp"

// Each throws as `Result::value` does, if the pack is damaged. Those that take settings give their turn and their cut
// to the scene's camera.
namespace laige::cli {

/// Whether the scene's `camera:` says where to look, by a centre or by something to follow.
bool aims_camera(const SceneRecord& scene);

/// Changes nothing if the scene has no such turn.
[[nodiscard]] Result<> turn_and_cut(World& world, const ViewSettings& settings);

/// The camera with the turn and the cut of the scene's.
Camera turned_and_cut(World& world, Camera camera);

/// What the keys make of the scene's camera. A cut starts at the base of the top storey, and ends above that.
int turn_after(World& world, int quarters);
double cut_after(World& world, int steps);

/// The camera of `render` and `pick`. What the settings leave out comes from the scene's camera if that is aimed and
/// there is a size, and otherwise shows the whole scene, with its art on whole pixels.
Camera picture_camera(World& world, const ViewSettings& settings);

/// Whether a window starts by following the scene's camera.
bool opens_following(const SceneRecord& scene, const ViewSettings& settings);

/// Any other window's first camera, which fits what the settings leave out. The scene's camera takes their zoom.
Camera opening_camera(World& world, const ViewSettings& settings, glm::ivec2 viewport, double density);

/// Moves a window's camera to the largest power of two that shows the whole scene, within reason.
void fit_scene(World& world, Camera& camera, double density);

/// Keeps the point at `screen` in its place.
void zoom_camera(const Projection& projection, Camera& camera, glm::dvec2 screen, double zoom);

}  // namespace laige::cli
