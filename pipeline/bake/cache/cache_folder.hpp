#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

#include "laige/scene.hpp"

// The cache's folder holds one file for each list of scenes that a build of laige has baked. Nothing here fails: what
// cannot be done is left undone.
namespace laige {

inline constexpr std::uintmax_t most_cache_bytes = std::uintmax_t{4} << 30;
inline constexpr std::size_t most_cache_files = 256;

/// Empty if there can be none.
std::filesystem::path cache_file_of(const std::filesystem::path& folder, std::span<const Scene> scenes);

/// For its owner alone, since it holds their art.
void make_cache_folder(const std::filesystem::path& folder);

void mark_as_used(const std::filesystem::path& cache_file);

/// Removes the files that were used longest ago, until the rest are within the bounds.
void trim_cache_folder(const std::filesystem::path& folder);

}  // namespace laige
