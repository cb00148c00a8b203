#include <algorithm>
#include <cmath>

#include "frame/frame_state.hpp"
#include "internal/bad_id.hpp"
#include "internal/utf8.hpp"

namespace laige {
namespace {

constexpr double spaces_per_tab = 4;

/// A carriage return, a soft hyphen, a byte order mark, and the marks that only join, separate or vary other
/// characters.
bool is_invisible(char32_t character) {
    return character == U'\r' || character == 0xAD || character == 0xFEFF || character == 0x2060 ||
           (character >= 0x200B && character <= 0x200F) || (character >= 0xFE00 && character <= 0xFE0F);
}

/// Lays out lines in one font, at scale 1.
class Typesetter {
public:
    Typesetter(const PackTables& tables, const FontRecord& font)
        : font_(font), glyphs_(slice(tables.glyphs, font.glyphs)), kernings_(slice(tables.kernings, font.kernings)) {}

    /// Calls `put` with each glyph and the pen's place for it. Gives the line's width.
    double set(std::string_view line, const auto& put) const {
        double pen = 0;
        for (char32_t last = 0; !line.empty();) {
            const char32_t character = take_character(line);
            if (is_invisible(character)) continue;
            pen += kerning_of(std::exchange(last, character), character);
            if (character == U'\t') {
                pen = tab_stop_after(pen);
                continue;
            }
            const GlyphRecord& glyph = character == replacement_character ? font_.missing : glyph_of(character);
            put(glyph, pen);
            pen += glyph.advance;
        }
        return pen;
    }

    double width_of(std::string_view line) const {
        return set(line, [](const GlyphRecord& /*glyph*/, double /*pen*/) {});
    }

    double height_of(std::string_view text) const {
        return static_cast<double>(std::ranges::count(text, '\n') + 1) * font_.line_height;
    }

private:
    const GlyphRecord& glyph_of(char32_t character) const {
        const auto found = std::ranges::lower_bound(glyphs_, character, {}, &GlyphRecord::code_point);
        return found != glyphs_.end() && found->code_point == character ? *found : font_.missing;
    }

    float kerning_of(std::uint32_t left, std::uint32_t right) const {
        const auto pair_of = [](const KerningRecord& kerning) { return std::pair(kerning.left, kerning.right); };
        const auto found = std::ranges::lower_bound(kernings_, std::pair(left, right), {}, pair_of);
        return found != kernings_.end() && pair_of(*found) == std::pair(left, right) ? found->amount : 0;
    }

    double tab_stop_after(double pen) const {
        const double tab = spaces_per_tab * std::max(glyph_of(U' ').advance, 1.0F);
        return (std::floor(pen / tab) + 1) * tab;
    }

    const FontRecord& font_;
    std::span<const GlyphRecord> glyphs_;
    std::span<const KerningRecord> kernings_;
};

void for_each_line(std::string_view text, const auto& visit) {
    for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
        end = text.find('\n', start);
        visit(text.substr(start, end - start));
    }
}

bool is_valid_scale(float scale) {
    return scale >= 0 && std::isfinite(scale);
}

/// How far the first baseline is below the text's position.
double baseline_of(VerticalAlign align, double ascent, double height) {
    if (align == VerticalAlign::baseline) return 0;
    if (align == VerticalAlign::middle) return ascent - height / 2;
    return align == VerticalAlign::bottom ? ascent - height : ascent;
}

}  // namespace

Result<glm::vec2> measure(const Pack& pack, const Text& text) {
    const PackTables& tables = pack.tables();
    if (index_of(text.font) >= tables.fonts.size()) return bad_id("font", index_of(text.font));
    if (!is_valid_scale(text.scale)) return fail(ErrorCode::invalid, "a text's scale must be finite and not negative");
    const Typesetter setter(tables, tables.fonts[index_of(text.font)]);
    double width = 0;
    for_each_line(text.text, [&](std::string_view line) { width = std::max(width, setter.width_of(line)); });
    return glm::vec2(width, setter.height_of(text.text)) * text.scale;
}

void Frame::add_text(const Text& text) {
    const PackTables& tables = state_->world.tables;
    ScreenList& screen = state_->screen;
    if (index_of(text.font) >= tables.fonts.size() || !screen.accepts(text.material) || !is_valid_scale(text.scale)) {
        screen.count_invalid();
        return;
    }
    const FontRecord& font = tables.fonts[index_of(text.font)];
    const Typesetter setter(tables, font);
    const glm::dvec2 origin = screen.pixel_of(text.at, text.pin, text.motion);
    const auto pixels = [&](double length) { return std::floor(length * text.scale + 0.5); };
    double baseline = baseline_of(text.vertical_align, font.ascent, setter.height_of(text.text));
    for_each_line(text.text, [&](std::string_view line) {
        const double indent =
            text.align == Align::left ? 0 : -setter.width_of(line) * (text.align == Align::center ? 0.5 : 1);
        const glm::dvec2 start = origin + glm::dvec2(pixels(indent), pixels(baseline));
        setter.set(line, [&](const GlyphRecord& glyph, double pen) {
            if (glyph.frame == no_index) return;
            const glm::vec2 at(start.x + pixels(pen), start.y);
            screen.add({{at.x, at.y, 0, 0, text.scale, text.scale, text.tint,
                         Instance::screen_bits_of(glyph.frame, text.blend)},
                        std::nullopt,
                        text.material});
        });
        baseline += font.line_height;
    });
}

}  // namespace laige
