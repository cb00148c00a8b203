#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace laige::cli {

struct Baked {
    std::vector<std::byte> bytes;
    std::vector<std::filesystem::path> sources;  ///< Sorted, each once.
};

/// Reads and bakes scenes in memory, or throws all their errors.
Baked bake_files(std::span<const std::filesystem::path> paths);

}  // namespace laige::cli
