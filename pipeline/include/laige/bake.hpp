#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "laige/diagnostics.hpp"
#include "laige/scene.hpp"

namespace laige {

/// The pack's bytes, which depend on nothing but the scenes and their images. If `diagnostics` holds errors already,
/// the images are still checked, and there is no pack.
std::optional<std::vector<std::byte>> bake(std::span<const Scene> scenes, Diagnostics& diagnostics);

}  // namespace laige
