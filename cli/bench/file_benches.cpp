#include <algorithm>
#include <fstream>
#include <stdexcept>

#include <fmt/format.h>

#include "benchmarks.hpp"
#include "game.hpp"
#include "isolated.hpp"
#include "laige/files.hpp"
#include "noise.hpp"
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
    std::function<void()> prepare{};  ///< Before each timing.
};

std::vector<BenchRow> run_by_turns(const std::vector<Job>& jobs, int repeats) {
    std::vector<std::vector<IsolatedRun>> runs(jobs.size());
    for (int turn = 0; turn < repeats; ++turn) {
        for (std::size_t index = 0; index < jobs.size(); ++index) {
            if (jobs[index].prepare) run_isolated(jobs[index].prepare);
            runs[index].push_back(run_isolated(jobs[index].work));
        }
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
        auto& figures = rows.back().figures;
        if (all.peak_mib) figures.emplace_back("peak_mib", *all.peak_mib);
        figures.emplace_back("cores_used", all.processor_us / all.wall_us);
        figures.emplace_back("processor_ms", all.processor_us / 1000 / repeats);
    }
    return rows;
}

void bake_to(const fs::path& scene, const fs::path& pack, const fs::path& cache_folder = {}) {
    if (const auto written = replace_file(pack, bake_source(scene, cache_folder)); !written)
        throw std::runtime_error(written.error().message);
}

/// All that a game does before its first frame but call OpenGL: the atlas is decoded, as for its upload.
void first_frame(const Pack& pack) {
    World world = World::create(pack).value();
    for (const TextureRecord& texture : pack.tables().textures)
        or_throw(pack.decode_pages(texture, [](auto /*page*/, auto rgba) { keep(rgba.data()); }));
    keep(world.begin_frame(close_camera).build().value().batches.data());
}

void write_sheets(const SourceFolder& folder, int count) {
    std::string scene = "sprites:\n";
    for (int index = 0; index < count; ++index) {
        folder.write(fmt::format("walk{}.png", index), mottled({128, 64}, index, 32));
        scene += fmt::format("  s{0}: {{image: walk{0}.png, grid: [32, 32], ticks: 4}}\n", index);
    }
    folder.write(fmt::format("sheets-{}.yaml", count), scene);
}

/// A first bake, which starts from an empty cache. If `image` is one of the scene's, then also a bake after each of
/// three changes.
void add_bakes(const SourceFolder& folder, const std::string& name, const std::string& image, std::vector<Job>& jobs) {
    const fs::path scene = folder / (name + ".yaml");
    const auto work = [&folder, scene] { bake_to(scene, folder / "pack.bin", folder / "cache"); };
    jobs.push_back({name, own_subject, work, [&folder] { fs::remove_all(folder / "cache"); }});
    if (image.empty()) return;
    const auto recolour = [&folder, image] {
        Image picture = read_image(folder / image).value();
        for (Colour& pixel : picture.pixels) ++pixel.r;
        folder.write(image, picture);
    };
    const auto resize = [&folder, image] {
        const bool is_square = read_image_size(folder / image) == glm::ivec2(96);
        folder.write(image, mottled(is_square ? glm::ivec2(64, 128) : glm::ivec2(96), -1, 32));
    };
    jobs.push_back({name, "new-text", work,
                    [scene] { std::ofstream(scene, std::ios::app | std::ios::binary) << "# a comment\n"; }});
    jobs.push_back({name, "new-pixels", work, recolour});
    jobs.push_back({name, "new-size", work, resize});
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
    for (BenchRow& row : rows) row.figures.resize(row.figures.size() - 2);  // Only the peak matters here.
    return {"load", describe_host(), {}, rows};
}

BenchReport bench_bake(std::optional<int> repeats) {
    const SourceFolder folder;
    run_isolated([&] {
        for (const int side : {1024, 4096}) write_world(folder, {side});
        for (const int count : {500, 5000}) write_images(folder, count);
        write_sheets(folder, 1000);
    });
    std::vector<Job> jobs;
    for (const std::string name : {"world-1024", "world-4096", "images-500"}) add_bakes(folder, name, "", jobs);
    add_bakes(folder, "images-5000", "image2500.png", jobs);
    add_bakes(folder, "sheets-1000", "walk500.png", jobs);
    return {"bake", describe_host(), {}, run_by_turns(jobs, repeats.value_or(3))};
}

}  // namespace laige::cli
