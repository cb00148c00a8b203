#include <array>

#include "fonts/font_fault.hpp"
#include "fonts/kerning_tables.hpp"
#include "scratch_folder.hpp"
#include "targets.hpp"

namespace laige::fuzz {
namespace {

/// FreeType reads the rest of an OpenType font, so an input that starts with one of these tags is that table alone.
constexpr std::string_view gpos_tag = "GPOS";
constexpr std::string_view kern_tag = "kern";

bool is_table(std::string_view input) {
    return input.starts_with(gpos_tag) || input.starts_with(kern_tag);
}

std::string table_of(std::string_view tag, std::initializer_list<std::initializer_list<int>> parts) {
    std::string bytes(tag);
    for (const auto& part : parts) {
        for (const int word : part) bytes.append({static_cast<char>(word >> 8), static_cast<char>(word)});
    }
    return bytes;
}

std::string gpos_seed() {
    return table_of(gpos_tag, {{1, 0, 10, 30, 44},                         // the header
                               {1, 0x6C61, 0x746E, 8, 4, 0, 0, -1, 1, 0},  // the script "latn"
                               {1, 0x6B65, 0x726E, 8, 0, 1, 0},            // the feature "kern"
                               {1, 4, 2, 0, 2, 10, 34},                    // a lookup of two subtables:
                               {1, 12, 4, 0, 1, 18, 1, 1, 1, 1, 2, -30},   // glyph by glyph,
                               {2, 24, 4, 0, 34, 42, 2, 2, 0, 0, 0, -20},  // and by classes, with
                               {2, 1, 2, 3, 0},                            // its coverage
                               {1, 2, 1, 1, 2, 1, 1, 3, 1}});              // and its classes
}

std::string binary_bmfont_seed() {
    const auto block = [](char type, const std::string& content) {
        return std::string{type, static_cast<char>(content.size()), 0, 0, 0} + content;
    };
    return "BMF\3" + block(2, {7, 0, 5, 0, 16, 0, 16, 0, 1, 0, 0, 0, 0, 0, 0}) +
           block(3, std::string("sheet.png") + '\0') +
           block(4, {'A', 0, 0, 0, 1, 0, 2, 0, 3, 0, 5, 0, 0, 0, 1, 0, 4, 0, 0, 15}) +
           block(5, {'A', 0, 0, 0, 'A', 0, 0, 0, 1, 0});
}

}  // namespace

void mutate_font(std::string& bytes, Random& random) {
    if (bytes.find('\0') == std::string::npos) {
        mutate_text(bytes, random);
    } else {
        mutate_bytes(bytes, bytes.size() + (below(4, random) == 0 ? 16 : 0));
    }
}

bool read_font_input(std::string_view input) {
    if (!is_table(input)) {
        unpack("fonts: {f: {file: f.fnt}}", "scene.yaml");
        put_file("f.fnt", input);
        return bake_and_play("scene.yaml");
    }
    const std::vector<std::uint8_t> table(input.begin() + gpos_tag.size(), input.end());
    constexpr std::array glyphs{0U, 1U, 2U, 3U, 65535U};
    try {
        return !(input.starts_with(gpos_tag) ? fonts::read_gpos_pairs : fonts::read_kern_pairs)(table, glyphs).empty();
    } catch (const fonts::Fault&) {
        return false;
    }
}

std::vector<std::string> font_seeds() {
    std::vector<std::string> seeds = kept_seeds("font");
    seeds.insert(seeds.end(), {binary_bmfont_seed(), gpos_seed(),
                               table_of(kern_tag, {{0, 1}, {0, 20, 1, 1, 6, 0, 0}, {1, 2, -30}})});
    return seeds;
}

}  // namespace laige::fuzz
