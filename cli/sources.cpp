#include "sources.hpp"

#include <algorithm>
#include <iterator>

#include "failure.hpp"
#include "laige/bake.hpp"
#include "laige/bake_notes.hpp"

namespace laige::cli {

Baked bake_files(std::span<const std::filesystem::path> paths, ProgressMeter& meter, SourceWatch* watch,
                 const HoldsBackEdits& holds_back) {
    Diagnostics diagnostics;
    BakeNotes notes(user_cache_folder(), paths, "images");
    std::vector<Scene> scenes;
    for (const std::filesystem::path& path : paths) {
        meter.show({"reading scenes", scenes.size(), paths.size()});
        const Scene& scene = scenes.emplace_back(read_scene(path, diagnostics, holds_back, &notes));
        if (watch == nullptr) continue;
        watch->add(scene.sources);
        watch->add(scene.possible_sources);
    }
    auto bytes =
        bake(scenes, diagnostics, [&](const BakeProgress& progress) { meter.show(progress); }, user_cache_folder());
    if (!bytes) throw SourceErrors(diagnostics);
    notes.save();
    Baked baked{std::move(*bytes), {}};
    for (Scene& scene : scenes) {
        std::ranges::move(scene.sources, std::back_inserter(baked.sources));
        std::ranges::move(scene.possible_sources.files, std::back_inserter(baked.possible_sources.files));
        std::ranges::move(scene.possible_sources.searches, std::back_inserter(baked.possible_sources.searches));
    }
    // As text, which is several times faster than part by part.
    const auto text_of = [](const std::filesystem::path& path) -> const auto& { return path.native(); };
    std::ranges::sort(baked.sources, {}, text_of);
    baked.sources.erase(std::ranges::unique(baked.sources, {}, text_of).begin(), baked.sources.end());
    return baked;
}

}  // namespace laige::cli
