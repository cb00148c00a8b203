#pragma once

#include <filesystem>
#include <optional>

#include "laige/scene.hpp"
#include "yaml/value.hpp"

// One reader for each top-level section of a YAML scene, and what they share.
namespace laige {

std::optional<Projection> read_projection(const yaml::Value& value);
void read_tiles(const yaml::Value& value, Scene& scene);
void read_sprites(const yaml::Value& value, Scene& scene);

/// These need the tiles and the sprites.
void read_tilemaps(const yaml::Value& value, Scene& scene);
void read_objects(const yaml::Value& value, Scene& scene);

/// A number or a layer's name; 0 if absent.
int read_layer(const yaml::Value& value);

/// A path, which joins the scene's sources.
std::optional<std::filesystem::path> read_source(const yaml::Value& value, Scene& scene);

}  // namespace laige
