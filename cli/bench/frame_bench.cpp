#include "benchmarks.hpp"
#include "frame_cases.hpp"

namespace laige::cli {

BenchReport bench_frame(const CaseChoice& choice) {
    Packs packs;
    BenchCases cases;
    for (const auto group :
         {scaling_cases, sprite_cases, object_cases, tile_cases, view_cases, solid_cases, light_cases, c_api_cases}) {
        const BenchCases more = group(packs);
        cases.insert(cases.end(), more.begin(), more.end());
    }
    return run_cases("frame", cases, choice);
}

}  // namespace laige::cli
