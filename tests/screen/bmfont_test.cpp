#include <regex>

#include <gmock/gmock.h>

#include "screen/block_font.hpp"

namespace laige::test {
namespace {

using testing::HasSubstr;

/// Little-endian numbers, each with its size in bytes.
std::string packed(std::initializer_list<std::pair<int, int>> numbers) {
    std::string bytes;
    for (const auto& [number, size] : numbers) {
        for (int byte = 0; byte < size; ++byte) bytes += static_cast<char>(number >> (8 * byte));
    }
    return bytes;
}

std::string binary_font() {
    using namespace std::string_literals;
    const auto block = [](int type, const std::string& bytes) {
        return packed({{type, 1}, {bytes.size(), 4}}) + bytes;
    };
    std::string glyphs;
    for (const std::array<int, 9>& glyph : {std::array{32, 0, 0, 0, 0, 0, 0, 3, 0},
                                            {65, 1, 1, 4, 6, 1, 1, 6, 0},
                                            {86, 8, 1, 5, 6, 0, 1, 7, 0},
                                            {106, 2, 3, 2, 8, -1, 2, 2, 1},
                                            {128512, 9, 9, 3, 3, 0, 4, 4, 1}}) {
        glyphs += packed({{glyph[0], 4}});
        for (const int number : std::span(glyph).subspan(1, 7)) glyphs += packed({{number, 2}});
        glyphs += packed({{glyph[8], 1}, {15, 1}});
    }
    return "BMF\3" + block(1, packed({{8, 2}, {0xC0, 1}, {0, 1}, {100, 2}, {1, 4}, {0, 4}}) + "Block\0"s) +
           block(2, packed({{10, 2}, {7, 2}, {16, 2}, {16, 2}, {2, 2}, {0, 1}, {0, 4}})) +
           block(3, "page 0.png\0page 1.png\0"s) + block(4, glyphs) + block(5, packed({{65, 4}, {86, 4}, {-1, 2}}));
}

std::string xml_font() {
    std::string xml = block_font.substr(block_font.find("common"));
    xml = std::regex_replace(xml, std::regex("=(-?\\d+)"), "=\"$1\"");
    xml = std::regex_replace(xml, std::regex("(.+)\n"), "<$1/>\n");
    xml = replaced(replaced(xml, "count=\"5\"/>", "count=\"5\">"), "<kernings count=\"1\"/>", "</chars><kernings>");
    return "<?xml version=\"1.0\"?>\n<font><!-- made by a test -->\n" + xml + "</kernings></font>\n";
}

class BmFont : public BlockFontStage {
protected:
    testing::AssertionResult draws_the_sample(Colour ink = white) {
        World world = world_of(scene);
        return alike_in_place(picture_of(world, {.text = sample, .at = {5, 5}}), sample_at({5, 5}, 1, ink), workspace,
                              1);
    }

    std::string errors_with(const std::string& font) {
        workspace.write("font.fnt", font);
        return workspace.errors_of(scene);
    }
};

TEST_F(BmFont, EveryFormGivesTheSameText) {
    std::string utf16 = "\xFF\xFE";
    for (const char letter : block_font) utf16 += {letter, '\0'};
    for (const std::string& font :
         {block_font, xml_font(), binary_font(), utf16,
          "\xEF\xBB\xBF" + std::regex_replace(block_font, std::regex("\n"), "\r\n"),
          replaced(replaced(block_font, "id=65 ", "id=65\t letter=\"\"\"   "), "id=32 ", "id=32 letter=\" \" "),
          block_font + "char id=-1 x=0 y=0 width=9 height=9 xoffset=0 yoffset=0 xadvance=9\nkerning first=1 second=2 "
                       "amount=3"}) {
        workspace.write("font.fnt", font);
        EXPECT_TRUE(draws_the_sample()) << font;
    }
}

TEST_F(BmFont, APageMayBeInColourOrAMask) {
    write_pages(red, transparent);
    EXPECT_TRUE(draws_the_sample(red));
    constexpr Colour half_white_over_grey{193, 193, 198, 255};
    for (const auto& [ink, paper] :
         {std::pair(Colour{128, 128, 128, 255}, black), {{128, 128, 128, 128}, transparent}}) {
        write_pages(ink, paper);
        EXPECT_TRUE(draws_the_sample(half_white_over_grey));
    }
}

TEST_F(BmFont, GlyphsMayBePackedInChannels) {
    write_pages({0, 255, 9, 0}, {255, 0, 9, 0});
    workspace.write("font.fnt",
                    std::regex_replace(replaced(block_font, "packed=0", "packed=1"), std::regex("chnl=15"), "chnl=2"));
    EXPECT_TRUE(draws_the_sample());
}

TEST_F(BmFont, AWesternCodePageIsReadAndAnotherIsRefused) {
    const std::string euro = replaced(block_font, "id=65", "id=128");
    workspace.write("font.fnt", replaced(euro, "unicode=1", "unicode=0 charset=\"ANSI\""));
    EXPECT_EQ(must(measure(workspace.bake(scene), {FontId{0}, "\u20AC"})).x, 6);
    EXPECT_THAT(errors_with(replaced(euro, "unicode=1", "unicode=0 charset=\"RUSSIAN\"")),
                HasSubstr("export it as Unicode"));
}

TEST_F(BmFont, FaultsAreNamedWithTheirLines) {
    for (const auto& [from, to, message] :
         {std::tuple("x=8", "x=12", "font.fnt:8:1: error: a glyph of 5x6 at 12, 1 lies outside page 0, which is 16x16"),
          {"xadvance=6", "xadvance=wide", "font.fnt:7:1: error: 'xadvance' must be a number"},
          {" height=8", "", "font.fnt:9:1: error: this 'char' lacks 'height'"},
          {"page id=1", "page id=2", "font.fnt:9:1: error: a glyph is on page 1, which the font does not name"},
          {"page 1.png", "gone.png", "font.fnt:4:1: error: cannot read"},
          {"count=5", "count=50", "is cut short: it has 5 of its 50 characters"},
          {"common", "usual", "it has no 'common'"},
          {"width=4 height=6", "width=32000 height=32000", "needs more than 67,108,864 pixels"},
          {"kernings", "distanceField", "distance-field fonts are not supported"}})
        EXPECT_THAT(errors_with(replaced(block_font, from, to)), HasSubstr(message));
    EXPECT_THAT(errors_with(replaced(xml_font(), "xadvance=\"6\"", "")),
                HasSubstr("font.fnt:8:1: error: this 'char' lacks"));
    EXPECT_THAT(errors_with(replaced(binary_font(), "BMF\3", "BMF\2")), HasSubstr("has version 2"));
    workspace.write("font.fnt", block_font);
    EXPECT_THAT(workspace.errors_of("fonts: {ui: {file: font.fnt, size: 9}}"), HasSubstr("a BMFont is already drawn"));
}

TEST_F(BmFont, AFileThatIsCutShortIsRefused) {
    const std::string binary = binary_font();
    constexpr std::size_t kerning_block = 15;
    for (std::size_t size = 0; size < binary.size(); ++size) {
        // There it is a whole font without kerning.
        EXPECT_EQ(errors_with(binary.substr(0, size)).empty(), size == binary.size() - kerning_block) << size;
    }
    EXPECT_THAT(errors_with(xml_font().substr(0, 400)), HasSubstr("this is not valid XML"));
}

}  // namespace
}  // namespace laige::test
