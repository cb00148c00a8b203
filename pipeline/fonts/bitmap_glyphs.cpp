#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "fonts/font_art.hpp"
#include "fonts/font_limits.hpp"

namespace laige::fonts {
namespace {

using Channel = std::uint8_t Colour::*;

/// Whether its greys say how much is covered: it is white on black, or white that is multiplied by its alpha.
bool is_mask(const Image& page) {
    const auto is_grey = [](Colour pixel) { return pixel.r == pixel.g && pixel.r == pixel.b; };
    return std::ranges::all_of(page.pixels, [&](Colour pixel) { return is_grey(pixel) && pixel.a == UINT8_MAX; }) ||
           std::ranges::all_of(page.pixels, [&](Colour pixel) { return is_grey(pixel) && pixel.a == pixel.r; });
}

/// The one that holds the glyph, or null if it is in colour.
Channel channel_of(const BitmapFont& font, const BitmapFont::Glyph& glyph, bool page_is_mask) {
    for (const auto& [bit, channel] : {std::pair(1, &Colour::b), {2, &Colour::g}, {4, &Colour::r}, {8, &Colour::a}}) {
        if (font.packed && glyph.channels == bit) return channel;
    }
    return page_is_mask ? &Colour::r : nullptr;
}

Colour colour_of_level(std::uint8_t level, bool encodes_outline) {
    if (!encodes_outline) return {UINT8_MAX, UINT8_MAX, UINT8_MAX, level};
    if (level < 128) return {0, 0, 0, static_cast<std::uint8_t>(2 * level)};
    const auto grey = static_cast<std::uint8_t>(2 * level - UINT8_MAX);
    return {grey, grey, grey, UINT8_MAX};
}

Image cut_glyph(const BitmapFont& font, const BitmapFont::Glyph& glyph, const Image& page, bool page_is_mask) {
    if (!page.contains(glyph.corner + glyph.size - 1)) {
        throw Fault(glyph.where,
                    fmt::format("a glyph of {}x{} at {}, {} lies outside page {}, which is {}x{}", glyph.size.x,
                                glyph.size.y, glyph.corner.x, glyph.corner.y, glyph.page, page.size.x, page.size.y));
    }
    const Channel channel = channel_of(font, glyph, page_is_mask);
    Image image(glyph.size, {});
    for (int y = 0; y < glyph.size.y; ++y) {
        for (int x = 0; x < glyph.size.x; ++x) {
            const Colour pixel = page[glyph.corner + glm::ivec2(x, y)];
            image[{x, y}] = channel ? colour_of_level(pixel.*channel, font.encodes_outline) : pixel;
        }
    }
    return image;
}

}  // namespace

FontArt art_of(const BitmapFont& font, const CharacterSet& characters) {
    FontArt art{font.base, font.line_height, {}, font.kernings};
    std::map<int, std::vector<char32_t>> by_page;
    double pixels = 0;
    for (const auto& [character, glyph] : font.glyphs) {
        if (!characters.contains(character)) continue;
        art.glyphs[character] = {{}, glm::ivec2(0, font.base) - glyph.offset, glyph.advance};
        if (glyph.size.x == 0 || glyph.size.y == 0) continue;
        if (!font.pages.contains(glyph.page))
            throw Fault(glyph.where, fmt::format("a glyph is on page {}, which the font does not name", glyph.page));
        by_page[glyph.page].push_back(character);
        require_few_pixels(pixels += glyph.size.x * glyph.size.y);
    }
    for (const auto& [number, on_page] : by_page) {
        const BitmapFont::Page& page = font.pages.at(number);
        const auto image = read_image(page.path);
        if (!image) throw Fault(page.where, image.error().message);
        const bool mask = is_mask(*image);
        for (const char32_t character : on_page)
            art.glyphs[character].image = cut_glyph(font, font.glyphs.at(character), *image, mask);
    }
    return art;
}

}  // namespace laige::fonts
