#include "sources.hpp"

#include <set>

#include "failure.hpp"
#include "laige/bake.hpp"

namespace laige::cli {

Baked bake_files(std::span<const std::filesystem::path> paths, ProgressMeter& meter, SourceWatch* watch,
                 const HoldsBackEdits& holds_back) {
    Diagnostics diagnostics;
    std::vector<Scene> scenes;
    std::set<std::filesystem::path> sources;
    for (const std::filesystem::path& path : paths) {
        meter.show({"reading scenes", scenes.size(), paths.size()});
        const Scene& scene = scenes.emplace_back(read_scene(path, diagnostics, holds_back));
        sources.insert(scene.sources.begin(), scene.sources.end());
        if (watch) watch->add(scene.sources);
    }
    auto bytes =
        bake(scenes, diagnostics, [&](const BakeProgress& progress) { meter.show(progress); }, user_cache_folder());
    if (!bytes) throw SourceErrors(diagnostics);
    return {std::move(*bytes), {sources.begin(), sources.end()}};
}

}  // namespace laige::cli
