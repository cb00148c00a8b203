#pragma once

#include "cases.hpp"
#include "game.hpp"

namespace laige::cli {

/// The base of most cases: the plain frame of 50,000 sprites.
inline constexpr const char* reference_case = "reference";

// The groups of `laige bench frame`. Their cases borrow `packs`.
BenchCases scaling_cases(Packs& packs);
BenchCases sprite_cases(Packs& packs);
BenchCases object_cases(Packs& packs);
BenchCases tile_cases(Packs& packs);
BenchCases view_cases(Packs& packs);
BenchCases solid_cases(Packs& packs);
BenchCases light_cases(Packs& packs);
BenchCases c_api_cases(Packs& packs);

}  // namespace laige::cli
