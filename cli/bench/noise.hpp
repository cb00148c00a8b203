#pragma once

#include <cstdint>

#include "laige/image.hpp"

namespace laige::cli {

/// Looks random, and is the same everywhere.
std::uint32_t scramble(int a, int b, int c);

/// Mottled like painted art, so that it neither compresses to nothing nor repeats. With `blob`, each square of that
/// side holds a soft-edged disc, and the rest is clear.
Image mottled(glm::ivec2 size, int seed, int blob = 0);

}  // namespace laige::cli
