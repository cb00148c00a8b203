#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>

#include <xxhash.h>

#include "laige/depth_table.hpp"

// The header, index and sections that hold a pack's tables.
namespace laige::container {

/// How a file summarises a chunk with no tile. In memory its range of heights is empty instead.
inline constexpr ChunkSummary summary_without_tiles{0, 0, 0, 0};

constexpr std::uint64_t letters(std::string_view text) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < text.size(); ++i) value |= std::uint64_t{static_cast<std::uint8_t>(text[i])} << (8 * i);
    return value;
}

constexpr std::uint32_t tag(std::string_view text) {
    return static_cast<std::uint32_t>(letters(text));
}

/// The high byte and the line ending expose a transfer in text mode.
inline constexpr std::uint64_t magic = letters("\x89LAIGE\r\n");
inline constexpr std::uint32_t strings_tag = tag("STRS");
inline constexpr std::uint32_t pixels_tag = tag("PIXL");
inline constexpr std::uint32_t tallies_tag = tag("TALY");
inline constexpr std::uint32_t blocks_tag = tag("BLKS");
inline constexpr std::uint32_t max_sections = 256;

/// Tile, key, q and height, and perhaps a slope.
constexpr std::size_t block_bytes_per_cell(bool sloped) {
    return sloped ? 18 : 14;
}

struct Header {
    std::uint64_t magic = 0;
    std::uint32_t version = 0;
    std::uint32_t section_count = 0;
    std::uint64_t file_size = 0;
    std::uint64_t checksum = 0;  ///< Of the header and the index, with this field as zero.

    static auto fields(auto& r) { return std::tie(r.magic, r.version, r.section_count, r.file_size, r.checksum); }
};

struct Section {
    static constexpr std::uint16_t optional = 1;

    std::uint32_t tag = 0;
    std::uint16_t flags = 0;
    std::uint16_t record_size = 0;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;  ///< Of the bytes and their padding. Tile blocks carry their own instead.

    static auto fields(auto& r) { return std::tie(r.tag, r.flags, r.record_size, r.offset, r.size, r.checksum); }
};

inline constexpr std::size_t header_size = 32;
inline constexpr std::size_t section_size = 32;

template <class Size>
constexpr Size padded(Size size) {
    return (size + 15) / 16 * 16;
}

inline std::uint64_t checksum(std::span<const std::byte> bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

constexpr std::size_t coverage_bytes(std::size_t texels) {
    return (texels + 3) / 4;
}

/// Calls `visit(tag, table)` for each table of records, in file order.
void for_each_table(auto& tables, const auto& visit) {
    visit(tag("TEXS"), tables.textures);
    visit(tag("PAGE"), tables.pages);
    visit(tag("FRAM"), tables.frames);
    visit(tag("SCEN"), tables.scenes);
    visit(tag("TILE"), tables.tiles);
    visit(tag("TSTP"), tables.tile_steps);
    visit(tag("LOOK"), tables.looks);
    visit(tag("SPRT"), tables.sprites);
    visit(tag("CELS"), tables.cels);
    visit(tag("CLIP"), tables.clips);
    visit(tag("TRAK"), tables.tracks);
    visit(tag("STEP"), tables.steps);
    visit(tag("TMAP"), tables.tilemaps);
    visit(tag("CHNK"), tables.chunks);
    visit(tag("OBJS"), tables.objects);
    visit(tag("PNTS"), tables.points);
    visit(tag("PROP"), tables.properties);
    visit(tag("PLAX"), tables.parallax);
    visit(tag("EMIT"), tables.emitters);
    visit(tag("LAYR"), tables.layers);
    visit(tag("MATL"), tables.materials);
    visit(tag("PARM"), tables.parameters);
    visit(tag("JOIN"), tables.joins);
    visit(tag("JWTH"), tables.joined_tiles);
    visit(tag("JCAS"), tables.join_cases);
    visit(tag("VRNT"), tables.variants);
    visit(tag("VART"), tables.variant_art);
    visit(tag("FONT"), tables.fonts);
    visit(tag("GLYF"), tables.glyphs);
    visit(tag("KERN"), tables.kernings);
    visit(tag("PRFB"), tables.prefabs);
    visit(tag("POBJ"), tables.prefab_objects);
    visit(tag("RNAM"), tables.renames);
    visit(tag("BOXS"), tables.boxes);
    visit(tag("HMAP"), tables.height_maps);
    visit(tag("SHAP"), tables.shapes);
    visit(tag("TURN"), tables.turns);
    visit(tag("LAMP"), tables.lamps);
    visit(tag("UNLT"), tables.unlit);
    visit(tag("FOGL"), tables.fog_levels);
}

/// Calls `visit` on each value of a block, in file order: one plane a field, which compresses best.
void for_each_block_value(auto cells, auto slopes, const auto& visit) {
    for (auto& cell : cells) visit(cell.tile);
    for (auto& cell : cells) visit(cell.key);
    for (auto& cell : cells) visit(cell.q);
    for (auto& cell : cells) visit(cell.height);
    for (auto& slope : slopes) visit(slope);
}

}  // namespace laige::container
