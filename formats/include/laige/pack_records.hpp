#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "laige/colour.hpp"
#include "laige/depth_key.hpp"
#include "laige/kinds.hpp"
#include "laige/projection.hpp"

// The tables of a pack, as docs/pack-format.md specifies them. `fields` lists a record's values in file order.
namespace laige {

inline constexpr std::uint32_t pack_version = 1;
inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

inline constexpr int max_texture_side = 16384;
/// The fewest array layers that OpenGL 3.3 guarantees.
inline constexpr std::uint32_t max_texture_pages = 256;
inline constexpr std::uint64_t max_pack_texels = std::uint64_t{1} << 30;
inline constexpr std::uint32_t max_frames = 1U << 19;
inline constexpr int min_chunk_shift = 3;
inline constexpr int max_chunk_shift = 6;
/// Bounds pivots, in pixels, and scale factors.
inline constexpr float max_pivot = 65536;
inline constexpr float max_scale = 4096;

/// A run of another table's records, or of the text section's bytes.
struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    bool contains(std::uint32_t index) const { return index >= first && index - first < count; }
    static auto fields(auto& r) { return std::tie(r.first, r.count); }
};

/// One zstd frame, placed from the start of its section.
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
    std::uint8_t padding = 0;  ///< Extruded texels round each frame.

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

    static auto fields(auto& r) {
        return std::tie(r.texture, r.page, r.x, r.y, r.width, r.height, r.trim_x, r.trim_y, r.pivot_x, r.pivot_y);
    }
};

/// Frames, or `no_index`. A tile has either `top` or both pictures, and both walls or neither.
struct TileRecord {
    Range name;
    std::uint32_t top = no_index;
    std::uint32_t picture = no_index;
    std::uint32_t ground_picture = no_index;  ///< `picture`, grown where it would not meet its neighbours.
    std::uint32_t left = no_index;
    std::uint32_t right = no_index;

    static auto fields(auto& r) { return std::tie(r.name, r.top, r.picture, r.ground_picture, r.left, r.right); }
};

struct SpriteRecord {
    Range name;
    std::uint32_t frame = 0;

    static auto fields(auto& r) { return std::tie(r.name, r.frame); }
};

struct TilemapRecord {
    /// The cells have no heights of their own, and stand on the ground.
    static constexpr std::uint8_t follows_ground = 1;

    Range name;
    Range chunks;  ///< By ascending y, then x.
    Colour tint;
    std::int16_t layer = 0;
    std::int16_t base = 0;
    TilemapKind kind = TilemapKind::ground;
    std::uint8_t flags = 0;

    bool follows() const { return (flags & follows_ground) != 0; }
    static auto fields(auto& r) { return std::tie(r.name, r.chunks, r.tint, r.layer, r.base, r.kind, r.flags); }
};

/// What culling and the choice of depth test need of a chunk without decoding it. Only cells with a tile count.
struct ChunkSummary {
    std::int16_t lowest = max_height;
    std::int16_t highest = -max_height;
    std::uint16_t filled = 0;
    std::uint16_t raised = 0;  ///< Cells whose height is not 0.

    friend bool operator==(const ChunkSummary&, const ChunkSummary&) = default;
    static auto fields(auto& r) { return std::tie(r.lowest, r.highest, r.filled, r.raised); }
};

struct ChunkRecord {
    std::int16_t x = 0;  ///< In chunks.
    std::int16_t y = 0;
    ChunkSummary summary;
    Blob block;
    std::uint64_t checksum = 0;

    static auto fields(auto& r) { return std::tie(r.x, r.y, r.summary, r.block, r.checksum); }
};

struct ObjectRecord {
    static constexpr std::uint8_t follows_ground = 1;
    static constexpr std::uint8_t flip_x = 2;
    static constexpr std::uint8_t flip_y = 4;

    Range name;
    Range properties;
    std::uint32_t sprite = 0;  ///< In the pack's table.
    float x = 0;
    float y = 0;
    float z = 0;
    float scale_x = 1;
    float scale_y = 1;
    float rotation = 0;  ///< Radians, clockwise on screen.
    Colour tint;
    std::int16_t layer = 0;
    Blend blend = Blend::alpha;
    Facing facing = Facing::camera;
    std::uint8_t flags = 0;

    static auto fields(auto& r) {
        return std::tie(r.name, r.properties, r.sprite, r.x, r.y, r.z, r.scale_x, r.scale_y, r.rotation, r.tint,
                        r.layer, r.blend, r.facing, r.flags);
    }
};

struct PropertyRecord {
    Range name;
    Range text;
    std::uint64_t bits = 0;  ///< 0 or 1, a two's-complement integer or an IEEE double.
    PropertyKind kind = PropertyKind::null;

    static auto fields(auto& r) { return std::tie(r.name, r.text, r.bits, r.kind); }
};

struct SceneRecord {
    Range name;
    Range tiles;
    Range sprites;
    Range tilemaps;
    Range objects;
    glm::dvec2 axis_x{};
    glm::dvec2 axis_y{};
    double step = 0;
    Colour background = transparent;
    DepthRule depth = DepthRule::solid;
    std::uint8_t chunk_shift = 4;  ///< A chunk's side is 2 to this power.

    std::size_t chunk_cells() const { return std::size_t{1} << (2 * chunk_shift); }
    Result<Projection> projection() const { return Projection::create(axis_x, axis_y, step); }
    static auto fields(auto& r) {
        return std::tie(r.name, r.tiles, r.sprites, r.tilemaps, r.objects, r.axis_x, r.axis_y, r.step, r.background,
                        r.depth, r.chunk_shift);
    }
};

struct PackTables {
    std::string strings;
    std::vector<TextureRecord> textures;
    std::vector<PageRecord> pages;
    std::vector<FrameRecord> frames;
    std::vector<SceneRecord> scenes;
    std::vector<TileRecord> tiles;
    std::vector<SpriteRecord> sprites;
    std::vector<TilemapRecord> tilemaps;
    std::vector<ChunkRecord> chunks;
    std::vector<ObjectRecord> objects;
    std::vector<PropertyRecord> properties;

    std::string_view text(Range range) const { return std::string_view(strings).substr(range.first, range.count); }
};

template <class Record>
std::span<const Record> slice(const std::vector<Record>& table, Range range) {
    return std::span(table).subspan(range.first, range.count);
}

/// One entry of a tilemap's depth-key table. It has no defaults, so that a pool of them costs nothing until used.
struct TableCell {
    std::uint32_t tile;  ///< 0 for none, else one more than its index in the scene. The top three bits are for flips.
    DepthKey key;
    std::int32_t q;
    std::int16_t height;

    friend bool operator==(const TableCell&, const TableCell&) = default;
};

/// What decides the keys of one tilemap's cells.
struct KeyRule {
    Projection projection;
    DepthRule depth = DepthRule::solid;
    int layer = 0;

    TableCell cell(int x, int y, std::uint32_t tile, int height) const {
        const std::int32_t q = projection.row_of_cell(x, y);
        return {tile, key_under(depth, q, height, layer), q, static_cast<std::int16_t>(height)};
    }
};

ChunkSummary summarise(std::span<const TableCell> cells);

}  // namespace laige
