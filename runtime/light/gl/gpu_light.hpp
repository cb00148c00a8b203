#pragma once

#include <memory>

#include "gl/light_pass.hpp"

namespace laige {

/// The pass for lists whose `light` is a `FrameLights`.
std::unique_ptr<LightPass> make_gpu_light(GlObjects& objects);

}  // namespace laige
