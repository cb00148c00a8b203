#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "laige/diagnostics.hpp"
#include "laige/files.hpp"
#include "laige/font_definition.hpp"
#include "laige/image.hpp"
#include "laige/pack_records.hpp"

// A scene as any reader gives it and as the baker takes it. Images are named here, not yet read. Ids are indices into
// the scene's own lists, and the baker makes them the pack's.
namespace laige {

class BakeNotes;

struct PropertyDefinition {
    std::string name;
    std::variant<std::monostate, bool, std::int64_t, double, std::string> value;
};

using PropertyList = std::vector<PropertyDefinition>;

struct ImageRect {
    glm::ivec2 corner{};
    glm::ivec2 size{};
    Location where{};
};

/// Where light leaves a picture as it was drawn.
struct UnlitSource {
    /// A file of the same size and layout as the picture's, which is cut as that is. Empty if all of it is unlit.
    std::filesystem::path mask{};
    Location where{};
    std::vector<std::string> layers{};  ///< Of the mask.
};

/// One picture. Its steps apply in the order of the fields.
struct ImageSource {
    std::filesystem::path path;
    Location where;
    std::vector<std::string> layers{};   ///< Of a file that has layers. Empty for those that are visible.
    int frame = 0;                       ///< Of a file that holds an animation.
    bool premultiplied = false;          ///< Whether the file's colours are multiplied by their alpha already.
    std::optional<Colour> colour_key{};  ///< Pixels of this colour are clear.
    std::optional<ImageRect> rect{};
    bool swap_axes = false;
    bool flip_x = false;
    bool flip_y = false;
    std::optional<glm::ivec2> resized{};
    /// If a packer trimmed it: where it sits in the artist's picture, and that picture's size.
    std::optional<ImageRect> untrimmed{};
    std::optional<glm::dvec2> pivot{};  ///< In the artist's picture. It gives way to a tile's or a sprite's own.
    /// Of the file, if the reader has seen all of it. The baker then opens it only to decode it.
    std::optional<ImageSummary> summary{};
    std::optional<UnlitSource> unlit{};
};

/// Cuts a picture into frames, row by row.
struct SheetGrid {
    glm::ivec2 size{};
    int margin = 0;
    int spacing = 0;
    Location where{};

    /// The columns and rows of whole frames in a picture.
    glm::ivec2 count_in(glm::ivec2 picture) const {
        return glm::max((picture - margin + spacing) / (size + spacing), 0);
    }
    glm::ivec2 corner_of(int frame, int columns) const {
        return margin + glm::ivec2(frame % columns, frame / columns) * (size + spacing);
    }
};

struct FrameSource {
    std::vector<ImageSource> images;
    std::optional<SheetGrid> grid{};

    bool empty() const { return images.empty(); }
};

/// A clip as seen from one direction.
struct TrackDefinition {
    std::vector<int> frames;              ///< Empty for all, or in a clip by rows for all of the first row.
    std::vector<std::int64_t> durations;  ///< In `moments_per_tick`: one for all frames, or one for each.
    std::optional<int> row{};             ///< In a clip by rows, how far below `frames` this direction's are.
    bool mirrored = false;
    Location where{};
};

struct ClipDefinition {
    std::string name;
    Playback playback = Playback::loop;
    std::vector<TrackDefinition> tracks;  ///< 1, 4 or 8: from +x round through +y.
};

/// Which neighbours decide a tile's picture.
enum class JoinKind : std::uint8_t {
    none,
    edges,    ///< The four that share an edge.
    corners,  ///< A corner counts if all three neighbours round it join.
    blob,     ///< Edges and corners.
};

struct TileVariant {
    std::uint8_t joined = 0;  ///< The edges and corners that it is drawn for: a bit each, from -y round through +x.
    double weight = 1;        ///< Among the variants with the same `joined`.
    std::uint32_t art = 0;    ///< In `Scene::variant_art`.
};

/// Where no variant fits a cell, the one that differs least shows.
struct JoinDefinition {
    JoinKind kind = JoinKind::none;
    std::vector<TileId> with;  ///< Besides the tile itself. A null id is an empty cell.
    bool with_every_tile = false;
    JoinHeights heights = JoinHeights::any;
    std::vector<TileVariant> variants;  ///< Empty for a tile with one picture.
};

struct HeightMapSource {
    std::vector<ImageSource> files;  ///< One for each of the art's images, or one for all. Only their paths count.
    glm::dvec2 range{};              ///< The heights of black and white.
};

/// The picture of a tile or a sprite at one turn.
struct TurnArt {
    FrameSource frames{};  ///< As many as at turn 0, or empty for those.
    std::optional<glm::dvec2> pivot{};
    std::optional<HeightMapSource> height_map{};
    bool mirrored = false;
    Location where{};
};

/// What a tile or a sprite is in three dimensions. With a height map, the boxes do not decide its pixels' heights.
struct ShapeDefinition {
    std::vector<SolidBox> boxes;  ///< From the cell's least corner, or from the sprite's position.
    std::optional<HeightMapSource> height_map;
    std::vector<TurnArt> turns;  ///< Empty, or for turns 1 to 3.
    Location where;              ///< Also of a tile's slope.
};

/// It has `top` or `image`. With `top` and boxes, the baker draws its picture.
struct TileDefinition {
    std::string name;
    FrameSource top;
    FrameSource image;
    FrameSource left;
    FrameSource right;
    std::optional<glm::dvec2> pivot;
    glm::dvec2 offset{};  ///< Pixels by which the picture is moved from where its pivot puts it.
    /// If the picture is a block whose top is above its pivot, it is lowered by up to this many pixels.
    int most_sink = 0;
    std::optional<ClipDefinition> animation;  ///< Of one track. Without it, the tile is its first frame.
    PropertyList properties;
    JoinDefinition join;
    bool from_terrain_set = false;  ///< It is then no part of the map's digest.
    Slope slope{};
    ShapeDefinition shape{};
    std::optional<Lamp> lamp{};   ///< From the cell's least corner.
    bool in_joining_set = false;  ///< For variant art.
};

struct SpriteDefinition {
    std::string name;
    FrameSource frames;
    std::optional<glm::dvec2> pivot;
    glm::dvec3 footprint{};  ///< Tiles along x and y, and steps up to the roof; zero for a card.
    std::vector<ClipDefinition> clips;
    std::optional<std::uint32_t> default_clip;
    ShapeDefinition shape{};
    /// If so, `frames` are the textures of its boxes' tops, from which the baker draws it with those of the walls.
    bool textured = false;
    FrameSource left{};
    FrameSource right{};
};

/// A rectangle of a tilemap's cells.
struct Patch {
    glm::ivec2 origin{};
    Raster<std::int32_t> tiles;     ///< 0 for none, else one more than the tile's index.
    Raster<std::int32_t> heights;   ///< Cells beyond it have the tilemap's `height`.
    Raster<std::int32_t> slopes{};  ///< As `Slope::digits`. Cells beyond it are level.
};

struct TilemapDefinition {
    std::string name;
    TilemapKind kind = TilemapKind::ground;
    int layer = 0;
    std::vector<Patch> patches;  ///< Inside the domain. Where they overlap, an empty cell gives way.
    int height = 0;
    bool follows_ground = false;    ///< Not for ground. Its cells then have no heights.
    int height_without_ground = 0;  ///< Of a cell that follows the ground, where there is none.
    double lift = 0;                ///< Not for ground.
    std::optional<int> base;
    Colour tint;
    bool visible = true;
    bool descending_x = false;  ///< The order of cells with equal keys.
    bool descending_y = false;
    PropertyList properties;
};

struct ObjectDefinition {
    std::string name;
    std::string type;
    Location where;
    PropertyList properties;
    ObjectId parent = none<ObjectId>;  ///< An object's descendants come straight after it.
    ParallaxId parallax = none<ParallaxId>;
    glm::dvec3 at{};         ///< From its parent.
    bool on_ground = false;  ///< Whether z counts from the ground under it instead.
    Outline outline = Outline::point;
    glm::dvec2 size{};
    std::vector<glm::dvec3> points;  ///< From `at`, like `path`.
    std::vector<glm::dvec3> path;    ///< Where it walks to after `at`.
    double speed = 0;
    Playback playback = Playback::loop;
    bool visible = true;
    AppearanceRecord appearance;  ///< Its clip is an index into its sprite's.
    std::optional<Lamp> lamp;     ///< From `at`.
};

struct ParallaxDefinition {
    std::string name;
    Parallax layer;
    std::optional<ImageSource> image;
};

struct EmitterDefinition {
    std::string name;
    Emitter emitter;
};

struct ParameterDefinition {
    std::string name;
    glm::vec4 value{};
    std::uint8_t size = 1;
};

struct MaterialDefinition {
    std::string name;
    std::string source;
    Location where;  ///< Of the source's first line.
    std::vector<ParameterDefinition> parameters;
    int margin = 0;
};

/// An object and all that is within it, which a game can spawn.
struct PrefabDefinition {
    std::string name;
    std::vector<ObjectDefinition> objects;
};

struct Rename {
    NameKind kind = NameKind::tile;
    std::string before;
    std::string now;
};

/// A name by which a game can ask for a layer's number. Each tilemap is one already.
struct LayerName {
    std::string name;
    int layer = 0;
};

struct FogDefinition {
    std::uint8_t level = fog_unseen;  ///< Outside `cells`.
    glm::ivec2 origin{};
    Raster<std::uint8_t> cells{};
};

struct LightDefinition {
    bool given = false;  ///< Whether the scene asks for light, and not for fog alone.
    std::optional<Colour> ambient;
    std::optional<glm::vec3> sun_towards;
    std::optional<Colour> sun_colour;
    std::optional<FogDefinition> fog;
};

/// Where the readers looked for a file and took none. One that appears there may change the scene.
struct PossibleSources {
    std::vector<std::filesystem::path> files;  ///< Missing, or not what was wanted.
    std::vector<FileSearch> searches;          ///< What they found is among the sources.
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
    int tick_rate = 60;
    double relief = 1;
    bool may_turn = true;
    ParticleSettings particles;
    SceneCamera camera;
    LightDefinition light;
    PropertyList properties;
    std::vector<TileDefinition> tiles;
    std::vector<TileDefinition> variant_art;  ///< Their names, properties and joins are not used.
    std::vector<SpriteDefinition> sprites;
    std::vector<FontDefinition> fonts;
    std::vector<MaterialDefinition> materials;
    std::vector<TilemapDefinition> tilemaps;
    std::vector<ParallaxDefinition> parallax;
    std::vector<ObjectDefinition> objects;
    std::vector<PrefabDefinition> prefabs;
    std::vector<EmitterDefinition> emitters;
    std::vector<Rename> renames;
    std::vector<LayerName> layers;
    std::vector<std::filesystem::path> edits_files;  ///< In the order in which they were applied.
    std::vector<std::filesystem::path> sources;      ///< Every file that the scene is made of, images too.
    PossibleSources possible_sources;
    BakeNotes* notes = nullptr;  ///< Those that it was read with, which its bake goes on using.
};

/// By its extension. `read_scene` takes any other file for YAML.
bool is_tiled_map(const std::filesystem::path& path);

/// Says whether the caller applies a scene's last edits file itself, and so still has the cells beneath those edits.
/// That file is then no source of the scene, and need not exist.
using HoldsBackEdits = std::function<bool(const std::filesystem::path&)>;

/// After errors the scene holds what could be read, so that the baker can still check its images. With
/// `notes`, neither opens an image that has not changed since the last bake.
Scene read_scene(const std::filesystem::path& path, Diagnostics& diagnostics, const HoldsBackEdits& holds_back = {},
                 BakeNotes* notes = nullptr);

}  // namespace laige
