#include <array>

#include "bench/benchmarks.hpp"
#include "bench/depth_sort.hpp"
#include "commands.hpp"
#include "failure.hpp"
#include "stage.hpp"

namespace laige::cli {
namespace {

using Benchmark = BenchReport (*)(const CaseChoice&);

template <BenchReport (*Run)(std::optional<int>)>
BenchReport whole(const CaseChoice& choice) {
    if (!choice.names.empty() || choice.alone)
        throw Failure("only `frame`, `picking` and `worlds` take --case and --alone");
    return Run(choice.repeats);
}

BenchReport depth_sort(std::optional<int> repeats) {
    return require(bench_depth_sort(repeats));
}

constexpr std::array<std::pair<const char*, Benchmark>, 7> benchmarks{{
    {"depth-sort", whole<depth_sort>},
    {"frame", bench_frame},
    {"depth-table", whole<bench_depth_table>},
    {"picking", bench_picking},
    {"worlds", bench_worlds},
    {"load", whole<bench_load>},
    {"bake", whole<bench_bake>},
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
        if (name == options.name) print_report(run({options.cases, options.repeats, options.alone}), options.json);
    }
}

void run_bench_draw(ViewFlags flags, const BenchOptions& options) {
    if (!flags.size) flags.size = glm::ivec2(1920, 1080);
    Stage stage(flags);
    print_report(bench_draw(stage.world(), stage.camera(), flags.background, options.repeats), options.json);
}

}  // namespace laige::cli
