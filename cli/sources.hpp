#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

#include "laige/scene.hpp"
#include "progress_meter.hpp"
#include "source_watch.hpp"

namespace laige::cli {

struct Baked {
    std::vector<std::byte> bytes;
    std::vector<std::filesystem::path> sources;  ///< Sorted, each once.
    PossibleSources possible_sources{};
};

/// Reads and bakes scenes in memory, or throws all their errors. `watch`, if any, learns of the sources either way.
Baked bake_files(std::span<const std::filesystem::path> paths, ProgressMeter& meter, SourceWatch* watch,
                 const HoldsBackEdits& holds_back = {});

}  // namespace laige::cli
