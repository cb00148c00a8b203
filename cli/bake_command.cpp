#include <cstdio>
#include <thread>

#include <fmt/format.h>

#include "commands.hpp"
#include "failure.hpp"
#include "laige/files.hpp"
#include "sources.hpp"
#include "units.hpp"

namespace laige::cli {
namespace {

namespace fs = std::filesystem;

/// A path as Make and Ninja read it in a depfile.
std::string escaped(const fs::path& path) {
    const std::string name = path.string();
    if (name.find_first_of("\n\r\t") != std::string::npos)
        throw Failure(quote(name) + " has a line break or a tab, which a depfile cannot hold; rename it");
    std::string text;
    for (const char letter : name) {
        if (letter == ' ' || letter == '#' || letter == ':') text += '\\';
        if (letter == '$') text += '$';
        text += letter;
    }
    return text;
}

std::string depfile_of(const fs::path& pack, std::span<const fs::path> sources) {
    std::string text = escaped(pack) + ":";
    for (const fs::path& source : sources) text += " \\\n  " + escaped(source);
    return text + "\n";
}

/// Gives the pack's size.
std::size_t write_pack(const BakeOptions& options, SourceWatch* watch) {
    ProgressMeter meter;
    const Baked baked = bake_files(options.scenes, meter, watch);
    meter.show({"writing the pack"});
    refuse_to_overwrite(options.output, baked.sources);
    refuse_to_replace_source(options.output, {".png"});
    if (!options.depfile.empty()) {
        refuse_to_overwrite(options.depfile, baked.sources);
        refuse_to_replace_source(options.depfile, {".png"});
        if (fs::weakly_canonical(fs::absolute(options.depfile)) == fs::weakly_canonical(fs::absolute(options.output)))
            throw Failure("the depfile and the pack are the same file");
        // First, so that a failure here leaves the earlier pack.
        require(replace_file(options.depfile, depfile_of(options.output, baked.sources)));
    }
    require(replace_file(options.output, baked.bytes));
    return baked.bytes.size();
}

void bake_once(const BakeOptions& options, SourceWatch* watch) {
    const std::size_t size = write_pack(options, watch);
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
        while (!watch.poll()) std::this_thread::sleep_for(SourceWatch::interval);
    }
}

}  // namespace

void run_bake(const BakeOptions& options) {
    if (options.watch) bake_on_each_save(options);
    bake_once(options, nullptr);
}

}  // namespace laige::cli
