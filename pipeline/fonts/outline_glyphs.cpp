#include <algorithm>
#include <cmath>
#include <memory>
#include <new>
#include <vector>

#include <fmt/format.h>
#include <freetype/freetype.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

#include "fonts/font_art.hpp"
#include "fonts/font_limits.hpp"
#include "fonts/kerning_tables.hpp"

namespace laige::fonts {
namespace {

/// The characters that show each glyph.
using GlyphUses = std::map<unsigned, std::vector<char32_t>>;

/// From FreeType's 64ths.
int whole_pixels(double length) {
    constexpr double longest = 8192;
    if (std::abs(length / 64) > longest) throw Fault("is damaged, or too large: a length is over 8,192 pixels");
    return static_cast<int>(std::lround(length / 64));
}

class OutlineFace {
public:
    explicit OutlineFace(const OutlineFont& font) : smooth_(font.smooth) {
        FT_Library library = nullptr;
        if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
        library_.reset(library);
        const FT_Error error = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(font.bytes.data()),
                                                  static_cast<FT_Long>(font.bytes.size()), 0, &face_);
        if (error != 0) throw Fault("is not a TrueType or OpenType font or a BMFont, or is damaged");
        if (!FT_IS_SCALABLE(face_)) throw Fault("has no outlines: it is damaged, or holds only bitmaps");
        if (face_->charmap == nullptr) throw Fault("has no table of Unicode characters");
        if (FT_Set_Pixel_Sizes(face_, 0, font.size) != 0) throw Fault("is damaged: it cannot be scaled");
    }

    const FT_Size_Metrics& metrics() const { return face_->size->metrics; }

    GlyphUses glyphs_of(const CharacterSet& characters) const {
        GlyphUses uses;
        FT_UInt glyph = 0;
        for (FT_ULong code = FT_Get_First_Char(face_, &glyph); glyph != 0 && code <= last_character;
             code = FT_Get_Next_Char(face_, code, &glyph)) {
            if (characters.contains(static_cast<char32_t>(code))) uses[glyph].push_back(static_cast<char32_t>(code));
        }
        return uses;
    }

    /// Without drawing it.
    double pixels_of(unsigned glyph, char32_t character) const {
        const FT_Glyph_Metrics& box = load(glyph, character, 0).metrics;
        return (whole_pixels(static_cast<double>(box.width)) + 1) * (whole_pixels(static_cast<double>(box.height)) + 1);
    }

    GlyphArt draw(unsigned glyph, char32_t character) const {
        const FT_GlyphSlotRec& slot = load(glyph, character, FT_LOAD_RENDER);
        const FT_Bitmap& bitmap = slot.bitmap;
        GlyphArt art{Image({bitmap.width, bitmap.rows}, {}),
                     {-slot.bitmap_left, slot.bitmap_top},
                     static_cast<float>(whole_pixels(static_cast<double>(slot.advance.x)))};
        for (int y = 0; y < art.image.size.y; ++y) {
            const unsigned char* row = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
            for (int x = 0; x < art.image.size.x; ++x) {
                art.image[{x, y}].a = bitmap.pixel_mode == FT_PIXEL_MODE_MONO
                                          ? static_cast<std::uint8_t>((row[x / 8] >> (7 - x % 8) & 1) * UINT8_MAX)
                                          : row[x];
            }
        }
        return art;
    }

    Kernings kernings_of(const GlyphUses& uses) const {
        std::vector<unsigned> glyphs;
        for (const auto& use : uses) glyphs.push_back(use.first);
        GlyphPairs pairs = read_gpos_pairs(table(TTAG_GPOS), glyphs);
        if (pairs.empty()) pairs = read_kern_pairs(table(TTAG_kern), glyphs);
        Kernings kernings;
        for (const auto& [pair, units] : pairs) {
            const int amount =
                whole_pixels(static_cast<double>(units) * static_cast<double>(metrics().x_scale) / 0x10000);
            if (amount == 0) continue;
            require_few_kernings(kernings.size() + uses.at(pair.first).size() * uses.at(pair.second).size());
            for (const char32_t left : uses.at(pair.first)) {
                for (const char32_t right : uses.at(pair.second)) kernings[{left, right}] = static_cast<float>(amount);
            }
        }
        return kernings;
    }

private:
    /// With the font's own hints only, since automatic ones would distort a pixel font.
    const FT_GlyphSlotRec& load(unsigned glyph, char32_t character, FT_Int32 flags) const {
        flags |= FT_LOAD_NO_BITMAP | FT_LOAD_NO_AUTOHINT | (smooth_ ? FT_LOAD_TARGET_NORMAL : FT_LOAD_TARGET_MONO);
        if (FT_Load_Glyph(face_, glyph, flags) != 0)
            throw Fault(fmt::format("is damaged: its glyph for U+{:04X} cannot be drawn", std::uint32_t{character}));
        return *face_->glyph;
    }

    /// Empty if the font lacks it.
    std::vector<std::uint8_t> table(FT_ULong tag) const {
        FT_ULong size = 0;
        if (FT_Load_Sfnt_Table(face_, tag, 0, nullptr, &size) != 0) return {};
        std::vector<std::uint8_t> bytes(size);
        if (FT_Load_Sfnt_Table(face_, tag, 0, bytes.data(), &size) != 0) throw Fault("is damaged: it ends early");
        return bytes;
    }

    std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
    FT_Face face_ = nullptr;  ///< The library owns it.
    bool smooth_;
};

}  // namespace

FontArt art_of(const OutlineFont& font, const CharacterSet& characters) {
    const OutlineFace face(font);
    const GlyphUses uses = face.glyphs_of(characters);
    double pixels = 0;
    for (const auto& [glyph, shown] : uses)
        require_few_pixels(pixels += face.pixels_of(glyph, shown.front()) * static_cast<double>(shown.size()));

    const auto metric = [&](FT_Pos FT_Size_Metrics::* length) {
        return whole_pixels(static_cast<double>(face.metrics().*length));
    };
    const int ascent = metric(&FT_Size_Metrics::ascender);
    // Rounding can leave the font's own line height short of its ascent and descent.
    FontArt art{ascent,
                std::max(metric(&FT_Size_Metrics::height), ascent - metric(&FT_Size_Metrics::descender)),
                {},
                face.kernings_of(uses)};
    for (const auto& [glyph, shown] : uses) {
        const GlyphArt drawn = face.draw(glyph, shown.front());
        for (const char32_t character : shown) art.glyphs[character] = drawn;
    }
    return art;
}

}  // namespace laige::fonts
