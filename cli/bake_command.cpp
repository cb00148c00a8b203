#include <algorithm>
#include <cstdio>
#include <iterator>

#include <fmt/format.h>

#include "commands.hpp"
#include "failure.hpp"
#include "laige/files.hpp"
#include "material_check.hpp"
#include "outputs.hpp"
#include "sources.hpp"
#include "stand_ins.hpp"
#include "system.hpp"
#include "units.hpp"

namespace laige::cli {
namespace {

namespace fs = std::filesystem;

struct Written {
    std::size_t size = 0;
    std::string warnings;
};

/// A file that is already right keeps its date, so that a build compiles nothing again.
void write_has_light(const Pack& pack, const BakeOptions& options, std::span<const fs::path> sources) {
    refuse_to_overwrite(options.has_light, sources);
    refuse_to_replace_source(options.has_light, {".png"});
    if (is_same_file(options.has_light, options.output) ||
        (!options.depfile.empty() && is_same_file(options.has_light, options.depfile)))
        throw Failure("--has-light needs a file of its own");
    const bool has_light =
        std::ranges::any_of(pack.tables().scenes, [](const SceneRecord& scene) { return scene.light.given; });
    const std::string text = has_light ? "true\n" : "false\n";
    if (read_file(options.has_light, text.size()).value_or("") != text) require(replace_file(options.has_light, text));
}

Written write_pack(const BakeOptions& options, SourceWatch* watch) {
    const auto began = std::chrono::system_clock::now();
    ProgressMeter meter;
    Baked baked = bake_files(options.scenes, meter, watch);
    meter.show({"compiling materials"});
    const Pack pack = require(Pack::from_memory(baked.bytes));
    const std::string warnings = check_materials(pack, options.scenes, options.es);
    meter.show({"writing the pack"});
    // No reader takes a pack, so an earlier one need not be compared with each source.
    if (!is_pack_file(options.output)) refuse_to_overwrite(options.output, baked.sources);
    refuse_to_replace_source(options.output, {".png"});
    if (!options.has_light.empty()) write_has_light(pack, options, baked.sources);
    if (!options.depfile.empty()) {
        refuse_to_overwrite(options.depfile, baked.sources);
        refuse_to_replace_source(options.depfile, {".png"});
        if (is_same_file(options.depfile, options.output)) throw Failure("the depfile and the pack are the same file");
        std::ranges::move(stand_ins_for(baked.possible_sources, options), std::back_inserter(baked.sources));
        // First, so that a failure here leaves the earlier pack.
        write_depfile(options.depfile, options.output, baked.sources, options.depfile_reader);
    }
    require(replace_file(options.output, baked.bytes));
    // A build tool must find a source that was saved during the bake newer than the pack.
    if (!options.depfile.empty() && fs::is_regular_file(options.output)) backdate(options.output, began);
    return {baked.bytes.size(), warnings};
}

void bake_once(const BakeOptions& options, SourceWatch* watch) {
    const auto [size, warnings] = write_pack(options, watch);
    fmt::print(stderr, "{}", warnings);
    fmt::print("{}: {}, {}\n", printable(options.output.string()), counted(options.scenes.size(), "scene"),
               byte_size(size));
}

[[noreturn]] void bake_on_each_save(const BakeOptions& options) {
    for (SourceWatch watch;;) {
        watch.begin_reading();
        try {
            bake_once(options, &watch);
        } catch (const std::exception& error) {
            fmt::print(stderr, "{}", report_of(error));
        }
        fmt::print("watching {}; Ctrl+C stops\n", counted(watch.size(), "file"));
        std::fflush(stdout);
        watch.wait();
    }
}

}  // namespace

void run_bake(const BakeOptions& options) {
    if (options.watch) bake_on_each_save(options);
    bake_once(options, nullptr);
}

}  // namespace laige::cli
