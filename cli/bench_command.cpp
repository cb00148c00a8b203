#include <array>

#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/depth_sort.hpp"
#include "commands.hpp"
#include "failure.hpp"

namespace laige::cli {
namespace {

using Benchmark = BenchReport (*)(std::optional<int>);

constexpr std::array<std::pair<const char*, Benchmark>, 6> benchmarks{{
    {"depth-sort", [](std::optional<int> repeats) { return require(bench_depth_sort(repeats)); }},
    {"frame", bench_frame},
    {"depth-table", bench_depth_table},
    {"picking", bench_picking},
    {"load", bench_load},
    {"bake", bench_bake},
}};

}  // namespace

std::vector<std::string> benchmark_names() {
    std::vector<std::string> names;
    names.reserve(benchmarks.size());
    for (const auto& [name, run] : benchmarks) names.emplace_back(name);
    return names;
}

void run_bench(const BenchOptions& options) {
    for (const auto& [name, run] : benchmarks) {
        if (name == options.name) fmt::print("{}", (options.json ? as_json : as_table)(run(options.repeats)));
    }
}

}  // namespace laige::cli
