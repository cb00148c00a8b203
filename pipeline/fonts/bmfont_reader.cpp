#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "fonts/bmfont.hpp"
#include "fonts/font_limits.hpp"
#include "laige/files.hpp"
#include "laige/parse.hpp"

namespace laige::fonts {
namespace {

constexpr Limit length_limit{0, 32767};
constexpr Limit offset_limit{-32768, 32767};

std::string_view text_in(const BmFontTag& tag, std::string_view key) {
    const auto found = tag.values.find(key);
    return found == tag.values.end() ? std::string_view() : found->second;
}

double number_in(const BmFontTag& tag, std::string_view key, Limit limit, std::optional<double> otherwise = {}) {
    if (!tag.values.contains(key)) {
        if (otherwise) return *otherwise;
        throw Fault(tag.where, fmt::format("this '{}' lacks '{}'", tag.name, key));
    }
    const auto number = parse_number(text_in(tag, key));
    if (number && limit.contains(*number)) return *number;
    throw Fault(tag.where, fmt::format("'{}' must be a number from {} to {}, and is {}", key, limit.low, limit.high,
                                       quote(text_in(tag, key))));
}

int whole_in(const BmFontTag& tag, std::string_view key, Limit limit, std::optional<double> otherwise = {}) {
    return static_cast<int>(std::lround(number_in(tag, key, limit, otherwise)));
}

/// Of the sets that the BMFont program offers in place of Unicode, those whose numbers are not Unicode's.
bool is_foreign_code_page(std::string_view charset) {
    constexpr std::array names{"ARABIC",   "BALTIC", "CHINESEBIG5", "EASTEUROPE", "GB2312", "GREEK",
                               "HANGUL",   "HEBREW", "JOHAB",       "MAC",        "OEM",    "RUSSIAN",
                               "SHIFTJIS", "THAI",   "TURKISH",     "VIETNAMESE"};
    return std::ranges::count(names, charset) > 0;
}

class BmFontReader {
public:
    explicit BmFontReader(const std::filesystem::path& path) : folder_(path.parent_path()) {}

    void read(const BmFontTag& tag) {
        if (tag.name == "info")
            foreign_ = text_in(tag, "unicode") != "1" && is_foreign_code_page(text_in(tag, "charset"));
        if (tag.name == "common") read_common(tag);
        if (tag.name == "page") read_page(tag);
        if (tag.name == "chars") promised_ = whole_in(tag, "count", {-1, last_character}, 0);
        if (tag.name == "char") read_glyph(tag);
        if (tag.name == "kerning") read_kerning(tag);
        if (tag.name == "distanceField")
            throw Fault(tag.where, "distance-field fonts are not supported; export a plain bitmap");
    }

    BitmapFont finish() {
        if (!has_common_) throw Fault("is not a BMFont: it has no 'common'");
        // Some programs count one more than they write.
        if (listed_ + 1 < promised_)
            throw Fault(fmt::format("is cut short: it has {} of its {} characters", listed_, promised_));
        return std::move(font_);
    }

private:
    /// None for the -1 that stands for a glyph of no character.
    std::optional<char32_t> character_in(const BmFontTag& tag, std::string_view key) const {
        // Unicode has only controls here, where Windows' Western code page has these.
        constexpr std::u32string_view from_128 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
        const double id = number_in(tag, key, {-1, UINT32_MAX});
        if (id < 0 || id > last_character) return std::nullopt;
        const auto code = static_cast<char32_t>(id);
        if (code >= 128 && foreign_)
            throw Fault(tag.where, "this font's characters are numbered by a code page; export it as Unicode");
        return code >= 128 && code - 128 < from_128.size() ? from_128[code - 128] : code;
    }

    void read_common(const BmFontTag& tag) {
        constexpr int glyph_and_outline = 2;
        has_common_ = true;
        font_.line_height = whole_in(tag, "lineHeight", length_limit);
        font_.base = whole_in(tag, "base", offset_limit);
        font_.packed = whole_in(tag, "packed", {0, 255}, 0) != 0;
        font_.encodes_outline = whole_in(tag, "alphaChnl", {0, 255}, 0) == glyph_and_outline;
    }

    void read_page(const BmFontTag& tag) {
        std::string file(text_in(tag, "file"));
        if (file.empty() || file.find('\0') != std::string::npos || !is_utf8(file))
            throw Fault(tag.where, "'file' must be the path of the page's image, in UTF-8");
        std::ranges::replace(file, '\\', '/');
        font_.pages[whole_in(tag, "id", length_limit)] = {normal_form(folder_ / file), tag.where};
    }

    void read_glyph(const BmFontTag& tag) {
        ++listed_;
        const auto character = character_in(tag, "id");
        if (!character) return;
        const auto pair = [&](const char* x, const char* y, Limit limit) {
            return glm::ivec2{whole_in(tag, x, limit), whole_in(tag, y, limit)};
        };
        font_.glyphs[*character] = {tag.where,
                                    whole_in(tag, "page", length_limit, 0),
                                    pair("x", "y", length_limit),
                                    pair("width", "height", length_limit),
                                    pair("xoffset", "yoffset", offset_limit),
                                    static_cast<float>(number_in(tag, "xadvance", offset_limit)),
                                    whole_in(tag, "chnl", {0, 255}, 0)};
    }

    void read_kerning(const BmFontTag& tag) {
        const auto first = character_in(tag, "first");
        const auto second = character_in(tag, "second");
        if (first && second)
            font_.kernings[{*first, *second}] = static_cast<float>(number_in(tag, "amount", offset_limit));
        require_few_kernings(font_.kernings.size());
    }

    std::filesystem::path folder_;
    BitmapFont font_;
    bool foreign_ = false;
    bool has_common_ = false;
    int promised_ = 0;
    int listed_ = 0;
};

}  // namespace

BitmapFont read_bmfont(const std::filesystem::path& path, std::string_view bytes) {
    BmFontReader reader(path);
    parse_bmfont(path, bytes, [&](const BmFontTag& tag) { reader.read(tag); });
    return reader.finish();
}

}  // namespace laige::fonts
