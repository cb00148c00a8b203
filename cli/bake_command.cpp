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

}  // namespace

void run_bake(const BakeOptions& options) {
    const Baked baked = bake_files(options.scenes);
    refuse_to_overwrite(options.output, baked.sources);
    if (!options.depfile.empty()) {
        refuse_to_overwrite(options.depfile, baked.sources);
        if (fs::weakly_canonical(fs::absolute(options.depfile)) == fs::weakly_canonical(fs::absolute(options.output)))
            throw Failure("the depfile and the pack are the same file");
        // First, so that a failure here leaves the earlier pack.
        require(replace_file(options.depfile, depfile_of(options.output, baked.sources)));
    }
    require(replace_file(options.output, baked.bytes));
    fmt::print("{}: {}, {}\n", printable(options.output.string()), counted(options.scenes.size(), "scene"),
               byte_size(baked.bytes.size()));
}

}  // namespace laige::cli
