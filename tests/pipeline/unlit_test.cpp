#include <gmock/gmock.h>

#include "art/aseprite_writer.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"
#include "support/unlit_shares.hpp"

namespace laige::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Unlit : public testing::Test {
protected:
    static constexpr Colour black{0, 0, 0};
    static constexpr Colour white{};
    static constexpr Colour red{200, 0, 0};
    static constexpr Colour green{0, 200, 0};

    static Colour grey(int level) {
        const auto own = static_cast<std::uint8_t>(level);
        return {own, own, own};
    }

    static Image picture(glm::ivec2 size, const auto& colour_at) {
        Image image(size, transparent);
        for (glm::ivec2 at{}; at.y < size.y; ++at.y) {
            for (at.x = 0; at.x < size.x; ++at.x) image[at] = colour_at(at);
        }
        return image;
    }

    static Image strip(const std::vector<Colour>& pixels) {
        return picture({pixels.size(), 1}, [&](glm::ivec2 at) { return pixels[at.x]; });
    }

    /// The art's green is its mask's level, so each texel of the pack says how unlit it must be.
    void write_telling(const std::string& name, glm::ivec2 size, int seed = 0) const {
        const auto level = [&](glm::ivec2 at) { return at.x % 4 == 0 ? 0 : (at.x * 37 + at.y * 101 + seed) % 256; };
        const auto is_clear = [&](glm::ivec2 at) { return seed != 0 && at.y % 8 == 0; };
        folder.write(name + ".png", picture(size, [&](glm::ivec2 at) {
                         return is_clear(at) ? transparent : Colour{90, grey(level(at)).g, 10};
                     }));
        folder.write(name + "_mask.png", picture(size, [&](glm::ivec2 at) { return grey(level(at)); }));
    }

    static void expect_telling(const Pack& pack, std::uint32_t index) {
        const UnlitShares shares(pack);
        const FrameRecord& frame = pack.tables().frames.at(index);
        int compared = 0;
        for (int y = frame.trim_y; y < frame.trim_y + frame.height; ++y) {
            for (int x = frame.trim_x; x < frame.trim_x + frame.width; ++x) {
                const Colour texel = shares.texel(index, {x, y});
                if (texel.a != 255) continue;
                ++compared;
                ASSERT_EQ(shares.at(index, {x, y}), texel.g) << "frame " << index << " at " << x << ", " << y;
            }
        }
        EXPECT_GT(compared, 0);
    }

    std::vector<int> shares_of(const std::vector<Colour>& mask) {
        folder.write("art.png", Image({mask.size(), 1}, red));
        folder.write("mask.png", strip(mask));
        const UnlitShares shares(folder.bake("sprites: {s: {image: art.png, unlit: mask.png}}"));
        return shares.row(shares.cel(0), static_cast<int>(mask.size()));
    }

    Workspace folder;
};

TEST_F(Unlit, AMaskMayBeDrawnInAnyUsualWay) {
    EXPECT_THAT(shares_of({black, white, grey(100), black}), ElementsAre(0, 255, 100, 0));
    EXPECT_THAT(shares_of({transparent, white, {255, 255, 255, 60}, black}), ElementsAre(0, 255, 60, 0));
    EXPECT_THAT(shares_of({transparent, black, {0, 0, 0, 60}}), ElementsAre(0, 255, 60));
    EXPECT_THAT(shares_of({transparent, red, grey(100), {0, 0, 90, 60}}), ElementsAre(0, 255, 255, 60));
    EXPECT_THAT(shares_of({black, red, black}), ElementsAre(0, 255, 0));
    EXPECT_THAT(shares_of({black, black}), ElementsAre(0, 0));
}

TEST_F(Unlit, StrayPixelsLeaveAGreyMaskGrey) {
    EXPECT_THAT(shares_of({grey(40), white, {255, 255, 230}}), ElementsAre(40, 255, 255));
    std::vector<Colour> mask(20, grey(40));
    mask.back() = red;
    EXPECT_EQ(shares_of(mask).front(), 40);
}

TEST_F(Unlit, TheRipplesOfALossyMaskAreLit) {
    const Colour yellow{255, 210, 60};
    const Colour dim{50, 30, 0};
    std::vector<Colour> mask{yellow, dim, {6, 2, 0}};
    mask.resize(12, black);
    mask.push_back(dim);
    EXPECT_THAT(shares_of(mask), ElementsAre(255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255));
    EXPECT_THAT(shares_of({yellow, dim, black}), ElementsAre(255, 255, 0));
    EXPECT_THAT(shares_of({yellow, dim, {6, 2, 0}, transparent}), ElementsAre(255, 255, 0, 0));
}

TEST_F(Unlit, ASoftEdgeLeavesNoLitRim) {
    const Colour soft{255, 160, 30, 51};
    folder.write("flame.png", strip({transparent, transparent, soft, {255, 160, 30}, red, red}));
    folder.write("mask.png", strip({transparent, transparent, soft, {255, 160, 30}, soft, transparent}));
    const UnlitShares shares(folder.bake("filter: linear\nsprites: {s: {image: flame.png, unlit: mask.png}}"));
    EXPECT_THAT(shares.row(shares.cel(0), 6), ElementsAre(0, 255, 255, 255, 51, 0));
}

TEST_F(Unlit, OneImageMayBeLitUnlitAndMasked) {
    folder.write("art.png", strip({red, green}));
    folder.write("left.png", strip({white, black}));
    folder.write("right.png", strip({black, white}));
    const UnlitShares shares(folder.bake(R"(sprites:
  plain: {image: art.png}
  whole: {image: art.png, unlit: true}
  left: {image: art.png, unlit: left.png}
  right: {image: art.png, unlit: {file: right.png}}
  not: {image: art.png, unlit: false}
  itself: {image: left.png, unlit: left.png})"));
    EXPECT_THAT(shares.row(shares.cel(0), 2), ElementsAre(0, 0));
    EXPECT_THAT(shares.row(shares.cel(1), 2), ElementsAre(255, 255));
    EXPECT_THAT(shares.row(shares.cel(2), 2), ElementsAre(255, 0));
    EXPECT_THAT(shares.row(shares.cel(3), 2), ElementsAre(0, 255));
    EXPECT_EQ(shares.cel(4), shares.cel(0));
    EXPECT_THAT(shares.row(shares.cel(5), 2), ElementsAre(255, 0));
    EXPECT_EQ(shares.texel(shares.cel(5), {1, 0}), black);
    for (int sprite = 0; sprite < 4; ++sprite) EXPECT_EQ(shares.texel(shares.cel(sprite), {1, 0}), green);
}

TEST_F(Unlit, AMaskIsCutAsItsArtIs) {
    write_telling("a", {32, 16}, 1);
    write_telling("b", {32, 16}, 2);
    folder.write("sheet.json", R"({"meta": {"image": "a.png"}, "frames": {"f": {
        "frame": {"x": 3, "y": 2, "w": 5, "h": 9}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 4, "y": 1, "w": 5, "h": 9}, "sourceSize": {"w": 12, "h": 12}}}})");
    const Pack pack = folder.bake(R"(sprites:
  grid: {image: a.png, unlit: a_mask.png, rect: [1, 0, 24, 16], grid: [8, 8]}
  list: {image: [a.png, b.png, a.png], unlit: [a_mask.png, b_mask.png, a_mask.png]}
  packed: {sheet: sheet.json, unlit: a_mask.png})");
    ASSERT_EQ(pack.tables().cels.size(), 10U);
    for (const std::uint32_t frame : pack.tables().cels) expect_telling(pack, frame);
}

TEST_F(Unlit, EveryTurnHasItsMask) {
    write_telling("a", {16, 16}, 1);
    write_telling("b", {16, 16}, 2);
    const Pack pack = folder.bake(R"(projection: {tile: [16, 8]}
sprites:
  drawn: {image: a.png, rect: [0, 0, 8, 16], unlit: a_mask.png,
          turns: [mirror, {image: b.png, unlit: b_mask.png}, {image: a.png, rect: [8, 0, 8, 16]}]}
  moved: {image: a.png, unlit: a_mask.png, boxes: [[[0, 0, 0], [1, 0.25, 1]]]})");
    ASSERT_EQ(pack.tables().turns.size(), 2U);
    for (const TurnRecord& record : pack.tables().turns) {
        for (const TurnedFrame& turn : record.turns) expect_telling(pack, turn.frame);
    }
}

TEST_F(Unlit, TopsWallsAndVariants) {
    write_telling("a", {16, 16});
    write_telling("wall", {8, 8});
    const Pack pack = folder.bake(R"(tiles:
  masked: {top: a.png, unlit: a_mask.png, side: [{image: wall.png, unlit: wall_mask.png}, wall.png]}
  lava: {top: a.png, unlit: true, side: [wall.png, {image: wall.png, unlit: false}]}
  road: {top: a.png, unlit: a_mask.png, grid: [4, 4], join: edges})");
    const UnlitShares shares(pack);
    const LookRecord masked = shares.look(pack.tables().tiles[0]);
    expect_telling(pack, masked.top);
    expect_telling(pack, masked.left);
    EXPECT_EQ(shares.at(masked.right, {1, 1}), 0);
    const LookRecord lava = shares.look(pack.tables().tiles[1]);
    EXPECT_THAT((std::vector{shares.at(lava.top, {}), shares.at(lava.left, {}), shares.at(lava.right, {})}),
                ElementsAre(255, 255, 0));
    ASSERT_EQ(pack.tables().variant_art.size(), 16U);
    for (const TileRecord& variant : pack.tables().variant_art) expect_telling(pack, shares.look(variant).top);
}

TEST_F(Unlit, TheEdgeThatGroundGrowsIsUnlitToo) {
    const auto diamond = [](Colour left, Colour right) {
        return picture({16, 8}, [=](glm::ivec2 at) {
            if (std::abs(at.x - 7.5) + 2 * std::abs(at.y - 3.5) > 8.5) return transparent;
            return at.x < 8 ? left : right;
        });
    };
    folder.write("floor.png", diamond({90, 255, 10}, {90, 0, 10}));
    folder.write("mask.png", diamond(white, black));
    const Pack pack = folder.bake(R"(projection: {tile: [16, 8]}
filter: linear
tiles: {floor: {image: floor.png, unlit: mask.png}}
tilemaps: [{cells: floor}])");
    const UnlitShares shares(pack);
    const std::uint32_t frame = shares.look(pack.tables().tiles[0]).ground_picture;
    EXPECT_EQ(shares.texel(frame, {-1, 4}).a, 255);
    EXPECT_EQ(shares.at(frame, {-1, 4}), 255);
    EXPECT_EQ(shares.at(frame, {16, 4}), 0);
}

TEST_F(Unlit, PicturesDrawnFromBoxes) {
    write_telling("a", {8, 8});
    write_telling("wall", {4, 8});
    folder.write("white.png", Image({8, 8}, white));
    for (const std::string filter : {"nearest", "linear"}) {
        const Pack pack = folder.bake("filter: " + filter + R"(
projection: {tile: [16, 8]}
sprites:
  hut: {top: a.png, unlit: a_mask.png, side: {image: wall.png, unlit: wall_mask.png}, boxes: [[[0, 0, 0], [2, 1, 2]]]}
  bare: {top: a.png, unlit: white.png, boxes: [[[0, 0, 0], [1, 1, 2]]]}
  glass: {top: a.png, side: {image: wall.png, unlit: true}, boxes: [[[0, 0, 0], [1, 1, 2]]]})");
        const UnlitShares shares(pack);
        for (int turn = 0; turn < 4; ++turn) expect_telling(pack, pack.tables().at_turn(shares.cel(0), turn).frame);
        // Pixels from the foot of the box's far corner.
        const auto at = [&](int sprite, glm::ivec2 pixel) {
            const FrameRecord& frame = pack.tables().frames[shares.cel(sprite)];
            return shares.at(shares.cel(sprite), glm::ivec2(frame.pivot_x, frame.pivot_y) + pixel);
        };
        EXPECT_THAT((std::vector{at(1, {0, -4}), at(1, {-3, 3}), at(1, {3, 3})}), ElementsAre(255, 255, 255));
        EXPECT_THAT((std::vector{at(2, {0, -4}), at(2, {-3, 3}), at(2, {3, 3})}), ElementsAre(0, 255, 255));
    }
}

TEST_F(Unlit, PicturesWithATextureToThemselves) {
    write_telling("wide", {40, 6});
    write_telling("square", {12, 12});
    const Pack pack = folder.bake(R"(atlas: {page_size: 16}
sprites: {wide: {image: wide.png, unlit: wide_mask.png}, full: {image: square.png, unlit: square_mask.png}}
parallax: [{image: wide.png, unlit: wide_mask.png, repeat: true}, {image: wide.png, unlit: true}, {image: wide.png}])");
    for (const std::uint32_t frame : pack.tables().cels) expect_telling(pack, frame);
    const auto image = [&](int layer) { return index_of(pack.tables().parallax[layer].value.image); };
    expect_telling(pack, image(0));
    EXPECT_EQ(UnlitShares(pack).at(image(1), {}), 255);
    EXPECT_EQ(UnlitShares(pack).at(image(2), {1, 1}), 0);
}

TEST_F(Unlit, AMaskRepeatsWithItsParallaxImage) {
    folder.write("sky.png", picture({4, 4}, [](glm::ivec2 at) { return at == glm::ivec2(3, 1) ? red : green; }));
    folder.write("stars.png", picture({4, 4}, [](glm::ivec2 at) { return at == glm::ivec2(3, 1) ? white : black; }));
    World world = must(World::create(with_light(
        folder.bake("light: {ambient: '#000000'}\nparallax: [{image: sky.png, unlit: stars.png, repeat: true}]"))));
    const Image drawn = draw(world, {{0, 0}, 1, {16, 16}});
    EXPECT_EQ(std::ranges::count(drawn.pixels, red), 16);
    EXPECT_EQ(std::ranges::count(drawn.pixels, black), 240);
}

TEST_F(Unlit, ALayerOfAnAsepriteFile) {
    const auto cel = [](int layer, const std::vector<Colour>& pixels) {
        return ase::cel({.layer = layer}, {2, 1}, ase::rgba(pixels));
    };
    const ase::File file{.size = {2, 1},
                         .frames = {{100,
                                     {ase::layer({.name = "wall"}), ase::layer({.name = "glow"}), cel(0, {red, red}),
                                      cel(1, {grey(100), transparent})}},
                                    {100, {cel(0, {red, red}), cel(1, {transparent, grey(100)})}}}};
    folder.write("a.aseprite", file.bytes());
    folder.write("still.png", strip({white, black}));
    const UnlitShares shares(folder.bake(
        "sprites: {a: {sheet: a.aseprite, unlit: {layers: glow}}, b: {image: a.aseprite, unlit: still.png}}"));
    EXPECT_THAT(shares.row(shares.cel(0, 0), 2), ElementsAre(255, 0));
    EXPECT_THAT(shares.row(shares.cel(0, 1), 2), ElementsAre(0, 255));
    EXPECT_THAT(shares.row(shares.cel(1, 1), 2), ElementsAre(255, 0));
    EXPECT_THAT(folder.errors_of("sprites:\n  a:\n    sheet: a.aseprite\n    unlit: {layers: glov}"),
                testing::AllOf(HasSubstr("scene.yaml:4:"), HasSubstr("did you mean 'glow'?")));
}

TEST_F(Unlit, ErrorsNameTheirLines) {
    write_telling("a", {8, 8});
    write_telling("b", {8, 4});
    const auto errors = [&](const std::string& rest) {
        return folder.errors_of("sprites:\n s:\n  image: a.png\n  " + rest);
    };
    EXPECT_THAT(errors("unlit: b_mask.png"),
                HasSubstr("scene.yaml:4:10: error: the mask 'b_mask.png' is 8x4, and its art 'a.png' is 8x8"));
    EXPECT_THAT(errors("unlit: gone.png"), testing::AllOf(HasSubstr("scene.yaml:4:10: error:"), HasSubstr("gone.png")));
    EXPECT_THAT(errors("unlit: glow"), HasSubstr("scene.yaml:4:10: error: 'unlit' must be true, false, a mask's file"));
    EXPECT_THAT(errors("unlit: [a_mask.png, a_mask.png]"), HasSubstr("scene.yaml:4:10: error: 'unlit' lists 2 masks"));
    EXPECT_THAT(errors("unlit: a_mask.png\n  turns: [same, b.png, same]"),
                HasSubstr("scene.yaml:5:17: error: the first picture has a mask for 'unlit'"));
    EXPECT_THAT(folder.errors_of("parallax: [{name: p, unlit: true}]"),
                HasSubstr("'unlit' is for a layer with an 'image'"));
}

TEST_F(Unlit, ARebakeGivesAFreshBakesBytes) {
    write_telling("a", {16, 16}, 1);
    write_telling("b", {16, 16}, 2);
    std::string scene = R"(projection: {tile: [16, 8]}
filter: linear
tiles: {t: {image: a.png, unlit: a_mask.png}, w: {top: b.png, unlit: b_mask.png, boxes: [[[0, 0, 0], [1, 1, 1]]]}}
sprites: {s: {image: b.png, grid: [8, 8], unlit: a_mask.png}}
tilemaps: [{cells: t}]
parallax: [{image: a.png, unlit: b_mask.png}])";
    std::string last;
    const auto rebake = [&] {
        const std::vector<std::byte> fresh = folder.bytes_of(scene);
        ASSERT_EQ(run_laige(folder, {"bake", "scene.yaml", "-o", "out.bin"}).status, 0);
        const std::string bytes = folder.read("out.bin");
        EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(bytes)), fresh));
        EXPECT_NE(std::exchange(last, bytes), bytes);
    };
    rebake();
    for (const std::string name : {"a_mask.png", "b_mask.png", "b.png"}) {
        folder.write(name, picture({16, 16}, [&](glm::ivec2 at) { return at.x > std::ssize(name) ? white : black; }));
        rebake();
    }
    scene = replaced(scene, "unlit: b_mask.png, boxes", "unlit: true, boxes");
    rebake();
    scene = replaced(scene, "unlit: true, boxes", "boxes");
    rebake();
}

}  // namespace
}  // namespace laige::test
