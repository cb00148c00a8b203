#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "laige/diagnostics.hpp"
#include "laige/scene.hpp"

namespace laige {

struct BakeProgress {
    std::string_view task;  ///< A literal, such as "packing the atlas".
    std::size_t done = 0;
    std::size_t total = 0;  ///< 0 if the task is not counted.
};

/// Called on the baking thread, before each piece of work.
using ProgressListener = std::function<void(const BakeProgress&)>;

/// The pack's bytes, which depend on nothing but the scenes and their images. If `diagnostics` holds errors already,
/// the images are still checked, and there is no pack.
std::optional<std::vector<std::byte>> bake(std::span<const Scene> scenes, Diagnostics& diagnostics,
                                           const ProgressListener& listener = {});

}  // namespace laige
