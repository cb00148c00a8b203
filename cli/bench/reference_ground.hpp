#pragma once

#include <string>

#include "laige/slope.hpp"
#include "source_folder.hpp"

namespace laige::cli {

// The ground of the reference scene. A cell is the same in a world of any size.

inline constexpr int ground_kinds = 8;

int ground_kind(int x, int y);

/// Plateaus and cliffs, from 0 to 5 steps high.
int plateau_height(int x, int y);

/// Bumps of one step, which leave no cell level, and bend half of them.
Slope bump_slope(int x, int y);

/// Rolling hills in place of both, from 0 to 9 steps high and with no cliff. About half of their cells are level.
int hill_height(int x, int y);
Slope hill_slope(int x, int y);

/// Writes a grid of slopes, and gives the YAML that names it.
std::string write_slopes(const SourceFolder& folder, int side, Slope (*slope_of)(int, int) = bump_slope);

Image top_texture(int kind);
Image side_texture(int kind);

/// Writes the textures, and gives the entries of a scene's `tiles`, which are named by their kinds.
std::string write_ground_tiles(const SourceFolder& folder);

}  // namespace laige::cli
