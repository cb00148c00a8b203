#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <glm/vec4.hpp>

#include "laige/colour.hpp"
#include "laige/definitions.hpp"
#include "laige/depth_key.hpp"
#include "laige/depth_table.hpp"
#include "laige/kinds.hpp"
#include "laige/projection.hpp"
#include "laige/slope.hpp"

// The tables of a pack, as docs/pack-format.md specifies them. `fields` lists a record's values in file order.
namespace laige {

inline constexpr std::uint32_t pack_version = 2;

inline constexpr int max_texture_side = 16384;
/// The fewest array layers that OpenGL 3.3 guarantees.
inline constexpr std::uint32_t max_texture_pages = 256;
inline constexpr std::uint64_t max_pack_texels = std::uint64_t{1} << 30;
inline constexpr std::uint32_t max_frames = 1U << 19;
inline constexpr std::uint32_t max_materials = 1024;
inline constexpr int min_chunk_shift = 3;
inline constexpr int max_chunk_shift = 6;
inline constexpr float max_pivot = 65536;
inline constexpr int max_footprint = 4094;
inline constexpr std::uint32_t max_boxes = 1024;  ///< Of one shape.
/// The tiles by which a tile's box may reach beyond its cell.
inline constexpr int max_overhang = 8;
inline constexpr std::uint64_t max_height_texels = std::uint64_t{1} << 26;
inline constexpr int max_tick_rate = 1000;
inline constexpr std::uint32_t max_warm_up = 3600;
/// The particle pool's capacity times the warm-up, which is the work of creating a world.
inline constexpr std::uint32_t max_warm_up_steps = 1U << 26;
inline constexpr std::size_t max_object_name = 1024;
/// How deep objects may stand within objects.
inline constexpr int max_nesting = 64;

/// Animations count in this fraction of a tick, in which both ticks and milliseconds are whole.
inline constexpr std::int64_t moments_per_tick = 1000;
inline constexpr std::int64_t max_moment = std::int64_t{1} << 60;

/// Frames on shared pages, with their padding, fill blocks of this many texels, so that none shares a texel with
/// another in the first two mipmap levels.
inline constexpr int atlas_block = 4;

/// A run of another table's records, or of the text section's bytes.
struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    bool contains(std::uint32_t index) const { return index >= first && index - first < count; }
    static auto fields(auto& r) { return std::tie(r.first, r.count); }
};

/// Zstd frames, placed from the start of their section. A chunk has one.
struct Blob {
    std::uint64_t offset = 0;
    std::uint32_t size = 0;

    static auto fields(auto& r) { return std::tie(r.offset, r.size); }
};

/// An array texture whose layers are atlas pages.
struct TextureRecord {
    Range pages;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    Filter filter = Filter::nearest;
    std::uint8_t padding = 0;  ///< Extruded texels round each frame; 0 if one image fills the texture.

    std::size_t page_texels() const { return std::size_t{width} * height; }
    static auto fields(auto& r) { return std::tie(r.pages, r.width, r.height, r.filter, r.padding); }
};

struct PageRecord {
    Blob pixels;    ///< Premultiplied RGBA, top row first.
    Blob coverage;  ///< A `Coverage` in two bits a texel.

    static auto fields(auto& r) { return std::tie(r.pixels, r.coverage); }
};

/// What picking needs to know of a texel.
enum class Coverage : std::uint8_t { clear, seen, opaque };

/// The least alpha that hides what is behind it: 0.99.
inline constexpr std::uint8_t opaque_alpha = 253;

/// A picture's place in the atlas.
struct FrameRecord {
    static constexpr std::int16_t no_walls = INT16_MAX;

    std::uint16_t texture = 0;
    std::uint16_t page = 0;  ///< Within the texture.
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    std::int16_t trim_x = 0;  ///< Where the stored rectangle starts in the artist's picture.
    std::int16_t trim_y = 0;
    float pivot_x = 0;  ///< In the artist's picture.
    float pivot_y = 0;
    glm::vec3 footprint{};  ///< Tiles along x and y, and steps up to the roof; zero for a card.
    /// For the picture of a block, the middle of its top in pixels from the pivot; `top_y` is `no_walls` for any other.
    std::int16_t top_x = 0;
    std::int16_t top_y = no_walls;

    static auto fields(auto& r) {
        return std::tie(r.texture, r.page, r.x, r.y, r.width, r.height, r.trim_x, r.trim_y, r.pivot_x, r.pivot_y,
                        r.footprint, r.top_x, r.top_y);
    }
};

/// In tiles along x and y, and in steps.
struct SolidBox {
    glm::vec3 low{};
    glm::vec3 high{};

    friend bool operator==(const SolidBox&, const SolidBox&) = default;
    static auto fields(auto& r) { return std::tie(r.low, r.high); }
};

/// A height above the pivot for each texel of a frame, as a 16-bit level.
struct HeightMapRecord {
    Blob levels;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    float lowest = 0;  ///< The steps at level 0,
    float unit = 0;    ///< and for each level more.

    std::size_t texels() const { return std::size_t{width} * height; }
    static auto fields(auto& r) { return std::tie(r.levels, r.width, r.height, r.lowest, r.unit); }
};

/// What makes a frame solid, pixel by pixel.
struct ShapeRecord {
    std::uint32_t frame = 0;
    std::uint32_t height_map = 0;
    Range boxes;  ///< From the pivot, as the picture shows them at turn 0.

    static auto fields(auto& r) { return std::tie(r.frame, r.height_map, r.boxes); }
};

/// What shows in a frame's place at one turn.
struct TurnedFrame {
    std::uint32_t frame = 0;
    bool mirrored = false;
    bool fits = true;  ///< False if it is not a picture of the thing's shape at that turn.

    friend bool operator==(const TurnedFrame&, const TurnedFrame&) = default;
    static auto fields(auto& r) { return std::tie(r.frame, r.mirrored, r.fits); }
};

struct TurnRecord {
    std::uint32_t frame = 0;
    std::array<TurnedFrame, 3> turns{};  ///< From turn 1.

    static auto fields(auto& r) { return std::tie(r.frame, r.turns); }
};

/// A frame that light does not darken.
struct UnlitRecord {
    std::uint32_t frame = 0;
    /// A frame of the same texture, whose green is the share that is unlit at the same pixel of the artist's picture.
    /// With `no_index`, all of it is.
    std::uint32_t mask = no_index;

    static auto fields(auto& r) { return std::tie(r.frame, r.mask); }
};

/// One frame of a tile: frames, or `no_index`. It has either `top` or both pictures, and both walls or neither.
struct LookRecord {
    std::uint32_t top = no_index;
    std::uint32_t picture = no_index;
    std::uint32_t ground_picture = no_index;  ///< `picture`, grown where it would not meet its neighbours.
    std::uint32_t left = no_index;
    std::uint32_t right = no_index;
    bool covers_cell = false;  ///< The picture meets its neighbours', so its outline must stay sharp.
    bool hides_cell = false;   ///< It is opaque all over its cell's top.

    static auto fields(auto& r) {
        return std::tie(r.top, r.picture, r.ground_picture, r.left, r.right, r.covers_cell, r.hides_cell);
    }
};

/// What an animation shows until a moment: a frame for a sprite, and a look for a tile.
struct StepRecord {
    std::int64_t end = 0;
    std::uint32_t shows = 0;

    static auto fields(auto& r) { return std::tie(r.end, r.shows); }
};

struct TileRecord {
    /// The bytes that format 1 has of it, which end with `loops`.
    static constexpr std::size_t format_1_size = 25;

    Range name;
    Range properties;
    Range steps;  ///< Of `tile_steps`; one for a still tile.
    bool loops = true;
    Slope slope{};  ///< Unless it is level, it replaces that of a ground cell with this tile.
    /// Of `lamps`. Its `at` counts from the cell's least corner, at the height of the cell's middle.
    std::uint32_t lamp = no_index;

    static auto fields(auto& r) { return std::tie(r.name, r.properties, r.steps, r.loops, r.slope, r.lamp); }
};

/// One of the pictures among which a cell's position chooses.
struct VariantRecord {
    std::uint32_t art = 0;    ///< Of its scene's `variant_art`.
    std::uint16_t share = 0;  ///< It shows if the cell's hash is at most this, and no earlier variant does.

    static auto fields(auto& r) { return std::tie(r.art, r.share); }
};

/// How a tile's picture follows from its neighbours and its position.
struct JoinRecord {
    TileId tile;
    /// Of `joined_tiles`: those that it joins besides itself, ascending. A null id at their end is an empty cell.
    Range with;
    Range cases;  ///< Of `join_cases`, each a run of `variants`. With only one, neighbours do not matter.
    bool with_every_tile = false;
    JoinHeights heights = JoinHeights::any;
    /// For each set of joining neighbours, a bit each from -y round through +x: which of `cases` shows.
    std::array<std::uint8_t, 256> case_of{};

    static auto fields(auto& r) { return std::tie(r.tile, r.with, r.cases, r.with_every_tile, r.heights, r.case_of); }
};

/// A clip as seen from one direction.
struct TrackRecord {
    Range steps;
    bool mirrored = false;

    static auto fields(auto& r) { return std::tie(r.steps, r.mirrored); }
};

struct ClipRecord {
    Range name;
    Range tracks;  ///< 1, 4 or 8: from +x round through +y.
    bool loops = true;

    static auto fields(auto& r) { return std::tie(r.name, r.tracks, r.loops); }
};

struct SpriteRecord {
    Range name;
    Range cels;  ///< Its frames, in the order of their source.
    Range clips;
    ClipId default_clip = none<ClipId>;

    static auto fields(auto& r) { return std::tie(r.name, r.cels, r.clips, r.default_clip); }
};

struct GlyphRecord {
    std::uint32_t code_point = 0;
    std::uint32_t frame = no_index;  ///< Its pivot is the pen's place on the baseline. `no_index` for a blank.
    float advance = 0;

    static auto fields(auto& r) { return std::tie(r.code_point, r.frame, r.advance); }
};

struct KerningRecord {
    std::uint32_t left = 0;  ///< Code points.
    std::uint32_t right = 0;
    float amount = 0;

    static auto fields(auto& r) { return std::tie(r.left, r.right, r.amount); }
};

/// Its lengths are pixels.
struct FontRecord {
    Range name;
    Range glyphs;    ///< By ascending code point.
    Range kernings;  ///< By ascending left, then right.
    GlyphRecord missing;
    float ascent = 0;  ///< From the top of a line to its baseline.
    float line_height = 0;

    static auto fields(auto& r) { return std::tie(r.name, r.glyphs, r.kernings, r.missing, r.ascent, r.line_height); }
};

struct TilemapRecord {
    /// The cells have no heights of their own, and stand on the ground.
    static constexpr std::uint8_t follows_ground = 1;
    /// The order in which cells are declared, which is that of equal keys.
    static constexpr std::uint8_t descending_x = 2;
    static constexpr std::uint8_t descending_y = 4;
    static constexpr std::uint8_t hidden = 8;
    /// The bytes that format 1 has of it, which end with `flags`.
    static constexpr std::size_t format_1_size = 38;

    Range name;
    Range properties;
    Range chunks;  ///< By ascending y, then x.
    Colour tint;
    float lift = 0;  ///< Steps above its cells' heights at which it is drawn.
    std::int16_t layer = 0;
    std::int16_t base = 0;
    TilemapKind kind = TilemapKind::ground;
    std::uint8_t flags = 0;
    std::int16_t height_without_ground = 0;  ///< Of a cell that follows the ground, where there is none.
    std::uint8_t highest_rise = 0;           ///< In its cells' slopes. With 0, its blocks hold none.

    bool has(std::uint8_t flag) const { return (flags & flag) != 0; }
    bool follows() const { return has(follows_ground); }
    static auto fields(auto& r) {
        return std::tie(r.name, r.properties, r.chunks, r.tint, r.lift, r.layer, r.base, r.kind, r.flags,
                        r.height_without_ground, r.highest_rise);
    }
};

struct ChunkRecord {
    std::int16_t x = 0;  ///< In chunks.
    std::int16_t y = 0;
    ChunkSummary summary;
    Blob block;
    std::uint64_t checksum = 0;

    static auto fields(auto& r) { return std::tie(r.x, r.y, r.summary, r.block, r.checksum); }
};

/// A corner of an outline or a path, from its object's position.
struct PointRecord {
    glm::vec3 at{};
    float distance = 0;  ///< Along a path.

    static auto fields(auto& r) { return std::tie(r.at, r.distance); }
};

/// How an object is drawn.
struct AppearanceRecord {
    SpriteId sprite = none<SpriteId>;
    ClipId clip = none<ClipId>;
    std::uint32_t frame = no_index;
    MaterialId material = none<MaterialId>;
    std::int32_t phase = 0;  ///< Ticks of its clip and its path that have passed at tick 0.
    glm::vec2 direction{1, 0};
    glm::vec2 scale{1, 1};
    float rotation = 0;  ///< Radians, clockwise on screen.
    Colour tint;
    DepthKey key = 0;
    bool has_key = false;
    std::int16_t layer = 0;
    Blend blend = Blend::alpha;
    Facing facing = Facing::camera;
    bool flip_x = false;
    bool flip_y = false;
    Colour silhouette = transparent;
    bool hidden_in_fog = false;

    static auto fields(auto& r) {
        return std::tie(r.sprite, r.clip, r.frame, r.material, r.phase, r.direction, r.scale, r.rotation, r.tint, r.key,
                        r.has_key, r.layer, r.blend, r.facing, r.flip_x, r.flip_y, r.silhouette, r.hidden_in_fog);
    }
};

/// An object's descendants follow it in the table.
struct ObjectRecord {
    /// The bytes that format 1 has of it, which end with its appearance's `flip_y`.
    static constexpr std::size_t format_1_size = 131;

    Range name;
    Range type;
    Range properties;
    ObjectId parent = none<ObjectId>;
    ParallaxId parallax = none<ParallaxId>;
    glm::vec3 at{};          ///< From its parent.
    bool on_ground = false;  ///< Whether z counts from the ground under it instead.
    glm::vec2 size{};
    Range points;
    Range path;       ///< Starts at the object's position; empty if it stands still.
    float speed = 0;  ///< Tiles a tick.
    Playback playback = Playback::loop;
    Outline outline = Outline::point;
    bool visible = true;
    AppearanceRecord appearance;
    std::uint32_t lamp = no_index;  ///< Of `lamps`. Its `at` counts from the object's position.

    static auto fields(auto& r) {
        return std::tie(r.name, r.type, r.properties, r.parent, r.parallax, r.at, r.on_ground, r.size, r.points, r.path,
                        r.speed, r.playback, r.outline, r.visible, r.appearance, r.lamp);
    }
};

template <class Value>
struct Named {
    Range name;
    Value value{};

    static auto fields(auto& r) { return std::tie(r.name, r.value); }
};

struct ParameterRecord {
    Range name;
    glm::vec4 value{};
    std::uint8_t size = 1;  ///< 1 for a float, up to 4 for a vec4.

    static auto fields(auto& r) { return std::tie(r.name, r.value, r.size); }
};

struct MaterialRecord {
    Range name;
    Range source;  ///< GLSL.
    Range parameters;
    std::uint8_t margin = 0;  ///< Pixels round the art on which it may draw.

    static auto fields(auto& r) { return std::tie(r.name, r.source, r.parameters, r.margin); }
};

struct ParticleSettings {
    std::uint32_t capacity = 4096;
    std::uint32_t seed = 0;
    std::uint32_t warm_up = 0;  ///< Ticks that the emitters have run before tick 0.
    ParticleMath math = ParticleMath::real;

    static auto fields(auto& r) { return std::tie(r.capacity, r.seed, r.warm_up, r.math); }
};

struct SceneCamera {
    bool given = false;   ///< Whether the scene has a `camera` section.
    bool centred = true;  ///< Whether that gives a centre. It is stored at the end of the scene's record.
    CameraSettings settings;
    ObjectId follow = none<ObjectId>;
    float shake_pixels = 0;
    std::uint32_t shake_ticks = 0;

    static auto fields(auto& r) { return std::tie(r.given, r.settings, r.follow, r.shake_pixels, r.shake_ticks); }
};

struct SceneLight {
    bool given = false;  ///< Whether the scene has any light or fog.
    Colour ambient;
    Sun sun;
    std::uint8_t fog = fog_seen;  ///< Of the cells that `fog_levels` lacks.
    glm::ivec2 fog_corner{};
    std::uint16_t fog_width = 0;
    Range fog_levels;  ///< Whole rows of that width, from that cell.

    static auto fields(auto& r) {
        return std::tie(r.given, r.ambient, r.sun, r.fog, r.fog_corner, r.fog_width, r.fog_levels);
    }
};

struct PropertyRecord {
    Range name;
    Range text;
    std::uint64_t bits = 0;  ///< 0 or 1, a two's-complement integer or an IEEE double.
    PropertyKind kind = PropertyKind::null;

    static auto fields(auto& r) { return std::tie(r.name, r.text, r.bits, r.kind); }
};

/// An earlier name, by which saved edits may know something.
struct RenameRecord {
    Range name;
    Range now;
    NameKind kind = NameKind::tile;

    static auto fields(auto& r) { return std::tie(r.name, r.now, r.kind); }
};

struct SceneRecord {
    /// The bytes that format 1 has of it, which end with `map_digest`.
    static constexpr std::size_t format_1_size = 250;

    Range name;
    Range tiles;
    Range sprites;
    Range tilemaps;
    Range objects;
    Range parallax;
    Range emitters;
    Range materials;
    Range layers;
    Range properties;
    glm::dvec2 axis_x{};
    glm::dvec2 axis_y{};
    double step = 0;
    Colour background = transparent;
    DepthRule depth = DepthRule::solid;
    std::uint8_t chunk_shift = 4;  ///< A chunk's side is 2 to this power.
    std::uint16_t tick_rate = 60;
    ParticleSettings particles;
    SceneCamera camera;
    std::uint64_t map_digest = 0;  ///< Of its cells and what they name; ties saved edits of format 1 to it.
    Range joins;                   ///< By ascending tile.
    Range variant_art;
    Range fonts;
    Range prefabs;
    Range renames;
    float relief = 1;      ///< How strongly slopes are shaded.
    bool may_turn = true;  ///< False if its art was baked for turn 0 alone.
    SceneLight light;

    std::size_t chunk_cells() const { return std::size_t{1} << (2 * chunk_shift); }
    Result<Projection> projection() const { return Projection::create(axis_x, axis_y, step); }
    static auto fields(auto& r) {
        return std::tie(r.name, r.tiles, r.sprites, r.tilemaps, r.objects, r.parallax, r.emitters, r.materials,
                        r.layers, r.properties, r.axis_x, r.axis_y, r.step, r.background, r.depth, r.chunk_shift,
                        r.tick_rate, r.particles, r.camera, r.map_digest, r.joins, r.variant_art, r.fonts, r.prefabs,
                        r.renames, r.camera.centred, r.camera.settings.turn, r.camera.settings.cut, r.relief,
                        r.may_turn, r.light);
    }
};

struct PackTables {
    std::string strings;
    std::vector<TextureRecord> textures;
    std::vector<PageRecord> pages;
    std::vector<FrameRecord> frames;
    std::vector<SceneRecord> scenes;
    std::vector<TileRecord> tiles;
    std::vector<StepRecord> tile_steps;
    std::vector<LookRecord> looks;
    std::vector<SpriteRecord> sprites;
    std::vector<std::uint32_t> cels;
    std::vector<ClipRecord> clips;
    std::vector<TrackRecord> tracks;
    std::vector<StepRecord> steps;
    std::vector<TilemapRecord> tilemaps;
    std::vector<ChunkRecord> chunks;
    std::vector<ObjectRecord> objects;
    std::vector<PointRecord> points;
    std::vector<PropertyRecord> properties;
    std::vector<Named<Parallax>> parallax;
    std::vector<Named<Emitter>> emitters;
    std::vector<Named<std::int16_t>> layers;
    std::vector<MaterialRecord> materials;
    std::vector<ParameterRecord> parameters;
    std::vector<JoinRecord> joins;
    std::vector<TileId> joined_tiles;
    std::vector<Range> join_cases;
    std::vector<VariantRecord> variants;
    std::vector<TileRecord> variant_art;
    std::vector<FontRecord> fonts;
    std::vector<GlyphRecord> glyphs;
    std::vector<KerningRecord> kernings;
    std::vector<Named<Range>> prefabs;  ///< Runs of `prefab_objects`: one object and those within it.
    std::vector<ObjectRecord> prefab_objects;
    std::vector<RenameRecord> renames;
    std::vector<SolidBox> boxes;
    std::vector<HeightMapRecord> height_maps;
    std::vector<ShapeRecord> shapes;  ///< By ascending frame, like `turns`.
    std::vector<TurnRecord> turns;
    std::vector<Lamp> lamps;
    std::vector<UnlitRecord> unlit;  ///< By ascending frame.
    std::vector<std::uint8_t> fog_levels;

    std::string_view text(Range range) const { return std::string_view(strings).substr(range.first, range.count); }

    /// Whether the frame fills a texture of its own, which lets it repeat.
    bool is_image(ImageId image) const;

    /// Null if the frame has none.
    const ShapeRecord* shape_of(std::uint32_t frame) const;
    const TurnRecord* turns_of(std::uint32_t frame) const;

    /// What shows in the frame's place at a turn from 0 to 3. Without art for that, it is the frame itself, mirrored if
    /// its footprint needs it.
    TurnedFrame at_turn(std::uint32_t frame, int turn) const;
};

template <class Record>
std::span<const Record> slice(const std::vector<Record>& table, Range range) {
    return std::span(table).subspan(range.first, range.count);
}

}  // namespace laige
