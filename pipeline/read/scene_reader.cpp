#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "laige/pack_records.hpp"
#include "laige/parse.hpp"
#include "read/sections.hpp"
#include "tiled/import.hpp"

namespace laige {
namespace {

constexpr int scene_version = 1;
constexpr int smallest_page = 16;

void read_settings(const yaml::Fields& fields, Scene& scene) {
    const auto projection = read_projection(fields["projection"]);
    scene.projection = projection.value_or(Projection());
    scene.depth = fields["depth"].choice<DepthRule>({"solid", "screen_row"}).value_or(scene.depth);
    scene.filter = fields["filter"].choice<Filter>({"nearest", "linear"}).value_or(scene.filter);
    scene.background = fields["background"].colour().value_or(scene.background);
    scene.page_size =
        yaml::Fields(fields["atlas"], {"page_size"})["page_size"].integer(smallest_page, max_texture_side);
    scene.tick_rate = fields["tick_rate"].integer(limits::tick_rate).value_or(scene.tick_rate);
    scene.relief = fields["relief"].number(limits::relief).value_or(scene.relief);
    scene.may_turn = fields["turns"].boolean().value_or(true);
    scene.properties = read_properties(fields["properties"]);
    scene.chunk_size =
        fields["chunk_size"].integer(1 << min_chunk_shift, 1 << max_chunk_shift).value_or(scene.chunk_size);
    if (!std::has_single_bit(static_cast<unsigned>(scene.chunk_size))) fields["chunk_size"].expected("8, 16, 32 or 64");
}

/// The projection may be a map's.
void check_depth_rule(const yaml::Fields& fields, const Scene& scene) {
    if (const auto supported = scene.projection.supports(scene.depth); !supported) {
        fields["depth"].error(fmt::format("{}; give the projection 'step: {}', or use 'depth: solid'",
                                          supported.error().message, scene.projection.axis_y().y));
    }
}

/// A map's terrains go last, so that they change no other tile's id.
void read_tiles_and_joins(const yaml::Value& value, Scene& scene) {
    const auto terrains = std::ranges::find(scene.tiles, true, &TileDefinition::from_terrain_set);
    std::vector<TileDefinition> set_aside(std::make_move_iterator(terrains),
                                          std::make_move_iterator(scene.tiles.end()));
    scene.tiles.erase(terrains, scene.tiles.end());
    const std::size_t imported = scene.tiles.size();
    read_tiles(value, scene);
    std::ranges::move(set_aside, std::back_inserter(scene.tiles));
    read_joins(value, imported, scene);
}

/// Checked first, since a newer scene's other errors would only mislead.
bool version_is_known(const yaml::Value& root) {
    const auto entries = root.entries();
    const auto version = std::ranges::find(entries, "version", &yaml::Value::key);
    if (version == entries.end() || parse_number(version->node().text) == scene_version) return true;
    version->error(fmt::format("the scene has version {}, and this laige reads version {}", quote(version->node().text),
                               scene_version));
    return false;
}

}  // namespace

Scene read_scene(const std::filesystem::path& path, Diagnostics& diagnostics, const HoldsBackEdits& holds_back,
                 BakeNotes* notes) {
    Scene scene;
    scene.notes = notes;
    scene.name = path.stem().string();
    scene.where = Location::start_of(path);
    scene.sources.push_back(path);
    if (is_tiled_map(path)) {
        tiled::import_map({path, scene.where}, scene, diagnostics);
        return scene;
    }
    const yaml::Document document(path, diagnostics);
    const yaml::Value root(document, document.root(), "scene");
    if (!root) return scene;
    if (!root.is_map()) {
        root.error(root.is_null()
                       ? "the scene is empty; it needs keys such as 'tiles' and 'tilemaps'"
                       : "this is not a scene; a scene is a YAML mapping with keys such as 'tiles' and 'tilemaps'");
        return scene;
    }
    if (!version_is_known(root)) return scene;

    const yaml::Fields fields(
        root, {"version",     "projection", "depth",   "filter",    "background", "atlas",    "chunk_size",
               "tick_rate",   "properties", "tiles",   "sprites",   "materials",  "tilemaps", "parallax",
               "object_axes", "prefabs",    "objects", "particles", "emitters",   "camera",   "map",
               "fonts",       "edits",      "renamed", "relief",    "turns",      "light",    "lights"},
        "x-");
    read_settings(fields, scene);
    read_map(fields, scene);
    check_depth_rule(fields, scene);
    read_tiles_and_joins(fields["tiles"], scene);
    read_sprites(fields["sprites"], scene);
    read_fonts(fields["fonts"], scene);
    read_materials(fields["materials"], scene);
    read_tilemaps(fields["tilemaps"], scene);
    apply_edits_files(fields["edits"], holds_back, scene);
    read_parallax(fields["parallax"], scene);
    read_objects(fields, scene);
    read_light(fields["light"], scene);
    read_particles(fields["particles"], fields["emitters"], scene);
    read_camera(fields["camera"], scene);
    read_renames(fields["renamed"], scene);
    return scene;
}

}  // namespace laige
