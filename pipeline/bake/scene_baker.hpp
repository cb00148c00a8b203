#pragma once

#include "bake/art_baker.hpp"
#include "bake/task_counter.hpp"
#include "laige/scene.hpp"

namespace laige {

/// The half of a scene's record that needs its images, and that can find errors.
SceneRecord bake_art(const Scene& scene, ArtBaker& art, PackWriter& writer, Diagnostics& diagnostics,
                     TaskCounter& counter);

/// The other half, for a scene without errors.
void bake_world(const Scene& scene, SceneRecord& record, PackWriter& writer, TaskCounter& counter);

}  // namespace laige
