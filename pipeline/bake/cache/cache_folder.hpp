#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

#include "laige/scene.hpp"

// The cache's folder holds one file of pictures, and some of notes, for each list of scenes that a build of laige has
// baked. Nothing here fails: what cannot be done is left undone.
namespace laige {

inline constexpr std::uintmax_t most_cache_bytes = std::uintmax_t{4} << 30;
inline constexpr std::size_t most_cache_files = 256;

/// Each is empty if there can be none.
std::filesystem::path cache_file_of(const std::filesystem::path& folder, std::span<const Scene> scenes);
std::filesystem::path notes_file_of(const std::filesystem::path& folder,
                                    std::span<const std::filesystem::path> scene_files, std::string_view topic);

/// For its owner alone, since it holds their art.
void make_cache_folder(const std::filesystem::path& folder);

void mark_as_used(const std::filesystem::path& cache_file);

/// Removes the files of its kind that were used longest ago, until the rest are within the bounds.
void trim_files_like(const std::filesystem::path& cache_file);

}  // namespace laige
