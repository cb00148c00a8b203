#include "art/art_stage.hpp"

// Pillow writes the files, and decodes them too where an answer is needed.
namespace laige::test {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;

class ImageFormats : public ArtStage {
protected:
    Image image(const std::string& name) const { return must(read_image(workspace / name)); }

    /// Writes a.gif, a.webp and a.png, with three frames of 100, 200 and 100 ms.
    void write_animations() const {
        pillow(R"(
first, *rest = (Image.new('RGB', (8, 8), shade(n)) for n in range(3))
for name in 'a.gif', 'a.webp', 'a.png':
    first.save(name, save_all=True, append_images=rest, duration=[100, 200, 100], lossless=True, icc_profile=None))");
    }
};

TEST_F(ImageFormats, AnimationsPlayForTheirOwnTimes) {
    write_animations();
    for (const std::string name : {"a.gif", "a.webp", "a.png"}) {
        for (const std::string& scene :
             {sprite_scene("image: " + name), tile_scene("top: " + name), tile_scene("image: " + name)})
            EXPECT_EQ(shown(scene, 6), "011201") << scene;
        EXPECT_EQ(shown(sprite_scene("mode: ping_pong, image: " + name), 7), "0112110");
        EXPECT_EQ(shown(sprite_scene("ticks: 1, image: " + name), 4), "0120");
        EXPECT_EQ(shown("parallax: [{image: " + name + "}]", 2), "00");
    }
}

TEST_F(ImageFormats, AnAnimationIsKnownByItsContentAndNoDelayMeans100Milliseconds) {
    pillow(R"(
from PIL import PngImagePlugin
first, second = (Image.new('RGB', (8, 8), shade(n)) for n in range(2))
first.save('gif.png', 'GIF', save_all=True, append_images=[second], duration=0)
notes = PngImagePlugin.PngInfo()
notes.add_text('notes', 'x' * 9000)
first.save('late.png', save_all=True, append_images=[second], duration=100, pnginfo=notes)
Image.new('RGB', (8, 8), shade(7)).save('cover.png', save_all=True, default_image=True, append_images=[first, second], duration=100))");
    for (const std::string name : {"gif.png", "late.png", "cover.png"})
        EXPECT_EQ(shown(sprite_scene("image: " + name), 4), "0101") << name;
}

/// A frame of a GIF, with one pixel from a palette of four in which 3 is clear.
std::string gif_dot(char x, int index, int disposal) {
    // The LZW codes are of three bits: clear, the pixel, and the end.
    const int codes = 4 | index << 3 | 5 << 6;
    return "\x21\xF9\x04"s + static_cast<char>(disposal << 2 | 1) + "\x0A\x00\x03\x00\x2C"s + x +
           "\0\0\0\1\0\1\0\0\2\2"s + static_cast<char>(codes) + static_cast<char>(codes >> 8) + '\0';
}

std::string gif_of(const std::string& size, const std::string& frames) {
    return "GIF89a" + size + "\x81\x01\x00"s + "\x19\x50\xA0\x32\x50\xA0\x4B\x50\xA0\xFF\xFF\xFF" + frames + ";";
}

TEST_F(ImageFormats, AGifsFramesAreKeptClearedOrTakenBack) {
    const std::string frames =
        gif_dot(0, 0, 1) + gif_dot(1, 1, 1) + gif_dot(0, 2, 3) + gif_dot(1, 2, 2) + gif_dot(0, 3, 0) + gif_dot(9, 1, 0);
    std::string digits;
    for (const Image& frame : must(decoded(gif_of("\3\0\1\0"s, frames)))) {
        for (const Colour pixel : frame.pixels) digits += pixel.a == 0 ? "." : std::to_string(pixel.r / 25 - 1);
        digits += ' ';
    }
    EXPECT_EQ(digits, "0.. 01. 21. 02. 0.. 0.. ");
    EXPECT_THAT(refusal_of(gif_of("\0\x10\0\x10"s, frames)), HasSubstr("more than 4 frames of 4096x4096"));
}

TEST_F(ImageFormats, AMovingShapeLeavesNoTrail) {
    pillow(R"(
indexed = [Image.new('P', (24, 21)) for n in range(4)]
for n, frame in enumerate(indexed):
    frame.putpalette([0, 0, 0] + [level for y in range(17) for level in (9 * y, 60 * n, 200)])
    frame.info['transparency'] = 0
    for y in range(17):
        frame.paste(y + 1, (3 * n, n + y, 3 * n + 9, n + y + 1))
    frame.convert('RGBA').save(f'{n}.png')
indexed[0].save('a.gif', save_all=True, append_images=indexed[1:], disposal=2)
indexed[0].save('interlaced.gif', interlace=True)
frames = [frame.convert('RGBA') for frame in indexed]
both = dict(save_all=True, append_images=frames[1:], duration=50)
frames[0].save('a.webp', lossless=True, **both)
frames[0].save('replaced.png', disposal=0, blend=0, **both)
frames[0].save('cleared.png', disposal=1, blend=1, **both))");
    for (const char* name : {"a.gif", "a.webp", "replaced.png", "cleared.png", "interlaced.gif"}) {
        std::vector<Image> frames = must(decoded(workspace.read(name)));
        EXPECT_EQ(frames.size(), name == "interlaced.gif"s ? 1U : 4U);
        for (int number = 0; Image & frame : frames) {
            std::ranges::replace_if(frame.pixels, [](Colour pixel) { return pixel.a == 0; }, transparent);
            EXPECT_TRUE(same(frame, image(fmt::format("{}.png", number++)), workspace)) << name;
        }
    }
}

TEST_F(ImageFormats, AnAnimationThatIsCutShortIsRefused) {
    write_animations();
    for (const char* name : {"a.gif", "a.webp", "a.png"}) {
        const std::string bytes = workspace.read(name);
        ASSERT_EQ(must(decoded(bytes)).size(), 3U);
        for (std::size_t size = 0; size < bytes.size(); ++size)
            EXPECT_NE(refusal_of(bytes.substr(0, size)), "") << name << size;
    }
}

TEST_F(ImageFormats, AStillGifMayBePaddedOrLackItsTrailer) {
    pillow("Image.new('RGB', (8, 8), shade(2)).save('a.gif')");
    const std::string whole = workspace.read("a.gif");
    for (const std::string& end : {""s, "\0\0;"s})
        EXPECT_TRUE(must(decoded(whole.substr(0, whole.size() - 1) + end)).at(0) == Image({8, 8}, shade(2)));
}

TEST_F(ImageFormats, WebpIsReadLossyOrLosslessWithItsAlpha) {
    pillow(R"(
picture = Image.merge('RGBA', [Image.linear_gradient('L').rotate(a).resize((19, 12)) for a in (0, 90, 180, 270)])
for name, lossless in ('exact', True), ('lossy', False):
    picture.save(name + '.webp', lossless=lossless)
    Image.open(name + '.webp').save(name + '.png'))");
    for (const std::string name : {"exact", "lossy"}) {
        EXPECT_EQ(must(read_image_size(workspace / (name + ".webp"))), glm::ivec2(19, 12));
        EXPECT_TRUE(same(image(name + ".webp"), image(name + ".png"), workspace));
        EXPECT_EQ(must(read_deep_image(workspace / (name + ".webp"))).pixels[30].g,
                  image(name + ".png").pixels[30].g * 257);
    }
}

TEST_F(ImageFormats, AJpegIsUprightInAllEightOrientationsAndBothByteOrders) {
    pillow(R"(
picture = Image.new('RGB', (16, 8), (200, 40, 40))
picture.paste((40, 160, 60), (8, 0, 16, 8))
picture = ImageOps.expand(picture, (0, 0, 8, 8), (20, 20, 220))
for code in range(1, 9):
    exif = Image.Exif()
    exif.endian = '<>'[code % 2]
    exif[0x112] = code
    picture.save(f'{code}.jpg', exif=exif, quality=100, subsampling=0)
    ImageOps.exif_transpose(Image.open(f'{code}.jpg')).save(f'{code}.png'))");
    for (int code = 1; code <= 8; ++code) {
        const std::string name = fmt::format("{}.jpg", code);
        const glm::ivec2 size = code < 5 ? glm::ivec2(24, 16) : glm::ivec2(16, 24);
        EXPECT_EQ(must(read_image_size(workspace / name)), size);
        EXPECT_EQ(must(read_deep_image(workspace / name)).size, size);
        EXPECT_TRUE(alike_in_place(image(name), image(fmt::format("{}.png", code)), workspace)) << code;
    }
}

TEST_F(ImageFormats, SvgAndRleBitmapsAreRefusedByName) {
    EXPECT_THAT(refusal_of("<svg xmlns='http://www.w3.org/2000/svg'/>"), HasSubstr("is an SVG"));
    EXPECT_THAT(refusal_of("\xEF\xBB\xBF<?xml version='1.0'?>\n<!-- a note -->\n<svg/>"), HasSubstr("is an SVG"));
    pillow("Image.new('P', (4, 4)).save('a.bmp')");
    std::string bitmap = workspace.read("a.bmp");
    EXPECT_EQ(refusal_of(bitmap), "");
    for (const char compression : {'\1', '\2'}) {
        bitmap[30] = compression;
        EXPECT_THAT(refusal_of(bitmap), HasSubstr("is a BMP with RLE compression"));
    }
}

TEST_F(ImageFormats, PremultipliedHalfClearWhiteOverWhiteIsWhite) {
    workspace.write("half.png", Image({8, 8}, {128, 128, 128, 128}));
    workspace.write("white.png", Image({8, 8}, Colour()));
    const std::string frames =
        R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}], "meta": {"image": "half.png")";
    workspace.write("silent.json", frames + "}}");
    workspace.write("says.json", frames + R"(, "premultipliedAlpha": true}})");
    const auto darkest = [&](const std::string& scene) {
        return std::ranges::min(picture_of("background: '#ffffff'\n" + scene).pixels, {}, &Colour::r).r;
    };
    for (const bool stated : {false, true}) {
        const std::string key = fmt::format(", premultiplied: {}", stated);
        for (const std::string& scene :
             {sprite_scene("image: half.png" + key), sprite_scene("sheet: silent.json" + key),
              sprite_scene("sheet: says.json" + key), tile_scene("image: half.png" + key),
              tile_scene("top: white.png, side: half.png" + key), "parallax: [{image: half.png" + key + "}]"})
            EXPECT_NEAR(darkest(scene), stated ? 255 : 191, 1) << scene;
    }
    EXPECT_EQ(darkest(sprite_scene("sheet: says.json")), 255);
}

}  // namespace
}  // namespace laige::test
