#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec4.hpp>

#include "laige/scene.hpp"
#include "tiled/property_reader.hpp"

// A Tiled map with its tilesets and templates, in Tiled's own units and in neither syntax.
namespace laige::tiled {

/// A tile's number across a map's tilesets, below four bits of flags.
using Gid = std::uint32_t;
inline constexpr Gid gid_flip_x = 0x80000000;
inline constexpr Gid gid_flip_y = 0x40000000;
inline constexpr Gid gid_swap_axes = 0x20000000;
inline constexpr Gid gid_number = 0x0FFFFFFF;

struct TileRef {
    std::size_t tileset = 0;
    int id = 0;
    Gid flips = 0;

    auto operator<=>(const TileRef&) const = default;
};

struct AnimationFrame {
    int tile = 0;
    int milliseconds = 0;
    Location where;
};

enum class Figure : std::uint8_t { rectangle, point, ellipse, capsule, polygon, polyline };

struct MapObject {
    std::string name;
    std::string type;
    Location where;
    glm::dvec2 at{};
    glm::dvec2 size{};
    double degrees = 0;
    double opacity = 1;
    bool visible = true;
    bool is_text = false;
    Figure figure = Figure::rectangle;
    std::vector<glm::dvec2> points;
    std::optional<TileRef> tile;
    PropertyList properties;
    LightSettings light;           ///< With all that it inherits from its template, its tile and classes.
    std::optional<double> height;  ///< Of a collision shape, like `base`.
    std::optional<double> base;
};

/// What a tileset says of one tile, which for most tiles of a sheet is nothing.
struct TileDetails {
    std::optional<ImageSource> image;  ///< A `rect` side of 0 reaches the image's edge.
    std::vector<AnimationFrame> animation;
    std::string type;
    PropertyMap own_properties;
    PropertyList properties;  ///< With those of its class.
    LightSettings own_light;
    Settings settings;  ///< With those of its class.
    std::vector<MapObject> shapes;
    double probability = 1;
    std::optional<Fault> fault;  ///< Why it has no picture.
};

/// A tile's terrain at each edge and corner, from -y round through +x. They count from 1, and 0 is none.
using TerrainPattern = std::array<std::uint8_t, 8>;

struct Terrain {
    std::string name;
    PropertyList properties;
};

struct TerrainSet {
    bool has_edges = true;
    bool has_corners = true;
    std::vector<Terrain> terrains;
    std::map<int, TerrainPattern> tiles;
};

struct Tileset {
    std::string name;
    Location where;
    std::optional<ImageSource> sheet;
    SheetGrid grid;
    glm::dvec2 offset{};
    std::optional<glm::dvec2> alignment;  ///< The point of a tile object's box that it hangs from, from 0 to 1.
    bool fills_cell = false;
    bool keeps_aspect = false;
    std::optional<glm::dvec2> isometric_cell;  ///< The grid that collision shapes are drawn on, if it is isometric.
    PropertyList properties;
    Settings settings;  ///< With those of its class.
    std::map<int, TileDetails> tiles;
    std::vector<TerrainSet> terrain_sets;
    std::vector<Gid> terrain_flips;  ///< The ways in which a terrain may flip its tiles.
    bool prefers_unflipped = false;
    std::optional<Fault> fault;  ///< Why its tiles have no pictures.

    /// Null if it says nothing of that tile.
    const TileDetails* find(int tile) const {
        const auto found = tiles.find(tile);
        return found != tiles.end() ? &found->second : nullptr;
    }

    /// For messages.
    std::string title() const { return "the tileset " + quote(name); }
    std::string title_of(int tile) const { return "tile " + std::to_string(tile) + " of " + title(); }

    /// How a picture is scaled when it is drawn in a box.
    glm::dvec2 scale_into(glm::dvec2 box, glm::dvec2 picture) const {
        const glm::dvec2 scale = box / picture;
        return keeps_aspect ? glm::dvec2(std::min(scale.x, scale.y)) : scale;
    }
};

/// Tilesets, by their place in `Map::tilesets`, under their first gids.
using GidRanges = std::map<Gid, std::size_t>;

/// None for an empty cell.
std::optional<TileRef> resolve(Gid gid, const GidRanges& ranges, const Location& where);

struct CellBlock {
    glm::ivec2 origin{};
    Raster<Gid> gids;
    Location where;
};

enum class LayerType : std::uint8_t { tiles, objects, image, group };

/// What a group hands down to the layers in it.
struct LayerLook {
    glm::dvec2 offset{};
    glm::dvec2 parallax{1, 1};
    glm::dvec4 tint{1};  ///< With the opacity in its alpha.
    bool visible = true;

    Colour colour(double opacity = 1) const;
};

struct MapLayer {
    LayerType type = LayerType::tiles;
    std::string given_name;
    std::string name;  ///< Unique in the map.
    Location where;
    std::optional<std::size_t> group;
    LayerLook look;  ///< With that of its groups applied.
    std::string blend_mode;
    PropertyList properties;
    std::vector<CellBlock> blocks;
    std::vector<MapObject> objects;  ///< In the order in which Tiled draws them.
    std::optional<ImageSource> image;
    glm::bvec2 repeats{};
};

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered };

struct Map {
    Location where;
    Orientation orientation = Orientation::orthogonal;
    int rows = 0;
    glm::ivec2 cell_size{};
    bool staggers_columns = false;
    bool staggers_even = false;
    bool draws_leftwards = false;
    bool draws_upwards = false;
    glm::dvec2 parallax_origin{};
    std::optional<Colour> background;
    PropertyList properties;
    std::vector<Tileset> tilesets;
    GidRanges ranges;
    std::vector<MapLayer> layers;  ///< From the bottom, with each group before its layers.
};

/// Reports the parts that are wrong, and leaves them out. Throws a `Fault` if no map is left. It opens no images.
Map read_map(const std::filesystem::path& path, const Location& named_at, Project& project, ImportContext& context);

/// Adds those of `defaults` whose names `own` lacks.
void inherit(PropertyList& own, const PropertyList& defaults);

}  // namespace laige::tiled
