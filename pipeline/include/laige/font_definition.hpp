#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>

#include "laige/diagnostics.hpp"
#include "laige/kinds.hpp"

namespace laige {

class CharacterSet {
public:
    /// Both ends are included.
    void add(char32_t first, char32_t last);
    bool contains(char32_t character) const;

private:
    std::map<char32_t, char32_t> runs_;  ///< The last character by the first. None overlap.
};

/// Pixels to add to the first character's advance, where the second follows it.
using Kernings = std::map<std::pair<char32_t, char32_t>, float>;

/// A TrueType or OpenType font.
struct OutlineFont {
    std::string bytes;
    int size = 0;  ///< Pixels to the em.
    bool smooth = true;
};

/// What a BMFont file says. Lengths are pixels.
struct BitmapFont {
    struct Page {
        std::filesystem::path path;
        Location where;
    };
    struct Glyph {
        Location where;
        int page = 0;
        glm::ivec2 corner{};
        glm::ivec2 size{};
        glm::ivec2 offset{};  ///< Of its corner, from the pen's place at the top of the line.
        float advance = 0;
        int channels = 0;  ///< 1 for blue, 2 for green, 4 for red and 8 for alpha.
    };

    int line_height = 0;
    int base = 0;
    bool packed = false;           ///< Each channel of a page has glyphs of its own.
    bool encodes_outline = false;  ///< A single channel's lower half is a black outline, and its upper half the glyph.
    std::map<int, Page> pages;
    std::map<char32_t, Glyph> glyphs;
    Kernings kernings;
};

struct FontDefinition {
    std::string name;
    std::filesystem::path path{};
    Location where{};  ///< Of the path.
    std::variant<OutlineFont, BitmapFont> source{};
    CharacterSet characters{};
    std::optional<Filter> filter{};  ///< In place of the scene's.
};

}  // namespace laige
