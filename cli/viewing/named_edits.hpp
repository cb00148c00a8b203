#pragma once

#include <cstddef>
#include <span>

#include "laige/edits_file.hpp"
#include "laige/world.hpp"

namespace laige::cli {

/// How many edited chunks a world needs room for.
std::size_t chunks_touched_by(std::span<const Edit> edits, int chunk_shift);

/// Reports each edit that has an unknown name, or that the world refuses.
void apply_edits(std::span<const Edit> edits, World& world, Diagnostics& diagnostics);

}  // namespace laige::cli
