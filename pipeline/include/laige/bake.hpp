#pragma once

#include <cstddef>
#include <filesystem>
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
/// the images are still checked, and there is no pack. An image that was saved since its scene was read may count as it
/// was then.
///
/// Work on images is kept in `cache_folder`, if that is not empty, for the next bake of the same scene files. Whatever
/// is or happens there, the result is the same.
std::optional<std::vector<std::byte>> bake(std::span<const Scene> scenes, Diagnostics& diagnostics,
                                           const ProgressListener& listener = {},
                                           const std::filesystem::path& cache_folder = {});

/// laige's folder among the user's caches, which need not exist. Empty if the user has none.
std::filesystem::path user_cache_folder();

}  // namespace laige
