#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/pictures.hpp"
#include "support/process.hpp"

// The tests pack their own sheets, and compare with the frames as the artist drew them.
namespace laige::test {
namespace {

using Json = nlohmann::ordered_json;
using testing::HasSubstr;

constexpr glm::ivec2 canvas{14, 18};
constexpr int frame_count = 4;
/// Neither their letters nor their numbers sort them into this order.
const std::array<std::string, frame_count> frame_names{"k 9.png", "k 10.png", "k 2.png", "a.png"};
constexpr std::array frame_milliseconds{70, 125, 33, 200};

struct Packing {
    const char* name = "";
    bool array = false;
    bool trimmed = false;
    bool rotated = false;
    int inner_padding = 0;
};

std::ostream& operator<<(std::ostream& out, const Packing& packing) {
    return out << packing.name;
}

glm::ivec2 ink_corner(int frame) {
    return {1 + frame, 5 - frame};
}
glm::ivec2 ink_size(int frame) {
    return {5 + frame, 11 - frame};
}

/// No two pixels are alike, and red tells the frame.
Image drawn_frame(int frame) {
    const auto level = [](int value) { return static_cast<std::uint8_t>(value); };
    Image image(canvas, transparent);
    for (int y = 0; y < ink_size(frame).y; ++y) {
        for (int x = 0; x < ink_size(frame).x; ++x)
            image[ink_corner(frame) + glm::ivec2(x, y)] = {level(50 * (frame + 1)), level(x * 25), level(y * 20), 255};
    }
    return image;
}

Json json_rect(glm::ivec2 corner, glm::ivec2 size) {
    return {{"x", corner.x}, {"y", corner.y}, {"w", size.x}, {"h", size.y}};
}

class Sheets : public testing::Test {
protected:
    Sheets() {
        for (int frame = 0; frame < frame_count; ++frame)
            workspace.write(fmt::format("{}.png", frame), drawn_frame(frame));
    }

    /// Writes the image, whose gaps are white so that a wrong cut shows.
    Json pack(const Packing& packing = {.array = true, .trimmed = true}) const {
        Image page({100, 30}, Colour());
        Json frames;
        for (int frame = 0; frame < frame_count; ++frame) {
            const glm::ivec2 corner = packing.trimmed ? ink_corner(frame) : glm::ivec2(0);
            const glm::ivec2 size = packing.trimmed ? ink_size(frame) : canvas;
            const glm::ivec2 place(76 - 24 * frame, 3);
            const Image drawn = drawn_frame(frame);
            for (int i = 0; i < size.x * size.y; ++i) {
                const glm::ivec2 at(i % size.x, i / size.x);
                // Turned clockwise, the top row becomes the right column.
                page[place + (packing.rotated ? glm::ivec2(size.y - 1 - at.y, at.x) : at)] = drawn[corner + at];
            }
            Json entry{{"frame", json_rect(place - packing.inner_padding, size + 2 * packing.inner_padding)},
                       {"rotated", packing.rotated},
                       {"trimmed", packing.trimmed},
                       {"spriteSourceSize", json_rect(corner, size)},
                       {"sourceSize", {{"w", canvas.x}, {"h", canvas.y}}},
                       {"duration", frame_milliseconds.at(frame)}};
            if (packing.array) entry["filename"] = frame_names.at(frame);
            (packing.array ? frames[frame] : frames[frame_names.at(frame)]) = entry;
        }
        workspace.write("art/page.png", page);
        return {{"frames", frames}, {"meta", {{"image", "page.png"}, {"scale", "1"}}}};
    }

    std::string scene_for(const std::string& sheet, const std::string& sprite = "", const std::string& object = "") {
        workspace.write("art/k.json", sheet);
        return fmt::format("sprites:\n  k: {{sheet: art/k.json, {}}}\nobjects: [{{sprite: k, at: [0, 0], {}}}]\n",
                           sprite, object);
    }

    Image picture_of(const std::string& scene) {
        World world = must(World::create(workspace.bake(scene)));
        return draw(world, camera);
    }

    Image plain(int frame, const std::string& sprite = "") {
        return picture_of(
            fmt::format("sprites: {{k: {{image: {}.png, {}}}}}\nobjects: [{{sprite: k, at: [0, 0]}}]", frame, sprite));
    }

    Image packed(const Json& sheet, int frame, const std::string& sprite = "") {
        return picture_of(scene_for(sheet.dump(1, '\t'), sprite, fmt::format("frame: {}", frame)));
    }

    /// A digit for each of the rising ticks.
    std::string frames_at(const std::string& scene, const std::vector<int>& ticks) {
        World world = must(World::create(workspace.bake(scene)));
        std::string shown;
        for (const int tick : ticks) {
            world.tick(static_cast<std::uint32_t>(tick - world.ticks()));
            shown += std::to_string(std::ranges::max(draw(world, camera).pixels, {}, &Colour::r).r / 50 - 1);
        }
        return shown;
    }

    /// With each frame a tick long.
    std::string played(Json sheet, const std::string& sprite = "") {
        for (Json& frame : sheet["frames"]) frame["duration"] = 100;
        return frames_at("tick_rate: 10\n" + scene_for(sheet.dump(), sprite, "clip: go"), {0, 1, 2, 3, 4, 5, 6, 7, 8});
    }

    Json tagged(Json tag) const {
        Json sheet = pack();
        tag.emplace("name", "go");
        tag.emplace("from", 1);
        tag.emplace("to", 3);
        sheet["meta"]["frameTags"] = Json::array({tag});
        return sheet;
    }

    const Camera camera{{0, 0}, 1, {48, 48}};
    Workspace workspace;
};

class SheetForms : public Sheets, public testing::WithParamInterface<Packing> {};

TEST_P(SheetForms, ShowThePlainFramesInFileOrder) {
    const Json sheet = pack(GetParam());
    for (int frame = 0; frame < frame_count; ++frame) {
        ASSERT_EQ(48 * 48 - count_of(plain(frame), transparent), ink_size(frame).x * ink_size(frame).y);
        EXPECT_TRUE(packed(sheet, frame) == plain(frame)) << frame;
        EXPECT_TRUE(packed(sheet, frame, "pivot: [3, 4]") == plain(frame, "pivot: [3, 4]")) << frame;
    }
}

INSTANTIATE_TEST_SUITE_P(, SheetForms,
                         testing::Values(Packing{"Hash"}, Packing{"Array", true}, Packing{"TrimmedHash", false, true},
                                         Packing{"TrimmedArray", true, true}, Packing{"Rotated", false, false, true},
                                         Packing{"TrimmedAndRotated", true, true, true},
                                         Packing{"Padded", false, false, false, 2},
                                         Packing{"TrimmedAndPadded", true, true, false, 1}),
                         testing::PrintToStringParamName());

TEST_F(Sheets, PivotsAreSharesOfTheUntrimmedFrameAndGiveWayToTheScenes) {
    Json sheet = pack({.array = true, .trimmed = true, .rotated = true});
    sheet["frames"][0]["pivot"] = {{"x", 0.5}, {"y", 0.5}};
    sheet["frames"][1]["anchor"] = {{"x", 1}, {"y", 0}};
    EXPECT_TRUE(packed(sheet, 0) == plain(0, "pivot: [7, 9]"));
    EXPECT_TRUE(packed(sheet, 1) == plain(1, "pivot: [14, 0]"));
    EXPECT_TRUE(packed(sheet, 1, "pivot: [2, 3]") == plain(1, "pivot: [2, 3]"));
}

TEST_F(Sheets, ASlicesPivotHoldsUntilItsNextKey) {
    Json sheet = pack();
    sheet["meta"]["slices"] = Json::parse(R"([
        {"name": "hit", "keys": [{"frame": 0, "bounds": {"x": 9, "y": 9, "w": 2, "h": 2}}]},
        {"name": "feet", "keys": [
            {"frame": 0, "bounds": {"x": 2, "y": 10, "w": 8, "h": 8}, "pivot": {"x": 3, "y": 4}},
            {"frame": 2, "bounds": {"x": 1, "y": 1, "w": 8, "h": 8}, "pivot": {"x": 0, "y": 2}}]}])");
    for (int frame = 0; frame < frame_count; ++frame)
        EXPECT_TRUE(packed(sheet, frame) == plain(frame, frame < 2 ? "pivot: [5, 14]" : "pivot: [1, 3]")) << frame;
}

TEST_F(Sheets, WithoutTagsAllFramesPlayForTheirOwnTimes) {
    // They end at 70, 195, 228 and 428 ms, and a tick is 16.67 ms. A thousand loops are 25,680 ticks.
    const std::string scene = scene_for(pack().dump());
    EXPECT_EQ(frames_at(scene, {0, 4, 5, 11, 12, 13, 14, 25, 26, 25'679, 25'680, 25'684, 25'685}), "0011223303001");
    EXPECT_EQ(frames_at("tick_rate: 1000\n" + scene, {69, 70, 194, 195, 227, 228, 427, 428}), "01122330");
    EXPECT_EQ(frames_at(scene_for(pack().dump(), "ticks: 2"), {0, 1, 2, 4, 6, 8}), "001230");
    EXPECT_EQ(frames_at(scene_for(pack().dump(), "", "frame: 2"), {0, 5, 14}), "222");
}

TEST_F(Sheets, TagsPlayInEachDirectionAndStopAfterTheirRepeats) {
    EXPECT_EQ(played(tagged({{"direction", "forward"}})), "123123123");
    EXPECT_EQ(played(tagged({{"direction", "reverse"}})), "321321321");
    EXPECT_EQ(played(tagged({{"direction", "pingpong"}})), "123212321");
    EXPECT_EQ(played(tagged({{"direction", "pingpong_reverse"}})), "321232123");
    EXPECT_EQ(played(tagged({{"direction", "forward"}, {"repeat", "2"}})), "123123333");
    EXPECT_EQ(played(tagged({{"direction", "reverse"}, {"repeat", 1}})), "321111111");
    EXPECT_EQ(played(tagged({{"direction", "pingpong"}, {"repeat", "2"}})), "123211111");
    EXPECT_EQ(played(tagged({{"direction", "pingpong_reverse"}, {"repeat", "3"}})), "321232111");
    EXPECT_EQ(played(tagged({{"direction", "pingpong"}, {"repeat", "3"}, {"to", 1}})), "111111111");
}

TEST_F(Sheets, ClipsKeepEachFramesTimeUnlessTheSceneGivesOne) {
    const Json sheet = tagged({{"direction", "reverse"}});
    const auto timed = [&](const std::string& sprite, const std::string& object) {
        return "tick_rate: 1000\n" + scene_for(sheet.dump(), sprite, object);
    };
    EXPECT_EQ(frames_at(timed("", "clip: go"), {199, 200, 232, 233, 357, 358}), "322113");
    EXPECT_EQ(frames_at(timed("", ""), {0, 100, 300}), "000");
    EXPECT_EQ(frames_at(timed("clips: {own: {frames: [2, 0]}}", "clip: own"), {32, 33, 102, 103}), "2002");
    EXPECT_EQ(played(sheet, "ticks: 2"), "332211332");
    EXPECT_EQ(played(sheet, "clips: {go: {frames: 0-1, ticks: 3}}"), "000111000");
}

TEST_F(Sheets, TexturePackersAnimationsGoByNameAndNothingPlaysUnasked) {
    Json sheet = pack({});
    for (Json& frame : sheet["frames"]) frame.erase("duration");
    EXPECT_EQ(frames_at(scene_for(sheet.dump()), {0, 7, 13}), "000");
    sheet["animations"]["go"] = {"a.png", "k 9.png", "k 2.png"};
    EXPECT_EQ(frames_at(scene_for(sheet.dump(), "", "clip: go"), {5, 6, 12, 18}), "3023");
}

TEST_F(Sheets, OtherSpellingsGiveTheSamePack) {
    const Json sheet = pack();
    const auto clean = workspace.bytes_of(scene_for(sheet.dump()));
    const auto same = [&](const std::string& text) { return workspace.bytes_of(scene_for(text)) == clean; };
    EXPECT_TRUE(same("\xEF\xBB\xBF" + sheet.dump(2) + "\r\n"));
    EXPECT_TRUE(same(replaced(sheet.dump(), "page.png", R"(C:\\Users\\ann\\page.png)")));
    EXPECT_TRUE(same(replaced(sheet.dump(), "page.png", R"(..\/art\/page.png)")));
    EXPECT_TRUE(same(replaced(sheet.dump(), "a.png", R"(\ud83d\ude00.png)")));
    EXPECT_TRUE(same(Json{{"textures", {{{"image", "page.png"}, {"frames", sheet["frames"]}}}}}.dump()));
}

TEST_F(Sheets, ErrorsNameTheirPlace) {
    pack();
    const std::string good = R"({"frames": {
	"a": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}},
"meta": {"image": "page.png",
"frameTags": [{"name": "go", "from": 0, "to": 0, "direction": "forward"}]}})";
    ASSERT_EQ(workspace.errors_of(scene_for(good)), "");
    const auto errors = [&](std::string_view from, std::string_view to) {
        return workspace.errors_of(scene_for(replaced(good, from, to), "", "clip: go"));
    };
    const auto only = [](const std::string& start) {
        return testing::AllOf(testing::MatchesRegex("art/k.json:" + start + ".*\n"), testing::Contains('\n').Times(1));
    };
    EXPECT_THAT(errors("\"x\": 0,", "\"x\": 0;"), only("2:24: error: this is not valid JSON"));
    EXPECT_THAT(errors("\"x\": 0", "\"x\": 99"), only("2:17: error: the rectangle .* is not inside"));
    EXPECT_THAT(errors("\"w\": 8", "\"w\": -8"), only("2:39: error: 'w' must be a whole number"));
    EXPECT_THAT(errors("\"frame\"", "\"rect\""), only("2:7: error: 'frame' is missing"));
    EXPECT_THAT(errors("page.png", "paeg.png"), only("3:19: error: cannot read .*did you mean 'art.page.png'"));
    EXPECT_THAT(errors("\"to\": 0", "\"to\": 1"), only("4:47: error: the tag ends at frame 1"));
    EXPECT_THAT(errors("forward", "backward"), only("4:63: error: unknown direction"));
    EXPECT_THAT(errors("frames", "layers"), only("1:1: error: this is not a sprite sheet"));
    EXPECT_THAT(workspace.errors_of(scene_for(good, "image: 0.png")), HasSubstr("'sheet' gives the frames already"));
    EXPECT_THAT(workspace.errors_of(scene_for(good, "", "frame: 1")), HasSubstr("the sprite's last is 0"));
    EXPECT_THAT(workspace.errors_of("sprites: {k: {sheet: 0.png}}"),
                HasSubstr("scene.yaml:1:22: error: '0.png' is not"));
}

TEST_F(Sheets, TheDepfileListsTheSheetAndItsImage) {
    workspace.write("scene.yaml", scene_for(pack().dump()));
    ASSERT_EQ(run_laige(workspace, {"bake", "scene.yaml", "--depfile", "pack.d"}).status, 0);
    EXPECT_THAT(workspace.read("pack.d"), testing::AllOf(HasSubstr("art/k.json"), HasSubstr("art/page.png")));
}

}  // namespace
}  // namespace laige::test
