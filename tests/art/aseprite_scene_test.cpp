#include "art/art_stage.hpp"
#include "art/aseprite_writer.hpp"

// Aseprite files as scenes and maps use them.
namespace laige::test::ase {
namespace {

using testing::HasSubstr;

std::string square(const Place& place, Colour colour) {
    return cel(place, {8, 8}, rgba(std::vector(64, colour)));
}

class AsepriteScene : public ArtStage {
protected:
    /// Frames of their own shades, under a hidden layer that has shade 9 in the first.
    void write(int count, const std::vector<std::string>& more = {}, const std::vector<int>& milliseconds = {}) {
        File file{.size = {8, 8}, .speed = 300, .frames = {{.chunks = more}}};
        file.frames[0].chunks.insert(
            file.frames[0].chunks.end(),
            {layer({.name = "body"}), layer({.name = "flash", .flags = 0}), square({.layer = 1}, shade(9))});
        file.frames.resize(count);
        for (int frame = 0; frame < count; ++frame) {
            file.frames[frame].chunks.push_back(square({}, shade(frame)));
            if (!milliseconds.empty()) file.frames[frame].milliseconds = milliseconds[frame];
        }
        workspace.write("k.aseprite", file.bytes());
    }

    std::string played(int count, const std::vector<Tag>& list, int steps) {
        write(count, {tags(list)});
        return shown(sprite_scene("sheet: k.aseprite", "clip: " + list.front().name), steps);
    }
};

TEST_F(AsepriteScene, EveryKeyThatTakesAPicturePlaysTheFramesForTheirTimes) {
    // A frame without a time has the header's.
    write(3, {}, {100, 200, 0});
    workspace.write("K.ASE", workspace.read("k.aseprite"));
    workspace.write("dark.png", Image({8, 8}, {0, 0, 0, 255}));
    for (const std::string& scene :
         {sprite_scene("sheet: k.aseprite"), sprite_scene("sheet: K.ASE"), sprite_scene("image: k.aseprite"),
          tile_scene("top: k.aseprite"), tile_scene("image: K.ASE"), tile_scene("top: dark.png, side: k.aseprite")})
        EXPECT_EQ(shown(scene, 7), "0112220") << scene;
}

TEST_F(AsepriteScene, TheSceneHasTheLastWord) {
    write(3, {}, {100, 200, 300});
    EXPECT_EQ(shown(sprite_scene("sheet: k.aseprite, ticks: 1"), 4), "0120");
    EXPECT_EQ(shown(sprite_scene("sheet: k.aseprite", "frame: 1"), 4), "1111");
    EXPECT_EQ(shown(tile_scene("top: k.aseprite, frames: [1, 0]"), 4), "1101");
    EXPECT_EQ(shown(tile_scene("top: k.aseprite, frame: 2"), 4), "2222");
    EXPECT_EQ(shown(tile_scene("top: k.aseprite, mode: once"), 8), "01122222");
    EXPECT_EQ(shown(sprite_scene("image: [k.aseprite, k.aseprite], frames: 2-4, ticks: 1"), 4), "2012");
}

TEST_F(AsepriteScene, ACellOfAGridPlaysThroughTheFrames) {
    const auto pair = [](int left) {
        return Frame{.chunks = {square({}, shade(left)), square({.layer = 1, .corner = {8, 0}}, shade(left + 1))}};
    };
    workspace.write("k.aseprite",
                    File{.size = {16, 8}, .frames = {{.chunks = {layer({}), layer({})}}, pair(2), pair(4)}}.bytes());
    EXPECT_EQ(shown(tile_scene("image: k.aseprite, grid: [8, 8], frame: 1"), 4), ".35.");
    EXPECT_EQ(shown(sprite_scene("image: k.aseprite, grid: [8, 8], frames: 2-5, ticks: 1"), 4), "2345");
}

TEST_F(AsepriteScene, FramesMayBeATilesVariants) {
    write(3);
    EXPECT_EQ(shown(tile_scene("top: k.aseprite, variants: {0: {2: 1}}"), 3), "222");
}

TEST_F(AsepriteScene, TagsAreClips) {
    EXPECT_EQ(played(5, {{"go", 1, 3}}, 7), "1231231");
    EXPECT_EQ(played(5, {{"go", 1, 3, 1, 2}}, 7), "3213211");
    EXPECT_EQ(played(5, {{"go", 1, 3, 2}}, 7), "1232123");
    EXPECT_EQ(played(5, {{"go", 1, 3, 3, 2}}, 7), "3212333");
    EXPECT_EQ(played(3, {{"go", 1, 7}}, 4), "1212") << "a tag may outlast its frames";
    EXPECT_EQ(shown(sprite_scene("image: k.aseprite"), 3), "000");
    EXPECT_EQ(shown(sprite_scene("image: k.aseprite", "clip: go"), 3), "121");
}

TEST_F(AsepriteScene, TagsInsideATagPlayAsInTheEditor) {
    EXPECT_EQ(played(4, {{"all", 0, 3}, {"hit", 1, 2, 0, 2}}, 8), "01212301");
    EXPECT_EQ(played(4, {{"all", 0, 3, 1}, {"hit", 1, 2, 0, 2}}, 8), "32121032");
    EXPECT_EQ(played(5, {{"all", 0, 4}, {"sway", 1, 3, 2}}, 8), "01232140");
    EXPECT_EQ(played(5, {{"all", 0, 4, 2}, {"back", 1, 3, 1, 2}}, 16), "0321321412312303");
    EXPECT_EQ(played(5, {{"all", 0, 4, 2}, {"sway", 1, 3, 2}}, 14), "01232143212301");
    EXPECT_EQ(played(4, {{"all", 0, 3, 0, 1}, {"deep", 1, 1, 0, 3}, {"hit", 1, 2, 0, 2}}, 11), "01112111233");
    EXPECT_EQ(played(5, {{"all", 0, 4}, {"a", 0, 2, 0, 2}, {"b", 2, 3, 1}}, 10), "0120123240");
    EXPECT_EQ(played(3, {{"walk", 0, 2}, {"back", 0, 2, 1}}, 4), "0120") << "the same frames are an alternative";
}

TEST_F(AsepriteScene, LayersAreChosenForSpritesTilesWallsAndParallax) {
    write(1);
    EXPECT_EQ(shown(sprite_scene("sheet: k.aseprite, layers: flash"), 1), "9");
    EXPECT_EQ(shown(sprite_scene("image: k.aseprite, layers: [body]"), 1), "0");
    EXPECT_EQ(shown(tile_scene("top: k.aseprite, layers: [flash, body]"), 1), "9");
    EXPECT_EQ(shown(tile_scene("top: k.aseprite, side: {image: k.aseprite, layers: flash}"), 1), "9");
    EXPECT_EQ(shown("parallax: [{image: k.aseprite, layers: flash}]", 1), "9");
    EXPECT_EQ(workspace.errors_of(sprite_scene("sheet: k.aseprite, layers: flsh")),
              "scene.yaml:1:22: error: 'k.aseprite' has no layer 'flsh' to draw; did you mean 'flash'?\n");
    EXPECT_THAT(workspace.errors_of(sprite_scene("sheet: k.aseprite, layers: []")), HasSubstr("'layers' must be"));
    workspace.write("k.png", Image({8, 8}, shade(0)));
    EXPECT_THAT(workspace.errors_of(sprite_scene("image: k.png, layers: body")), HasSubstr("'k.png' has no layers"));
}

TEST_F(AsepriteScene, ASliceGivesThePivot) {
    write(3, {slice("hit", {{0, {5, 5}, {0, 0}}}), slice("pivot", {{0, {1, 2}, {1, 1}}, {2, {-3, 0}, {0, 7}}}, true)});
    for (const auto& [frame, pivot] : {std::pair(1, "[2, 3]"), {2, "[-3, 7]"}}) {
        workspace.write("plain.png", Image({8, 8}, shade(frame)));
        EXPECT_TRUE(same(picture_of(sprite_scene("sheet: k.aseprite", fmt::format("frame: {}", frame))),
                         picture_of(sprite_scene(fmt::format("image: plain.png, pivot: {}", pivot))), workspace));
    }
}

TEST_F(AsepriteScene, ATiledTilesetShowsTheFirstFrame) {
    write(2);
    workspace.write("m.tmx",
                    "<map orientation='isometric' width='1' height='1' tilewidth='8' tileheight='4'>"
                    "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'><image source='k.aseprite'/></tileset>"
                    "<layer width='1' height='1'><data encoding='csv'>1</data></layer></map>");
    EXPECT_EQ(shown("map: m.tmx", 2), "00");
}

TEST_F(AsepriteScene, AFileThatCannotBeReadGivesOneError) {
    const std::string scene = sprite_scene("sheet: k.aseprite", "clip: go");
    EXPECT_EQ(workspace.errors_of(scene), "scene.yaml:1:22: error: cannot read 'k.aseprite': no such file\n");
    write(2);
    workspace.write("k.aseprite", workspace.read("k.aseprite").substr(0, 200));
    EXPECT_EQ(workspace.errors_of(scene),
              "scene.yaml:1:22: error: 'k.aseprite' is damaged or cut short; save it again\n");
}

}  // namespace
}  // namespace laige::test::ase
