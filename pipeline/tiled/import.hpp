#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "laige/scene.hpp"

namespace laige::tiled {

/// The first four are those of `TilemapKind`.
enum class LayerKind : std::uint8_t { ground, overlay, upright, water, data };

/// What a scene, or a layer's `laige.` properties, say of a layer or a group.
struct LayerSettings {
    std::optional<LayerKind> kind;
    std::optional<int> height;
    std::optional<int> base;
    std::optional<double> lift;
    std::optional<int> layer;
};

struct NamedSettings {
    std::string name;
    Location where;
    LayerSettings settings;
};

/// A tileset or a tile to bake, used or not.
struct KeptName {
    std::string name;
    Location where;
};

/// What a scene, or `laige.` properties, say of a tile or a tileset. The first that is given counts.
struct SolidSettings {
    std::optional<Slope> slope{};
    std::optional<std::vector<SolidBox>> boxes{};
    std::optional<double> height{};  ///< Of its collision shapes.
    Location where;

    bool is_given() const { return slope || boxes || height; }
};

struct NamedSolid {
    std::string name;
    Location where;
    SolidSettings solid;
};

struct MapImport {
    std::filesystem::path path;
    Location where;
    std::vector<NamedSettings> layers{};
    std::vector<KeptName> kept{};
    std::vector<NamedSolid> solids{};
    std::optional<double> step{};
    std::optional<std::filesystem::path> project{};
    Location project_where{};
    std::vector<std::string> own_tiles{};  ///< The names of the scene's own.
    bool adds_terrains = true;
    bool sets_projection = true;
    bool sets_background = true;
};

/// Adds the map to a scene that has its settings, and nothing else yet.
void import_map(const MapImport& request, Scene& scene, Diagnostics& diagnostics);

}  // namespace laige::tiled
