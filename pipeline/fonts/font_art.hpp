#pragma once

#include <map>

#include "laige/font_definition.hpp"
#include "laige/image.hpp"

// A font's glyphs as pictures, whatever its file. These throw a `Fault`.
namespace laige::fonts {

struct GlyphArt {
    Image image;         ///< With straight alpha. A blank may have no pixels.
    glm::ivec2 pivot{};  ///< The pen's place on the baseline.
    float advance = 0;
};

struct FontArt {
    int ascent = 0;
    int line_height = 0;
    std::map<char32_t, GlyphArt> glyphs{};
    Kernings kernings{};  ///< They may name characters that have no glyph.
};

/// Each gives those of the characters that the font has.
FontArt art_of(const OutlineFont& font, const CharacterSet& characters);
FontArt art_of(const BitmapFont& font, const CharacterSet& characters);

}  // namespace laige::fonts
