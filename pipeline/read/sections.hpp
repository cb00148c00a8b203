#pragma once

#include <filesystem>
#include <optional>

#include "laige/axes.hpp"
#include "laige/scene.hpp"
#include "yaml/value.hpp"

// One reader for each top-level section of a YAML scene, in the order in which they need each other, and what they
// share. Each appends to the scene's lists.
namespace laige {

std::optional<Projection> read_projection(const yaml::Value& value);
std::optional<ForeignSpace> read_axes(const yaml::Value& value);
void read_map(const yaml::Fields& root, Scene& scene);
void read_tiles(const yaml::Value& value, Scene& scene);
/// The joins of the tiles that `read_tiles` added from `first` on.
void read_joins(const yaml::Value& tiles, std::size_t first, Scene& scene);
void read_sprites(const yaml::Value& value, Scene& scene);
void read_fonts(const yaml::Value& value, Scene& scene);
void read_materials(const yaml::Value& value, Scene& scene);
void read_tilemaps(const yaml::Value& value, Scene& scene);
void apply_edits_files(const yaml::Value& value, const HoldsBackEdits& holds_back, Scene& scene);
void read_parallax(const yaml::Value& value, Scene& scene);
/// `objects`, `prefabs` and `lights`, which are objects too.
void read_objects(const yaml::Fields& root, Scene& scene);
void read_light(const yaml::Value& value, Scene& scene);
void read_particles(const yaml::Value& settings, const yaml::Value& emitters, Scene& scene);
void read_camera(const yaml::Value& value, Scene& scene);
void read_renames(const yaml::Value& value, Scene& scene);

PropertyList read_properties(const yaml::Value& value);

/// A number or a layer's name.
int read_layer(const yaml::Value& value, int otherwise = 0);

Blend read_blend(const yaml::Value& value);
Playback read_playback(const yaml::Value& value);

/// One number for both, or a pair.
glm::dvec2 read_one_or_pair(const yaml::Value& value, Limit limit, glm::dvec2 otherwise);

struct Point {
    glm::dvec3 at{};
    bool has_z = false;
};

/// `[x, y]` or `[x, y, z]`, inside the domain.
Point read_point(const yaml::Value& value);

/// A path, which joins the scene's sources.
std::optional<std::filesystem::path> read_source(const yaml::Value& value, Scene& scene);

}  // namespace laige
