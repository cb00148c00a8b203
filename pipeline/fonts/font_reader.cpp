#include <charconv>
#include <locale>

#include "fonts/bmfont.hpp"
#include "fonts/font_limits.hpp"
#include "laige/files.hpp"
#include "laige/parse.hpp"
#include "read/sections.hpp"
#include "yaml/parser_gaps.hpp"

namespace laige {
namespace {

std::u32string characters_in(std::string_view utf8) {
    std::u32string text(utf8.size(), U'\0');
    std::mbstate_t state{};
    const auto* first = reinterpret_cast<const char8_t*>(utf8.data());
    const char8_t* read = nullptr;
    char32_t* written = nullptr;
    std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic())
        .in(state, first, first + utf8.size(), read, text.data(), text.data() + text.size(), written);
    text.resize(static_cast<std::size_t>(written - text.data()));
    return text;
}

void add_characters_of(std::string_view text, CharacterSet& characters) {
    for (const char32_t character : characters_in(text)) {
        if (character >= U' ' && !characters.contains(character)) characters.add(character, character);
    }
}

/// One character, or its number as in `U+00E9`.
std::optional<char32_t> read_character(const yaml::Value& value) {
    const auto text = value.text();
    if (!text) return std::nullopt;
    if (const std::u32string alone = characters_in(*text); alone.size() == 1) return alone.front();
    if (text->starts_with("U+") || text->starts_with("u+") || text->starts_with("0x")) {
        std::uint32_t code = 0;
        const auto [stop, error] = std::from_chars(text->data() + 2, text->data() + text->size(), code, 16);
        if (error == std::errc() && stop == text->data() + text->size() && code <= fonts::last_character) return code;
    }
    value.expected("one character, or its number as in U+00E9");
    return std::nullopt;
}

void read_character_range(const yaml::Value& value, CharacterSet& characters) {
    const auto ends = value.tuple(2, 2, "[first, last]");
    if (ends.empty()) return;
    const auto first = read_character(ends[0]);
    const auto last = read_character(ends[1]);
    if (!first || !last) return;
    if (*first > *last) {
        value.error("'range' must not end before it starts");
    } else {
        characters.add(*first, *last);
    }
}

/// Its bytes, or none after an error.
std::optional<std::string> read_font_source(const yaml::Value& value, Scene& scene) {
    const auto path = read_source(value, scene);
    if (!path) return std::nullopt;
    auto bytes = read_file(*path, fonts::most_file_bytes);
    if (bytes) return std::move(*bytes);
    value.error(bytes.error().message);
    return std::nullopt;
}

void read_character_file(const yaml::Value& value, Scene& scene, CharacterSet& characters) {
    const std::string text = yaml::as_utf8(read_font_source(value, scene).value_or(""));
    if (is_utf8(text) && text.find('\0') == std::string::npos) {
        add_characters_of(text, characters);
    } else {
        value.error(quote(scene.sources.back().string()) + " is not UTF-8 text; save it as UTF-8");
    }
}

CharacterSet read_characters(const yaml::Value& value, Scene& scene) {
    CharacterSet characters;
    characters.add(U' ', U' ');
    for (const yaml::Value& item : value.one_or_items()) {
        if (!item.is_map()) {
            add_characters_of(item.text().value_or(""), characters);
            continue;
        }
        const yaml::Fields fields(item, {"range", "file"});
        if (!fields["range"] && !fields["file"]) fields.lacks("'range' or 'file'");
        read_character_range(fields["range"], characters);
        read_character_file(fields["file"], scene, characters);
    }
    return characters;
}

void read_bitmap_font(const yaml::Fields& fields, std::string_view bytes, FontDefinition& font, Scene& scene) {
    for (const char* key : {"size", "smooth"}) {
        if (fields[key]) fields[key].error(quote(key) + " is for TrueType and OpenType; a BMFont is already drawn");
    }
    if (!fields["characters"]) font.characters.add(U' ', fonts::last_character);
    const BitmapFont& source = font.source.emplace<BitmapFont>(fonts::read_bmfont(font.path, bytes));
    for (const auto& [number, page] : source.pages) scene.sources.push_back(page.path);
}

void read_outline_font(const yaml::Fields& fields, std::string bytes, FontDefinition& font) {
    if (!fields["characters"]) {
        font.characters.add(U' ', U'~');
        font.characters.add(0xA0, 0xFF);
    }
    font.source = OutlineFont{std::move(bytes), fields.require("size").integer(fonts::size_limit).value_or(1),
                              fields["smooth"].boolean().value_or(true)};
}

}  // namespace

void read_fonts(const yaml::Value& value, Scene& scene) {
    for (const yaml::Value& entry : value.entries()) {
        const yaml::Fields fields(entry, {"file", "size", "characters", "smooth", "filter"});
        const yaml::Value file = fields.require("file");
        FontDefinition font{.name = std::string(entry.key()),
                            .characters = read_characters(fields["characters"], scene),
                            .filter = fields["filter"].choice<Filter>({"nearest", "linear"})};
        auto bytes = read_font_source(file, scene);
        if (!bytes) continue;
        font.path = scene.sources.back();
        font.where = file.where();
        try {
            if (fonts::is_bmfont(*bytes) || font.path.extension() == ".fnt") {
                read_bitmap_font(fields, *bytes, font, scene);
            } else {
                read_outline_font(fields, std::move(*bytes), font);
            }
            scene.fonts.push_back(std::move(font));
        } catch (const fonts::Fault& fault) {
            fault.report(file.path().value_or(""), file.where(), value.document().diagnostics());
        }
    }
}

}  // namespace laige
