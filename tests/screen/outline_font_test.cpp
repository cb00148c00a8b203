#include <random>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "laige/files.hpp"
#include "screen/system_font.hpp"
#include "support/process.hpp"
#include "support/stage.hpp"

namespace laige::test {
namespace {

class OutlineFonts : public Stage {
protected:
    OutlineFonts() { workspace.write("font.ttf", font); }

    static std::string scene_with(const std::string& keys) {
        return "background: '#000000'\nfonts: {ui: {file: font.ttf, " + keys + "}}";
    }

    std::u32string characters_with(const std::string& keys) {
        std::u32string characters;
        const Pack pack = workspace.bake(scene_with("size: 12, " + keys));
        for (const GlyphRecord& glyph : pack.tables().glyphs) characters += static_cast<char32_t>(glyph.code_point);
        return characters;
    }

    /// Where a table starts, and its length.
    std::pair<std::size_t, std::size_t> table(std::string_view tag) const {
        const auto number = [&](std::size_t at) {
            std::size_t value = 0;
            for (const char byte : font.substr(at, 4)) value = value << 8 | static_cast<unsigned char>(byte);
            return value;
        };
        return {number(font.find(tag) + 8), number(font.find(tag) + 12)};
    }

    const std::string font = must(read_file(dejavu_sans, 1 << 24));
};

TEST_F(OutlineFonts, DrawAsPillowDoes) {
    const std::string text = "AVATAR, To Wyoming: P.J. Y\u00E4 \u00C5ngstr\u00F6m 47%";
    const std::string script = LAIGE_SOURCE_DIR "/tests/screen/reference_text.py";
    // Without one table of kerning, the other must serve.
    for (const auto& [size, smooth, unused] :
         {std::tuple("13", "true", "kern"), {"32", "true", "kern"}, {"32", "true", "GPOS"}, {"16", "false", "kern"}}) {
        workspace.write("font.ttf", replaced(font, unused, std::string(unused, 3) + "_"));
        const Outcome pillow =
            Process(workspace, {"/usr/bin/python3", "-B", script, "font.ttf", size, smooth, text, "pillow.png"}).wait();
        ASSERT_EQ(pillow.status, 0) << pillow.err;
        glm::vec3 metrics{};
        std::istringstream(pillow.out) >> metrics.x >> metrics.y >> metrics.z;

        World world = world_of(scene_with(fmt::format("size: {}, smooth: {}", size, smooth)));
        const Text line{.font = must(world.font("ui")), .text = text, .at = {10, 60 - metrics.y}};
        Frame& frame = world.begin_frame({{7.3, 1.1}, 0.37, {900, 80}});
        frame.add_text(line);
        EXPECT_TRUE(alike_in_place(draw(world, frame), must(read_image(workspace / "pillow.png")), workspace, 1))
            << size << unused;
        EXPECT_EQ(must(measure(world.pack(), line)), glm::vec2(metrics.x, metrics.y + metrics.z));
        EXPECT_FALSE(world.pack().tables().kernings.empty());
    }
}

TEST_F(OutlineFonts, CharactersComeFromTextRangesAndFiles) {
    workspace.write("words.txt", "\xEF\xBB\xBFz\u00DF\r\n\tz\u4E2D");
    workspace.write("wide.txt", std::string("\xFF\xFE\x16\x04", 4));
    EXPECT_EQ(characters_with("characters: 'ba\u00E9a'"), U" ab\u00E9");
    EXPECT_EQ(characters_with("characters: 0123"), U" 0123");
    EXPECT_EQ(characters_with("characters: [{range: [7, 9]}, x, {range: [U+0038, ';']}, {range: [\u03B1, 0x3B2]}]"),
              U" 789:;x\u03B1\u03B2");
    EXPECT_EQ(characters_with("characters: [{file: words.txt}, {file: wide.txt}]"), U" z\u00DF\u0416");
    EXPECT_EQ(characters_with("filter: linear").size(), 95 + 96);
}

TEST_F(OutlineFonts, MistakesAreNamed) {
    workspace.write("latin.txt", "caf\xE9");
    for (const auto& [keys, message] :
         {std::pair("smooth: true", "'size'"),
          {"size: 0", "from 1 to 1024"},
          {"size: 9, characters: {range: [z, a]}", "must not end before it starts"},
          {"size: 9, characters: {range: [32, 126]}", "one character, or its number as in U+00E9"},
          {"size: 9, characters: {range: [a, U+110000]}", "one character"},
          {"size: 9, characters: {file: latin.txt}", "is not UTF-8 text"},
          {"size: 9, characters: {file: gone.txt}", "no such file"},
          {"size: 9, characters: \u4E2D", "has none of the characters"},
          {"size: 1024, characters: {range: [U+0020, U+10FFFF]}", "needs more than 67,108,864 pixels"}})
        EXPECT_THAT(workspace.errors_of(scene_with(keys)), testing::HasSubstr(message));
    EXPECT_THAT(workspace.errors_of("fonts: {ui: {file: art/pawn.png, size: 9}}"),
                testing::HasSubstr("is not a TrueType or OpenType font"));
}

TEST_F(OutlineFonts, ADamagedOneIsRefusedByNameOrBakesASoundPack) {
    std::mt19937 random(1);
    std::vector<std::string> damaged{"", font.substr(0, 11), font.substr(0, 400), font.substr(0, font.size() / 2)};
    for (const std::string tag :
         {"GPOS", "GPOS", "kern", "cmap", "glyf", "loca", "head", "hhea", "hmtx", "maxp", "fpgm"}) {
        const auto [start, length] = table(tag);
        for (const std::size_t reach : {32, 400, 8000, 50000}) {
            std::string& bytes = damaged.emplace_back(tag == "kern" ? replaced(font, "GPOS", "GPO_") : font);
            for (std::size_t count = 0; count < 4 + reach / 50; ++count)
                bytes[start + random() % std::min(reach, length)] = static_cast<char>(random());
        }
    }
    int refused = 0;
    for (const std::string& bytes : damaged) {
        workspace.write("font.ttf", bytes);
        const std::string scene = scene_with("size: 9, characters: AVTo.");
        if (const std::string errors = workspace.errors_of(scene); !errors.empty()) {
            EXPECT_THAT(errors, testing::HasSubstr("font.ttf' "));
            ++refused;
        } else {
            must(workspace.bake(scene).verify_all());
        }
    }
    EXPECT_GT(refused, 10);
}

}  // namespace
}  // namespace laige::test
