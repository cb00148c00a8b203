#pragma once

#include <optional>

#include "laige/error.hpp"
#include "report.hpp"

namespace laige::cli {

/// Times the sorter and its peers from keys to sorted indices. Without `repeats` the whole run takes a few seconds.
/// Fails if `repeats` is below 1, or if two subjects give different orders.
[[nodiscard]] Result<BenchReport> bench_depth_sort(std::optional<int> repeats);

}  // namespace laige::cli
