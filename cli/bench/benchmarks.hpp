#pragma once

#include <optional>

#include "report.hpp"

// docs/performance.md describes each. Without `repeats`, each takes some seconds. They throw if they cannot run.
namespace laige::cli {

BenchReport bench_frame(std::optional<int> repeats);
BenchReport bench_picking(std::optional<int> repeats);
BenchReport bench_depth_table(std::optional<int> repeats);
BenchReport bench_load(std::optional<int> repeats);
BenchReport bench_bake(std::optional<int> repeats);

}  // namespace laige::cli
