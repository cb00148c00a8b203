#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "laige/renderer.hpp"

// Each takes the scenes' files, to name the line of a fault, and throws `SourceErrors`.
namespace laige::cli {

/// Compiles the pack's materials for OpenGL and for OpenGL ES, each if a context can be had. Unless `needs_es` is set,
/// what only ES refuses is no error, and the result has a line of warning for each such fault.
std::string check_materials(const Pack& pack, std::span<const std::filesystem::path> scenes, bool needs_es);

/// Explains why a renderer refused the scenes' pack, if a material is the cause. The loader's context must be current.
void locate_material_faults(std::span<const std::filesystem::path> scenes, GlLoader loader);

}  // namespace laige::cli
