#include <algorithm>
#include <stdexcept>

#include "benchmarks.hpp"
#include "game.hpp"
#include "isolated.hpp"
#include "laige/files.hpp"
#include "timing.hpp"

// Loading and baking. Even their sources are written in other processes, so that this one stays small and adds little
// to the peak memory of those it starts.
namespace laige::cli {
namespace {

namespace fs = std::filesystem;

struct Job {
    std::string case_name;
    std::string subject;
    std::function<void()> work;
};

std::vector<BenchRow> run_by_turns(const std::vector<Job>& jobs, int repeats) {
    std::vector<std::vector<IsolatedRun>> runs(jobs.size());
    for (int turn = 0; turn < repeats; ++turn) {
        for (std::size_t index = 0; index < jobs.size(); ++index) runs[index].push_back(run_isolated(jobs[index].work));
    }
    std::vector<BenchRow> rows;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        std::vector<double> times;
        IsolatedRun all;
        for (const IsolatedRun& run : runs[index]) {
            times.push_back(run.wall_us);
            all = {all.wall_us + run.wall_us, all.processor_us + run.processor_us,
                   std::max(all.peak_mib, run.peak_mib)};
        }
        rows.push_back(summarise(jobs[index].case_name, jobs[index].subject, times));
        rows.back().figures = {{"peak_mib", all.peak_mib}, {"cores_used", all.processor_us / all.wall_us}};
    }
    return rows;
}

void bake_to(const fs::path& scene, const fs::path& pack) {
    if (const auto written = replace_file(pack, bake_source(scene)); !written)
        throw std::runtime_error(written.error().message);
}

/// All that a game does before its first frame but call OpenGL: the atlas is decoded, as for its upload.
void first_frame(const Pack& pack) {
    World world = World::create(pack).value();
    for (const TextureRecord& texture : pack.tables().textures)
        or_throw(pack.decode_pages(texture, [](auto /*page*/, auto rgba) { keep(rgba.data()); }));
    keep(world.begin_frame(close_camera).build().value().batches.data());
}

}  // namespace

BenchReport bench_load(std::optional<int> repeats) {
    const SourceFolder folder;
    run_isolated([&] {
        bake_to(write_world(folder, {256}), folder / "small.bin");
        bake_to(write_world(folder, {4096}), folder / "huge.bin");
    });
    const auto from_source = [&] {
        const auto bytes = bake_source(folder / "world-256.yaml");
        first_frame(Pack::from_memory(bytes).value());
    };
    auto rows =
        run_by_turns({{"world-256", own_subject, [&] { first_frame(Pack::open(folder / "small.bin").value()); }},
                      {"world-4096", own_subject, [&] { first_frame(Pack::open(folder / "huge.bin").value()); }},
                      {"world-256", "source", from_source}},
                     repeats.value_or(30));
    for (BenchRow& row : rows) row.figures.resize(1);
    return {"load", describe_host(), {}, rows};
}

BenchReport bench_bake(std::optional<int> repeats) {
    const SourceFolder folder;
    run_isolated([&] {
        for (const int side : {1024, 4096}) write_world(folder, {side});
        for (const int count : {500, 5000}) write_images(folder, count);
    });
    std::vector<Job> jobs;
    for (const std::string name : {"world-1024", "world-4096", "images-500", "images-5000"})
        jobs.push_back(
            {name, own_subject, [&folder, name] { bake_to(folder / (name + ".yaml"), folder / "pack.bin"); }});
    return {"bake", describe_host(), {}, run_by_turns(jobs, repeats.value_or(3))};
}

}  // namespace laige::cli
