#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <utility>

// The kerning of pairs of glyphs in an OpenType font. FreeType gives it only pair by pair, and not from GPOS, which is
// where most fonts have it. These accept any bytes, and throw a `Fault`.
namespace laige::fonts {

/// Font units, by the two glyphs.
using GlyphPairs = std::map<std::pair<unsigned, unsigned>, std::int64_t>;

/// Each gives the pairs among `glyphs`, which ascend. An empty table has none.
GlyphPairs read_gpos_pairs(std::span<const std::uint8_t> table, std::span<const unsigned> glyphs);
GlyphPairs read_kern_pairs(std::span<const std::uint8_t> table, std::span<const unsigned> glyphs);

}  // namespace laige::fonts
