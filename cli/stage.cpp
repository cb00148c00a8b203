#include "stage.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "failure.hpp"
#include "laige/edits_file.hpp"
#include "laige/scene.hpp"
#include "material_check.hpp"
#include "outputs.hpp"

namespace laige::cli {
namespace {

/// The names in one of a scene's lists, for look-ups and for suggestions.
template <class Id>
struct Names {
    explicit Names(const auto& list) {
        for (const auto& entry : list) {
            ids.emplace(entry.name, entry.id);
            all.push_back(entry.name);
        }
    }

    std::optional<Id> find(const std::string& name, std::string_view what, const Location& where,
                           Diagnostics& diagnostics) const {
        if (const auto found = ids.find(name); found != ids.end()) return found->second;
        diagnostics.unknown(where, what, name, all);
        return std::nullopt;
    }

    std::vector<std::string_view> all;
    std::unordered_map<std::string_view, Id> ids;
};

const SceneRecord& choose_scene(const PackTables& tables, const std::string& name) {
    if (name.empty()) return tables.scenes.front();
    std::vector<std::string_view> names;
    for (const SceneRecord& scene : tables.scenes) {
        if (names.emplace_back(tables.text(scene.name)) == name) return scene;
    }
    throw Failure(fmt::format("there is no scene {}; the pack has: {}", quote(name), fmt::join(names, ", ")));
}

void apply(std::span<const Edit> edits, World& world, Diagnostics& diagnostics) {
    const Names<TilemapId> tilemaps(world.tilemaps());
    const Names<TileId> tiles(world.tiles());
    for (const Edit& edit : edits) {
        const auto tilemap = tilemaps.find(edit.tilemap, "tilemap", edit.tilemap_where, diagnostics);
        CellEdit change{.height = edit.height};
        if (edit.tile)
            change.tile = edit.tile->empty() ? no_tile : tiles.find(*edit.tile, "tile", edit.tile_where, diagnostics);
        if (!tilemap) continue;
        if (const auto done = world.edit(*tilemap, edit.cell, change); !done)
            diagnostics.error(edit.where, printable(done.error().message));
    }
}

}  // namespace

bool is_scene(const std::filesystem::path& path) {
    const std::string extension = path.extension().string();
    return extension == ".yaml" || extension == ".yml" || extension == ".YAML" || extension == ".YML" ||
           is_tiled_map(path);
}

bool aims_camera(const SceneRecord& scene) {
    return scene.camera.given && (scene.camera.centred || scene.camera.follow != none<ObjectId>);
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
    std::set<std::tuple<std::string_view, int, int>> touched;
    for (const Edit& edit : edits) touched.emplace(edit.tilemap, edit.cell.x >> shift, edit.cell.y >> shift);
    const std::size_t chunks = touched.size() + (options.for_editing ? chunks_for_editing : 0);
    World world =
        require(World::create(pack_, {.scene = flags_.scene, .max_edited_chunks = chunks, .max_new_chunks = chunks}));
    if (!options.for_editing) {
        apply(edits, world, diagnostics);
        if (!diagnostics.ok()) throw SourceErrors(diagnostics);
    }
    world.tick(flags_.tick);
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

Camera Stage::camera() {
    if (flags_.size && !flags_.center && aims_camera(world_.scene())) {
        CameraRig& rig = world_.camera();
        if (!flags_.zoom) return rig.view(*flags_.size);
        return {rig.center(), *flags_.zoom, *flags_.size};
    }
    const double zoom = flags_.zoom.value_or(1);
    if (flags_.size && flags_.center) return {*flags_.center, zoom, *flags_.size};
    const Projection& projection = world_.projection();
    const auto bounds_from = [&](std::optional<glm::dvec2> eye) {
        return require(world_.bounds(eye)).value_or(PixelBox{{0, 0}, {1, 1}});
    };
    PixelBox bounds = bounds_from(flags_.center);
    // Parallax goes by the middle of the scene at rest, and may move things out of that box.
    std::optional<glm::dvec2> eye;
    if (!flags_.center && !flags_.size && world_.scene().parallax.count > 0) {
        eye = projection.to_ground(glm::round((bounds.min + bounds.max) / 2.0));
        bounds = bounds_from(eye);
    }
    // An edge that is on a whole pixel must not gain another by a rounding error.
    constexpr double slack = 1e-6;
    const glm::dvec2 low = glm::floor(bounds.min * zoom + slack);
    const glm::dvec2 high = glm::max(glm::ceil(bounds.max * zoom - slack), low + 1.0);
    glm::dvec2 size = flags_.size ? glm::dvec2(*flags_.size) : high - low;
    glm::dvec2 middle = glm::floor((low + high - size) / 2.0) + size / 2.0;
    if (flags_.center) {
        middle = projection.to_pixels({*flags_.center, 0}) * zoom;
        size = 2.0 * glm::ceil(glm::max(high - middle, middle - low));
    }
    constexpr double most = 1 << 30;
    return {flags_.center.value_or(projection.to_ground(middle / zoom)), zoom, glm::min(size, most), std::nullopt, eye};
}

}  // namespace laige::cli
