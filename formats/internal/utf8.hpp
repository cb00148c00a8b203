#pragma once

#include <cstddef>
#include <string_view>

namespace laige {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Takes the first character off a text that is not empty. What is not valid gives one `replacement_character` for
/// each byte, or for as much of a sequence as was valid, as Unicode recommends.
constexpr char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return replacement_character;
    int following = 1 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
    char32_t character = lead & (0x3F >> following);
    // The second byte's range rules out overlong forms, surrogates and what is past the last character.
    unsigned low = 0x80;
    unsigned high = 0xBF;
    if (lead == 0xE0) low = 0xA0;
    if (lead == 0xF0) low = 0x90;
    if (lead == 0xED) high = 0x9F;
    if (lead == 0xF4) high = 0x8F;
    for (; following > 0; --following, low = 0x80, high = 0xBF) {
        const unsigned next = text.empty() ? 0 : static_cast<unsigned char>(text.front());
        if (next < low || next > high) return replacement_character;
        character = character << 6 | (next & 0x3F);
        text.remove_prefix(1);
    }
    return character;
}

}  // namespace laige
