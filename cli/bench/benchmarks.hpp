#pragma once

#include <optional>

#include "cases.hpp"
#include "laige/world.hpp"
#include "report.hpp"

// docs/performance.md describes each. Without `repeats`, each takes some seconds. They throw if they cannot run.
namespace laige::cli {

BenchReport bench_frame(const CaseChoice& choice);
BenchReport bench_picking(const CaseChoice& choice);
BenchReport bench_worlds(const CaseChoice& choice);
BenchReport bench_depth_table(std::optional<int> repeats);
BenchReport bench_load(std::optional<int> repeats);
BenchReport bench_bake(std::optional<int> repeats);

/// Whole frames of any world, offscreen: a tick, the build, the draw and `glFinish`.
BenchReport bench_draw(World& world, const Camera& camera, std::optional<Colour> background,
                       std::optional<int> repeats);

}  // namespace laige::cli
