#include <fmt/format.h>
#include <gmock/gmock.h>

#include "laige/world.hpp"
#include "support/process.hpp"
#include "support/small_scene.hpp"

// Input that the parsers and decoders under laige would misread in silence.
namespace laige::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::StartsWith;

std::string text_of_a(const std::string& scene) {
    Workspace workspace;
    return std::string(must(World::create(workspace.bake(scene))).properties().text("a"));
}

TEST(YamlSyntax, AnOpenQuoteDoesNotSwallowTheRestOfTheFile) {
    for (const char* mark : {"\"", "'"}) {
        for (const char* end : {"", "\n", "\r\n", "\n\n", "\n  "}) {
            EXPECT_THAT(Workspace().errors_of(fmt::format("version: 1\nproperties:\n  a: {}b\ntiles:{}", mark, end)),
                        testing::AllOf(StartsWith("scene.yaml:3:"), HasSubstr("is never closed")));
        }
    }
}

TEST(YamlSyntax, ABlockOfTextMayEndTheFile) {
    EXPECT_EQ(text_of_a("properties:\n  a: |\n    b\n"), "b\n");
    EXPECT_EQ(text_of_a("properties:\n  a: |\n    b"), "b");
    EXPECT_EQ(text_of_a("properties:\n  a: |+\n    b\n\n"), "b\n\n");
}

TEST(YamlSyntax, ControlCharactersAreRefused) {
    const Workspace workspace;
    EXPECT_EQ(workspace.errors_of("properties:\n  a: x\0ny\n"s),
              "scene.yaml:2:7: error: YAML does not allow the control character '\\x00'\n");
    EXPECT_THAT(workspace.errors_of("{}\x04"), HasSubstr("'\\x04'"));
}

TEST(YamlSyntax, EveryEscapeGivesUtf8) {
    EXPECT_EQ(text_of_a(R"(properties: {a: "à\_b\N\xe9\L"})"), "à\u00A0b\u0085é\u2028");
    EXPECT_THAT(Workspace().errors_of("properties: {a: \"\xA0\"}"), HasSubstr("not UTF-8"));
}

TEST(YamlSyntax, AByteOrderMarkMovesNoColumn) {
    EXPECT_EQ(Workspace().errors_of("\xEF\xBB\xBFtilemaps: [{cells: . .}]\n"), "");
}

TEST(YamlSyntax, Utf16IsReadInEitherByteOrder) {
    std::string little;
    std::string big;
    for (const char16_t unit : std::u16string_view(u"\uFEFFproperties: {a: é\U0001F600}\n")) {
        little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
        big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
    }
    EXPECT_EQ(text_of_a(little), "é\U0001F600");
    EXPECT_EQ(text_of_a(big), "é\U0001F600");
    EXPECT_NE(Workspace().errors_of(little + "\x00\xD8"s), "");
}

TEST(YamlSyntax, AFloodOfBracketsIsRefusedBeforeItIsParsed) {
    EXPECT_THAT(Workspace().errors_of(std::string(1'000'000, '[')), StartsWith("scene.yaml:1:100001: error: too many"));
}

TEST(XmlSyntax, TextIsUtf8UnlessTheFileSaysOtherwise) {
    Workspace workspace;
    const std::string map =
        "<map orientation='isometric' tilewidth='8' tileheight='4'>\n"
        "<properties><property name='a' value='\xE9'/></properties></map>";
    workspace.write("map.tmx", map);
    EXPECT_THAT(workspace.errors_of("map: map.tmx"), StartsWith("map.tmx:2:32: error: this text is not UTF-8"));
    workspace.write("map.tmx", replaced(map, " value='\xE9'/>", ">\xE9</property>"));
    EXPECT_THAT(workspace.errors_of("map: map.tmx"), HasSubstr("not UTF-8"));
    workspace.write("map.tmx", "<?xml version='1.0' encoding='ISO-8859-1'?>" + map);
    EXPECT_EQ(must(World::create(workspace.bake("map: map.tmx"))).properties().text("a"), "é");
}

TEST(TileData, MemoryGoesByTheDataAndNotByTheSizeThatIsClaimed) {
    const Workspace workspace;
    workspace.write("bake.py", R"(import base64, resource, subprocess, sys, zlib
def bake(side, cells):
    data = base64.b64encode(zlib.compress(bytes(4 * cells), 9)).decode()
    with open('map.tmx', 'w') as file:
        file.write(f"""<map orientation='isometric' tilewidth='8' tileheight='4'><layer width='{side}' height='{side}'>
                       <data encoding='base64' compression='zlib'>{data}</data></layer></map>""")
    return subprocess.run([sys.argv[1], 'bake', 'map.tmx'], stdout=subprocess.DEVNULL).returncode
print(bake(8192, 2), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < int(sys.argv[2]), bake(1024, 1024 * 1024))
)");
    const char* most_kilobytes = LAIGE_SANITIZED ? "400000" : "200000";
    const Outcome outcome = Process(workspace, {"/usr/bin/python3", "bake.py", LAIGE_PROGRAM, most_kilobytes}).wait();
    EXPECT_THAT(outcome.err, HasSubstr("has 2 cells"));
    EXPECT_EQ(outcome.out, "1 True 0\n") << "the false claim is refused cheaply, and the densest true one is read";
}

class ImageFiles : public testing::Test {
protected:
    /// Has Pillow save a picture of 33 by 9, with red on the left and green on the right.
    std::string saved_as(const std::string& name, const std::string& options = "") const {
        const std::string script = fmt::format(
            "from PIL import Image; i = Image.new('RGB', (33, 9), (200, 40, 40));"
            "i.paste((40, 160, 60), (16, 0, 33, 9)); i.save('{}', {})",
            name, options);
        EXPECT_EQ(Process(workspace, {"/usr/bin/python3", "-c", script}).wait().err, "");
        return workspace.read(name);
    }

    Result<Image> decoded(const std::string& bytes) const {
        workspace.write("image", bytes);
        return read_image(workspace / "image");
    }

    Workspace workspace;
};

TEST_F(ImageFiles, OneThatIsCutShortIsNeverFilledIn) {
    for (const auto& [name, options] : {std::pair("a.png", ""),
                                        {"a.bmp", ""},
                                        {"a.tga", ""},
                                        {"a.tga", "rle=True"},
                                        {"a.gif", ""},
                                        {"a.jpg", "quality=95"},
                                        {"a.jpg", "progressive=True"}}) {
        SCOPED_TRACE(name + " "s + options);
        const std::string bytes = saved_as(name, options);
        const Image whole = must(decoded(bytes));
        ASSERT_EQ(whole.size, glm::ivec2(33, 9));
        EXPECT_NEAR((whole[{0, 0}].r), red.r, 4);
        EXPECT_NEAR((whole[{32, 8}].g), green.g, 4);
        // Some formats end with bytes that hold no pixels.
        for (std::size_t size = 0; size < bytes.size(); size += 7)
            EXPECT_TRUE(decoded(bytes.substr(0, size)).value_or(whole) == whole) << size;
    }
}

TEST_F(ImageFiles, AChangedPngIsRefused) {
    // Without compression, the data still decodes.
    std::string bytes = saved_as("a.png", "compress_level=0");
    bytes[bytes.find("IDAT") + 20] ^= 1;
    const auto image = decoded(bytes);
    ASSERT_FALSE(image);
    EXPECT_THAT(image.error().message, HasSubstr("is damaged"));
}

TEST_F(ImageFiles, OnlyTheListedFormatsAreDecoded) {
    for (const std::string& bytes :
         {saved_as("a.ppm"), "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08"s}) {
        const auto image = decoded(bytes);
        ASSERT_FALSE(image);
        EXPECT_THAT(image.error().message, HasSubstr("is not an image that laige reads"));
    }
}

}  // namespace
}  // namespace laige::test
