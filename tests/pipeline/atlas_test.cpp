#include <fmt/format.h>
#include <gmock/gmock.h>
#ifdef __linux__
#include <sched.h>
#endif

#include "support/model.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

Image page_of(const Pack& pack, const FrameRecord& frame) {
    const TextureRecord& texture = pack.tables().textures[frame.texture];
    Image page({texture.width, texture.height}, {});
    must(pack.decode_page(texture, frame.page,
                          {reinterpret_cast<std::uint8_t*>(page.pixels.data()), texture.page_texels() * 4}));
    return page;
}

const FrameRecord& frame_of(const Pack& pack, std::string_view sprite) {
    return pack.tables()
        .frames[pack.tables().cels[pack.tables().sprites[index_of(must(pack.sprite(sprite)))].cels.first]];
}

class AtlasTest : public testing::Test {
protected:
    SmallWorkspace workspace;
};

TEST_F(AtlasTest, ArtIsTrimmedPremultipliedAndExtruded) {
    Image art({10, 10}, {9, 9, 9, 0});
    art[{3, 6}] = {200, 100, 50, 128};
    art[{4, 6}] = red;
    workspace.write("a.png", art);
    const Pack pack = workspace.bake("sprites: {a: {image: a.png}}");
    const FrameRecord& frame = frame_of(pack, "a");
    EXPECT_EQ(glm::ivec2(frame.width, frame.height), glm::ivec2(2, 1));
    EXPECT_EQ(glm::ivec2(frame.trim_x, frame.trim_y), glm::ivec2(3, 6));
    EXPECT_EQ(glm::vec2(frame.pivot_x, frame.pivot_y), glm::vec2(5, 10));
    const Colour half{100, 50, 25, 128};
    EXPECT_THAT(page_of(pack, frame).pixels, testing::ElementsAre(half, half, red, red, half, half, red, red, half,
                                                                  half, red, red, half, half, red, red));
}

TEST_F(AtlasTest, EqualPixelsAreStoredOnce) {
    Image padded({20, 20}, transparent);
    for (int i = 0; i < 8 * 12; ++i) padded[{5 + i % 8, 2 + i / 8}] = red;
    workspace.write("padded.png", padded);
    const Pack pack = workspace.bake("sprites: {a: {image: art/pawn.png}, b: {image: padded.png}}");
    EXPECT_EQ(pack.tables().textures[0].page_texels(), 12U * 16);
    EXPECT_EQ(frame_of(pack, "b").trim_x, 5);
}

TEST_F(AtlasTest, OnlyTheNamedPartsOfASheetAreStoredAndEachOnce) {
    const auto shade = [](int part) { return Colour{static_cast<std::uint8_t>(10 * part), 0, 0, 255}; };
    Image sheet({60, 6}, {});
    for (int i = 0; i < 60 * 6; ++i) sheet.pixels[i] = shade(i % 60 / 6);
    workspace.write("sheet.png", sheet);
    workspace.write("copy.png", sheet);
    workspace.write("day.yaml", R"(
tiles:
  still: {top: sheet.png, grid: [6, 6], frame: 1, side: {image: sheet.png, rect: [12, 0, 6, 6]}}
  moving: {image: sheet.png, grid: [6, 6], frames: [3, 4, 3], ticks: 1}
sprites: {s: {image: sheet.png, rect: [24, 0, 12, 6], grid: [6, 6]}}
tilemaps: [{cells: still}, {kind: upright, cells: moving}])");
    workspace.write("night.yaml", "sprites: {s: {image: copy.png, rect: [6, 0, 6, 6], pivot: [1, 1]}}");
    const auto bytes = workspace.bake_files({"day.yaml", "night.yaml"});
    const Pack pack = must(Pack::from_memory(bytes));
    ASSERT_EQ(pack.tables().pages.size(), 1U);
    const Image page = page_of(pack, pack.tables().frames[0]);
    for (int part = 0; part < 10; ++part)
        EXPECT_EQ(count_of(page, shade(part), 0), part >= 1 && part <= 5 ? 8 * 8 : 0) << part;
}

TEST_F(AtlasTest, APageOfSeveralBandsKeepsEveryTexelAndIsTheSameOnOneCore) {
    Maker maker(1);
    Image sheet({1001, 903}, {});
    for (Colour& pixel : sheet.pixels) pixel = maker.between(0, 3) == 0 ? transparent : maker.colour();
    workspace.write("sheet.png", sheet);
    const std::string scene = "sprites: {whole: {image: sheet.png}, parts: {image: sheet.png, grid: [50, 70]}}";
    const Pack pack = workspace.bake(scene);
    const FrameRecord& frame = frame_of(pack, "whole");
    const Image page = page_of(pack, frame);
    for (int i = 0; i < 1001 * 903; ++i) {
        const glm::ivec2 at(frame.x + i % 1001, frame.y + i / 1001);
        ASSERT_EQ(page[at], sheet.pixels[i]);
        ASSERT_EQ(pack.coverage(pack.tables().textures[0], frame.page, at),
                  sheet.pixels[i].a == 0 ? Coverage::clear : Coverage::opaque);
    }
#ifdef __linux__
    const std::string core = std::to_string(::sched_getcpu());
    ASSERT_EQ(Process(workspace, {"taskset", "-c", core, LAIGE_PROGRAM, "bake", "scene.yaml"}).wait().status, 0);
    EXPECT_TRUE(std::ranges::equal(workspace.bytes_of(scene), workspace.read("pack.bin"), {}, {},
                                   [](char c) { return static_cast<std::byte>(c); }));
#endif
}

TEST_F(AtlasTest, EveryImageSurvivesOnAsManyPagesAsNeeded) {
    Maker maker(1);
    std::vector<Image> images;
    std::string scene = "atlas: {page_size: 32}\nsprites:\n";
    for (int i = 0; i < 700; ++i) {
        workspace.write(fmt::format("{}.png", i),
                        images.emplace_back(glm::ivec2(maker.between(1, 30), maker.between(9, 30)), maker.colour()));
        scene += fmt::format("  {0}: {{image: {0}.png}}\n", i);
    }
    const Pack pack = workspace.bake(scene);
    ASSERT_GT(pack.tables().pages.size(), max_texture_pages);
    for (const TextureRecord& texture : pack.tables().textures) EXPECT_LE(std::max(texture.width, texture.height), 32);
    for (int i = 0; const Image& image : images) {
        const FrameRecord& frame = frame_of(pack, std::to_string(i++));
        const Image page = page_of(pack, frame);
        for (int y = -1; y <= image.size.y; ++y) {
            for (int x = -1; x <= image.size.x; ++x) ASSERT_EQ((page[{frame.x + x, frame.y + y}]), image.pixels[0]);
        }
    }
}

TEST_F(AtlasTest, AnImageLargerThanAPageHasItsOwnTexture) {
    workspace.write("sky.png", Image({100, 40}, grey));
    const Pack pack =
        workspace.bake("atlas: {page_size: 64}\nsprites: {sky: {image: sky.png}, pawn: {image: art/pawn.png}}");
    EXPECT_NE(frame_of(pack, "sky").texture, frame_of(pack, "pawn").texture);
    EXPECT_EQ(page_of(pack, frame_of(pack, "sky")), Image({100, 40}, grey));
}

TEST_F(AtlasTest, ScenesSharePagesByFilter) {
    workspace.write("day.yaml", small_scene);
    workspace.write("night.yaml", replaced(small_scene, "0 2 1", "0 5 1"));
    workspace.write("blur.yaml", "filter: linear\n" + small_scene);
    const auto two = workspace.bake_files({"day.yaml", "night.yaml"});
    const Pack pack = must(Pack::from_memory(two));
    EXPECT_EQ(pack.tables().frames.size(), 3U);
    EXPECT_TRUE(pack.sprite("pawn"));
    EXPECT_EQ(must(must(World::create(pack, {.scene = "night"})).ground_height({1, 1})), 5);
    EXPECT_FALSE(World::create(pack, {.scene = "dusk"}));

    const auto three = workspace.bake_files({"day.yaml", "night.yaml", "blur.yaml"});
    EXPECT_EQ(must(Pack::from_memory(three)).tables().textures.size(), 2U);
    EXPECT_FALSE(must(Pack::from_memory(three)).sprite("pawn")) << "the name is ambiguous now";
    EXPECT_THROW(workspace.bake_files({"day.yaml", "day.yaml"}), std::invalid_argument);
}

TEST_F(AtlasTest, TheSameSourcesGiveTheSameBytesInAnyFolder) {
    EXPECT_TRUE(workspace.bytes_of(small_scene) == SmallWorkspace().bytes_of(small_scene));
}

}  // namespace
}  // namespace laige::test
