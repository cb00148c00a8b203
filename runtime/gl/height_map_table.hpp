#pragma once

#include <cstdint>
#include <vector>

#include "laige/pack.hpp"

// A pack's height maps, as the shaders read them from the table of frames.
namespace laige::height_map_table {

/// Marks a way in which the map is not straight.
inline constexpr int no_gradient = -128;

/// Appends whole texels of the table. The first has the map's lowest height, its unit, its width, and the levels in a
/// unit of its gradients. Then each texel of the map has a word: its level in 16 bits, and its gradient in 8 each way.
void append(const Pack& pack, std::uint32_t map, std::vector<std::uint32_t>& words);

}  // namespace laige::height_map_table
