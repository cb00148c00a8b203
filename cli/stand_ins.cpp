#include "stand_ins.hpp"

#include <algorithm>
#include <set>

namespace laige::cli {
namespace {

namespace fs = std::filesystem;

/// Without links. Empty if there is none.
fs::path nearest_existing_folder(const fs::path& path) {
    std::error_code error;
    fs::path folder = fs::weakly_canonical(fs::absolute(path, error), error);
    while (!fs::is_directory(folder, error) && folder.has_relative_path()) folder = folder.parent_path();
    return fs::canonical(folder, error);
}

bool is_within(const fs::path& folder, const fs::path& root) {
    return !root.empty() && std::ranges::mismatch(root, folder).in1 == root.end();
}

}  // namespace

std::vector<fs::path> stand_ins_for(const PossibleSources& possible, const BakeOptions& options) {
    std::set<fs::path> stand_ins;
    std::set<fs::path> folders;
    for (const FileSearch& search : possible.searches) folders.insert(nearest_existing_folder(search.folder));
    for (const fs::path& file : possible.files) {
        if (std::error_code missing; fs::is_regular_file(file, missing)) {
            stand_ins.insert(file);
        } else {
            folders.insert(nearest_existing_folder(file));
        }
    }
    for (const fs::path& written : {fs::path("."), options.output, options.depfile})
        folders.erase(nearest_existing_folder(written));

    std::vector<fs::path> roots{nearest_existing_folder(options.source_root)};
    for (const fs::path& scene : options.scenes) roots.push_back(nearest_existing_folder(scene.parent_path() / "."));
    for (const fs::path& folder : folders) {
        if (std::ranges::any_of(roots, [&](const fs::path& root) { return is_within(folder, root); }))
            stand_ins.insert(folder);
    }
    return {stand_ins.begin(), stand_ins.end()};
}

}  // namespace laige::cli
