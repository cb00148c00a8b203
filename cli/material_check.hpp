#pragma once

#include <filesystem>
#include <span>

#include "laige/renderer.hpp"

// Each takes the scenes' files, to name the line of a fault, and throws `SourceErrors`.
namespace laige::cli {

/// Compiles the pack's materials in a context of its own. It does nothing if there are none, or no context can be had.
void check_materials(const Pack& pack, std::span<const std::filesystem::path> scenes);

/// Explains why a renderer refused the scenes' pack, if a material is the cause. The loader's context must be current.
void locate_material_faults(std::span<const std::filesystem::path> scenes, GlLoader loader);

}  // namespace laige::cli
