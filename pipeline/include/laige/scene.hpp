#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "laige/colour.hpp"
#include "laige/diagnostics.hpp"
#include "laige/image.hpp"
#include "laige/kinds.hpp"
#include "laige/projection.hpp"

// A scene as any reader gives it and as the baker takes it. Images are named here, not yet read.
namespace laige {

struct ImageRect {
    glm::ivec2 corner{};
    glm::ivec2 size{};
    Location where;
};

struct ImageSource {
    std::filesystem::path path;
    std::optional<ImageRect> rect;
    Location where;
};

/// It has `top` or `image`.
struct TileDefinition {
    std::string name;
    std::optional<ImageSource> top;
    std::optional<ImageSource> image;
    std::optional<glm::dvec2> pivot;
    std::optional<ImageSource> left;
    std::optional<ImageSource> right;
};

struct SpriteDefinition {
    std::string name;
    std::optional<ImageSource> image;
    std::optional<glm::dvec2> pivot;
};

struct TilemapDefinition {
    std::string name;
    TilemapKind kind = TilemapKind::ground;
    int layer = 0;
    glm::ivec2 origin{};
    std::optional<int> base;
    Colour tint;
    Raster<std::int32_t> tiles;                   ///< 0 for none, else one more than the tile's index.
    std::optional<Raster<std::int32_t>> heights;  ///< Cells beyond it are at 0.
};

struct PropertyDefinition {
    std::string name;
    std::variant<std::monostate, bool, std::int64_t, double, std::string> value;
};

struct ObjectDefinition {
    std::string name;
    std::uint32_t sprite = 0;
    glm::dvec2 at{};
    std::optional<double> z;  ///< None to stand on the ground.
    int layer = 0;
    glm::dvec2 scale{1, 1};
    double rotation = 0;  ///< Degrees, clockwise.
    bool flip_x = false;
    bool flip_y = false;
    Colour tint;
    Blend blend = Blend::alpha;
    Facing facing = Facing::camera;
    std::vector<PropertyDefinition> properties;
};

struct Scene {
    std::string name;
    Location where;
    Projection projection;
    DepthRule depth = DepthRule::solid;
    Filter filter = Filter::nearest;
    Colour background = transparent;
    std::optional<int> page_size;
    int chunk_size = 16;
    std::vector<TileDefinition> tiles;
    std::vector<SpriteDefinition> sprites;
    std::vector<TilemapDefinition> tilemaps;
    std::vector<ObjectDefinition> objects;
    std::vector<std::filesystem::path> sources;  ///< Every file that the scene is made of, images too.
};

/// After errors the scene holds what could be read, so that the baker can still check its images.
Scene read_scene(const std::filesystem::path& path, Diagnostics& diagnostics);

}  // namespace laige
