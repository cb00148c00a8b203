#pragma once

#include <filesystem>
#include <vector>

#include "commands.hpp"
#include "laige/scene.hpp"

namespace laige::cli {

/// What a depfile lists for files that may yet appear. A build tool takes a missing file for one that always changes,
/// so the folder in which it would appear stands in for it. That changes with each of its entries, so folders are left
/// out if the build writes to them, or if they lie outside the source root and the scenes' own folders.
std::vector<std::filesystem::path> stand_ins_for(const PossibleSources& possible, const BakeOptions& options);

}  // namespace laige::cli
