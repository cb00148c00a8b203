#include <fmt/format.h>

#include "bench/depth_sort.hpp"
#include "commands.hpp"
#include "failure.hpp"

namespace laige::cli {

void run_bench(const BenchOptions& options) {
    const BenchReport report = require(bench_depth_sort(options.repeats));
    fmt::print("{}", options.json ? as_json(report) : as_table(report));
}

}  // namespace laige::cli
