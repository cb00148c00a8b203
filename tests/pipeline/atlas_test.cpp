#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/model.hpp"
#include "support/pictures.hpp"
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
