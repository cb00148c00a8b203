#include "stage.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "failure.hpp"
#include "laige/edits_file.hpp"
#include "laige/scene.hpp"
#include "material_check.hpp"
#include "outputs.hpp"
#include "viewing/named_edits.hpp"

namespace laige::cli {
namespace {

const SceneRecord& choose_scene(const PackTables& tables, const std::string& name) {
    if (name.empty()) return tables.scenes.front();
    std::vector<std::string_view> names;
    for (const SceneRecord& scene : tables.scenes) {
        if (names.emplace_back(tables.text(scene.name)) == name) return scene;
    }
    throw Failure(fmt::format("there is no scene {}; the pack has: {}", quote(name), fmt::join(names, ", ")));
}

}  // namespace

bool is_scene(const std::filesystem::path& path) {
    const std::string extension = path.extension().string();
    return extension == ".yaml" || extension == ".yml" || extension == ".YAML" || extension == ".YML" ||
           is_tiled_map(path);
}

Stage::Stage(const ViewFlags& flags, const StageOptions& options)
    : flags_(flags),
      edits_file_(flags.edits),
      baked_(bake_input(options)),
      pack_(require(baked_.bytes.empty() ? Pack::open(flags.input) : Pack::from_memory(baked_.bytes))),
      world_(create_world(options)) {}

Baked Stage::bake_input(const StageOptions& options) {
    const auto holds_back = [&](const std::filesystem::path& last) {
        scene_names_edits_file_ = flags_.edits.empty() ? options.for_editing : is_same_file(flags_.edits, last);
        if (scene_names_edits_file_ && edits_file_.empty()) edits_file_ = last;
        return scene_names_edits_file_;
    };
    ProgressMeter meter;
    Baked baked = is_scene(flags_.input) ? bake_files({&flags_.input, 1}, meter, options.watch, holds_back)
                                         : Baked{{}, {flags_.input}};
    // The viewer saves to that file.
    const auto holds_edits = [&](const std::filesystem::path& source) { return is_same_file(edits_file_, source); };
    if (!edits_file_.empty() && std::ranges::any_of(baked.sources, holds_edits)) {
        throw Failure(quote(edits_file_.string()) + " is one of the inputs; choose another file for " +
                      (flags_.edits.empty() ? "the scene's last 'edits'" : "--edits"));
    }
    return baked;
}

World Stage::create_world(const StageOptions& options) const {
    constexpr std::size_t chunks_for_editing = 4096;
    const int shift = choose_scene(pack_.tables(), flags_.scene).chunk_shift;
    Diagnostics diagnostics;
    const std::vector<Edit> edits = edits_file_.empty() ? std::vector<Edit>() : read_edits(edits_file_, diagnostics);
    const std::size_t chunks = chunks_touched_by(edits, shift) + (options.for_editing ? chunks_for_editing : 0);
    World world = require(World::create(
        with_light(pack_), {.scene = flags_.scene, .max_edited_chunks = chunks, .max_new_chunks = chunks}));
    if (!options.for_editing) {
        apply_edits(edits, world, diagnostics);
        if (!diagnostics.ok()) throw SourceErrors(diagnostics);
    }
    world.tick(flags_.tick);
    if (!options.for_editing && flags_.light != LightSettings()) require(set_light(world, flags_.light));
    return world;
}

void Stage::explain(const Error& refusal, GlLoader loader) const {
    if (is_scene(flags_.input)) locate_material_faults({&flags_.input, 1}, loader);
    throw Failure(refusal.message);
}

std::vector<std::filesystem::path> Stage::inputs() const {
    std::vector<std::filesystem::path> paths = baked_.sources;
    paths.push_back(flags_.edits);
    return paths;
}

}  // namespace laige::cli
