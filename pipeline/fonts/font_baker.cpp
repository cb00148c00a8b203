#include "fonts/font_baker.hpp"

#include <algorithm>

#include "fonts/font_art.hpp"
#include "fonts/font_fault.hpp"

namespace laige {
namespace {

/// A hollow rectangle that stands on the baseline, about as large as a capital.
fonts::GlyphArt missing_glyph_box(const fonts::FontArt& font) {
    constexpr int tallest = 1024;
    const int height = std::clamp(std::max(font.ascent, font.line_height / 2) * 3 / 4, 3, tallest);
    const int stroke = 1 + height / 16;
    Image image({std::max(height * 2 / 3, 3), height}, Colour{});
    for (int y = stroke; y < height - stroke; ++y)
        std::fill_n(&image[{stroke, y}], image.size.x - 2 * stroke, transparent);
    return {image, {-stroke, height}, static_cast<float>(image.size.x + 2 * stroke)};
}

FontRecord bake_font(const FontDefinition& definition, Filter filter, ArtBaker& baker, PackWriter& writer) {
    fonts::FontArt art =
        std::visit([&](const auto& source) { return fonts::art_of(source, definition.characters); }, definition.source);
    if (art.glyphs.size() == art.glyphs.count(U' ')) throw fonts::Fault("has none of the characters that are named");
    // Fonts of digits or capitals often leave it out.
    const int usual_space = std::max(art.line_height / 4, 1);
    art.glyphs.try_emplace(U' ', fonts::GlyphArt{{}, {}, static_cast<float>(usual_space)});

    const auto record_of = [&](char32_t character, const fonts::GlyphArt& glyph) {
        const bool blank = std::ranges::all_of(glyph.image.pixels, [](Colour pixel) { return pixel.a == 0; });
        return GlyphRecord{character,
                           blank ? no_index : baker.add_frame(glyph.image, Alpha::straight, glyph.pivot, filter),
                           glyph.advance};
    };
    PackTables& tables = writer.tables();
    const Range glyphs = appended(tables.glyphs, [&] {
        for (const auto& [character, glyph] : art.glyphs) tables.glyphs.push_back(record_of(character, glyph));
    });
    const Range kernings = appended(tables.kernings, [&] {
        for (const auto& [pair, amount] : art.kernings) {
            if (amount != 0 && art.glyphs.contains(pair.first) && art.glyphs.contains(pair.second))
                tables.kernings.push_back({pair.first, pair.second, amount});
        }
    });
    return {writer.add_text(definition.name),
            glyphs,
            kernings,
            record_of(0, missing_glyph_box(art)),
            static_cast<float>(art.ascent),
            static_cast<float>(art.line_height)};
}

}  // namespace

void bake_fonts(const Scene& scene, ArtBaker& art, PackWriter& writer, Diagnostics& diagnostics) {
    for (const FontDefinition& font : scene.fonts) {
        try {
            writer.tables().fonts.push_back(bake_font(font, font.filter.value_or(scene.filter), art, writer));
        } catch (const fonts::Fault& fault) {
            fault.report(font.path, font.where, diagnostics);
        }
    }
}

}  // namespace laige
