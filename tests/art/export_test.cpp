#include <nlohmann/json.hpp>

#include "art/art_stage.hpp"

// Sheets as exporters write them under their options.
namespace laige::test {
namespace {

using Json = nlohmann::ordered_json;
using testing::AllOf;
using testing::HasSubstr;

/// A frame's name, and the shade that it shows.
using NamedShades = std::vector<std::pair<std::string, int>>;

Json box(int x, int y) {
    return {{"x", x}, {"y", y}, {"w", 8}, {"h", 8}};
}

Json tag(const std::string& name, int from, int to, int repeat = 0) {
    return {{"name", name}, {"from", from}, {"to", to}, {"direction", "forward"}, {"repeat", std::to_string(repeat)}};
}

Json packed_sheet(const NamedShades& frames) {
    Json sheet{{"frames", Json::array()}, {"meta", {{"image", "strip.png"}}}};
    for (const auto& [name, index] : frames) {
        sheet["frames"].push_back({{"filename", name},
                                   {"frame", box(8 * index, 0)},
                                   {"spriteSourceSize", box(0, 0)},
                                   {"sourceSize", {{"w", 8}, {"h", 8}}}});
    }
    return sheet;
}

/// The names get Aseprite's default title and extension, unless `as_given`.
Json aseprite_sheet(NamedShades frames, const std::vector<Json>& tags, bool as_given = false) {
    for (auto& [name, index] : frames) name = as_given ? name : fmt::format("hero {}.aseprite", name);
    Json sheet = packed_sheet(frames);
    for (Json& frame : sheet["frames"]) frame["duration"] = 100;
    sheet["meta"]["frameTags"] = tags;
    return sheet;
}

const NamedShades four_frames{{"0", 0}, {"1", 1}, {"2", 2}, {"3", 3}};

class Exports : public ArtStage {
protected:
    Exports() {
        Image strip({80, 8}, transparent);
        for (int at = 0; at < 640; ++at) strip.pixels[at] = shade(at % 80 / 8);
        workspace.write("strip.png", strip);
    }

    std::string scene_of(const Json& sheet, const std::string& clip, const std::string& sprite = "") {
        workspace.write("s.json", sheet.is_string() ? sheet.get<std::string>() : sheet.dump(1));
        return sprite_scene("sheet: s.json, " + sprite, clip.empty() ? "" : "clip: " + clip);
    }

    std::string played(const Json& sheet, const std::string& clip, int steps, const std::string& sprite = "") {
        return shown(scene_of(sheet, clip, sprite), steps);
    }

    std::string errors(const Json& sheet, const std::string& clip = "", const std::string& sprite = "") {
        return workspace.errors_of(scene_of(sheet, clip, sprite));
    }
};

TEST_F(Exports, ATagWithRepeatsPlaysThemInsideAnother) {
    const Json sheet = aseprite_sheet(four_frames, {tag("all", 0, 3), tag("hit", 1, 2, 2)});
    EXPECT_EQ(played(sheet, "all", 7), "0121230");
    EXPECT_EQ(played(sheet, "hit", 6), "121222");
}

TEST_F(Exports, SplitTagsGiveEachTagItsOwnFrames) {
    const std::vector tags{tag("attack", 1, 3), tag("hit2", 2, 2, 2), tag("idle", 5, 6)};
    const NamedShades marked{{"#attack 0", 1}, {"#attack 1", 2}, {"#attack 2", 3},
                             {"#hit2", 2},     {"#idle 0", 5},   {"#idle 1", 6}};
    const NamedShades counted{{"0", 1}, {"1", 2}, {"2", 3}, {"0", 2}, {"0", 5}, {"1", 6}};
    for (Json sheet : {aseprite_sheet(marked, tags), aseprite_sheet(counted, tags, true)}) {
        EXPECT_EQ(played(sheet, "attack", 5), "12231");
        EXPECT_EQ(played(sheet, "hit2", 2), "22");
        EXPECT_EQ(played(sheet, "idle", 3), "565");
        // A slice's keys count the artist's frames too. This pivot takes a frame out of view.
        const Json origin{{"x", 0}, {"y", 0}};
        sheet["meta"]["slices"][0]["keys"] = {{{"frame", 0}, {"bounds", box(0, 0)}, {"pivot", origin}},
                                              {{"frame", 6}, {"bounds", box(500, 0)}, {"pivot", origin}}};
        EXPECT_EQ(played(sheet, "idle", 3), "5.5");
    }
    const Json one_tag = aseprite_sheet({{"#idle 0", 5}, {"#idle 1", 6}}, tags);
    EXPECT_EQ(played(one_tag, "idle", 3), "565");
    EXPECT_THAT(errors(one_tag, "attack"), HasSubstr("unknown clip"));
}

TEST_F(Exports, OtherItemFilenamesAreNoSignOfAnOption) {
    const std::vector tags{tag("all", 0, 3), tag("idle", 0, 1), tag("walk", 2, 3)};
    for (const auto& names : std::vector<std::array<std::string, 4>>{
             {"1", "2", "3", "4"},
             {"0", "1", "0", "1"},
             {"", "", "", ""},
             {"idle_0", "idle_1", "walk_0", "walk_1"},
             {"k 1.aseprite", "k 2.aseprite", "k 3.aseprite", "k 4.aseprite"},
             {"k #idle 0.ase", "k #idle 1.ase", "k #walk 0.ase", "k #walk 1.ase"},
             {"k #idle 0.ase", "k #idle 1.ase", "k #walk 2.ase", "k #walk 3.ase"},
             {"k #2 (big) 0.ase", "k #2 (big) 1.ase", "k #2 (big) 2.ase", "k #2 (big) 3.ase"}}) {
        const Json sheet = aseprite_sheet({{names[0], 0}, {names[1], 1}, {names[2], 2}, {names[3], 3}}, tags, true);
        EXPECT_EQ(played(sheet, "walk", 3) + played(sheet, "all", 4), "2320123") << names[2];
    }
}

TEST_F(Exports, FramesThatAToolHasReorderedPlayByTheirNumbers) {
    Json sheet = aseprite_sheet({{"2", 2}, {"0", 0}, {"3", 3}, {"1", 1}}, {});
    sheet["frames"][0]["duration"] = 200;
    EXPECT_EQ(played(sheet, "", 6), "012230");
    sheet["meta"]["frameTags"] = {tag("walk", 1, 2), tag("fall", 3, 3)};
    EXPECT_EQ(played(sheet, "walk", 4), "1221");
    EXPECT_EQ(shown(sprite_scene("sheet: s.json", "frame: 0"), 1), "2");
}

TEST_F(Exports, DroppedFramesNameTheOptionIfTheyMoveATag) {
    const auto option = HasSubstr("Ignore Empty");
    const NamedShades gap{{"0", 0}, {"1", 1}, {"3", 3}, {"4", 4}, {"5", 5}};
    EXPECT_THAT(errors(aseprite_sheet(gap, {tag("walk", 3, 4)}), "walk"),
                AllOf(option, HasSubstr("from 'hero 1' to 'hero 3'")));
    EXPECT_THAT(errors(aseprite_sheet(gap, {tag("walk", 3, 4)}, true)), option);
    EXPECT_THAT(errors(aseprite_sheet({{"1", 1}, {"2", 2}, {"3", 3}}, {tag("walk", 1, 1)})), option);
    EXPECT_THAT(errors(aseprite_sheet({{"1", 1}, {"2", 2}, {"3", 3}}, {tag("walk", 1, 2)})), option);
    EXPECT_THAT(errors(aseprite_sheet(four_frames, {tag("walk", 1, 4)})), option);
    EXPECT_THAT(errors(aseprite_sheet({{"#a 0", 0}, {"#b 0", 2}, {"#b 1", 3}, {"#c", 0}},
                                      {tag("a", 0, 1), tag("b", 2, 3), tag("c", 0, 0)})),
                option);
    EXPECT_EQ(played(aseprite_sheet(gap, {tag("walk", 0, 1)}), "walk", 3), "010");
    EXPECT_EQ(played(aseprite_sheet(gap, {}), "", 5), "01345");
}

TEST_F(Exports, SplitLayersNameTheOption) {
    const NamedShades layers{{"(body) 0", 0}, {"(body) 1", 1}, {"(hat) 0", 2}, {"(hat) 1", 3}};
    EXPECT_THAT(errors(aseprite_sheet(layers, {tag("walk", 0, 1)})), HasSubstr("Split Layers"));
    const NamedShades sprites{{"a 0.ase", 0}, {"a 1.ase", 1}, {"b 0.ase", 2}, {"b 1.ase", 3}};
    EXPECT_THAT(errors(aseprite_sheet(sprites, {tag("a", 0, 1), tag("b", 1, 1)}, true)),
                HasSubstr("export one sprite"));
}

TEST_F(Exports, ASplitGridGivesStillCellsOrNamesTheOption) {
    const auto split = [](const NamedShades& cells, const std::vector<Json>& tags) {
        Json sheet = aseprite_sheet(cells, tags);
        for (std::size_t cell = 1; cell < cells.size(); cell += 2)
            sheet["frames"][cell]["spriteSourceSize"] = box(8, 0);
        return sheet;
    };
    const NamedShades animated{{"0", 0}, {"0", 1}, {"1", 2}, {"1", 3}};
    const auto option = HasSubstr("Split Grid");
    EXPECT_THAT(errors(split(animated, {})), option);
    EXPECT_THAT(errors(split(animated, {tag("walk", 0, 1)})), option);
    EXPECT_THAT(errors(aseprite_sheet(animated, {tag("walk", 0, 1)})), option);
    EXPECT_THAT(errors("{\"frames\": {\"a\": {\"frame\": {\"x\": 0}},\n\"a\": {\"frame\": {\"x\": 8}}}}"),
                AllOf(option, HasSubstr("s.json:2:1: error: two frames are named 'a'")));
    EXPECT_EQ(played(split({{"", 0}, {"", 1}}, {}), "", 2), "00");
    EXPECT_TRUE(same(picture_of(sprite_scene("sheet: s.json", "frame: 1")),
                     picture_of(sprite_scene("image: strip.png, rect: [8, 0, 8, 8]")), workspace));
}

TEST_F(Exports, TheSecondTagOfANameIsNumbered) {
    const Json sheet =
        aseprite_sheet(four_frames, {tag("fall", 0, 0), tag("fall", 1, 1), tag("fall#2", 2, 2), tag("fall", 3, 3)});
    EXPECT_EQ(
        played(sheet, "fall", 1) + played(sheet, "fall#2", 1) + played(sheet, "fall#3", 1) + played(sheet, "fall#4", 1),
        "0213");
}

TEST_F(Exports, AKeyMayRepeatWithTheSameValue) {
    const std::string text = aseprite_sheet(four_frames, {}).dump();
    const std::string frame = R"("frame":{"x":8,"y":0,"w":8,"h":8})";
    EXPECT_EQ(played(replaced(text, frame, frame + ",\n" + replaced(frame, ",", " ,\n") + "," + frame), "", 4), "0123");
    const std::string notes = R"("strip.png","a\"{,":["}","]"],"a\"{,":["}","]"],"image":"strip.png")";
    EXPECT_EQ(played(replaced(text, R"("strip.png")", notes), "", 4), "0123");
    EXPECT_THAT(errors(replaced(text, frame, frame + ",\n" + replaced(frame, "8", "9"))),
                HasSubstr("s.json:2:1: error: 'frame' is given twice"));
}

TEST_F(Exports, AStalePathFindsThePictureBesideTheSheet) {
    Json sheet = aseprite_sheet(four_frames, {});
    sheet["meta"]["image"] = "../export/strip.png";
    EXPECT_EQ(played(sheet, "", 2), "01");
    sheet["meta"]["image"] = "old name.png";
    EXPECT_THAT(errors(sheet), HasSubstr("cannot read 'old name.png'"));
    workspace.write("s.png", workspace.read("strip.png"));
    sheet["meta"]["size"] = {{"w", 80}, {"h", 8}};
    EXPECT_EQ(played(sheet, "", 2), "01");
    sheet["meta"]["size"]["w"] = 40;
    EXPECT_THAT(errors(sheet), HasSubstr("cannot read 'old name.png'")) << "the namesake is another picture";
    workspace.write("art/strip.png", Image({80, 8}, shade(7)));
    sheet["meta"]["image"] = "art/strip.png";
    EXPECT_EQ(played(sheet, "", 1), "7") << "a path that holds comes first";
}

TEST_F(Exports, ACroppedFramesPivotCountsInTheCrop) {
    Json sheet = packed_sheet({{"a.png", 1}});
    sheet["frames"][0]["spriteSourceSize"] = box(27, 32);
    const std::string plain = "image: strip.png, rect: [8, 0, 8, 8]";
    EXPECT_TRUE(same(picture_of(scene_of(sheet, "")), picture_of(sprite_scene(plain)), workspace));
    sheet["frames"][0]["pivot"] = {{"x", 0.25}, {"y", -0.5}};
    EXPECT_TRUE(same(picture_of(scene_of(sheet, "")), picture_of(sprite_scene(plain + ", pivot: [2, -4]")), workspace));
}

TEST_F(Exports, AllPagesOfAMultipackAreRead) {
    Json first = packed_sheet({{"walk_2.png", 2}, {"walk_0.png", 0}});
    Json second = packed_sheet({{"walk_1.png", 0}});
    first["meta"]["related_multi_packs"] = {"t.json"};
    second["meta"] = {{"image", "t.png"}, {"related_multi_packs", {"./s.json"}}};
    EXPECT_THAT(errors(first), HasSubstr("cannot read 't.json'"));
    workspace.write("t.png", Image({8, 8}, shade(1)));
    workspace.write("t.json", second.dump());
    EXPECT_EQ(played(first, "walk", 4), "0120");

    first["animations"]["go"] = {"walk_0.png", "walk_2.png"};
    second["animations"]["go"] = {"walk_1.png"};
    workspace.write("t.json", second.dump());
    EXPECT_EQ(played(first, "go", 4), "0120") << "each page lists its part";
    first["animations"]["go"] = {"walk_2.png", "walk_1.png", "walk_1.png"};
    EXPECT_EQ(played(first, "go", 4), "2112");

    ASSERT_EQ(run_laige(workspace, {"bake", "scene.yaml", "--depfile", "pack.d"}).status, 0);
    EXPECT_THAT(workspace.read("pack.d"), AllOf(HasSubstr("t.json"), HasSubstr("t.png")));
}

TEST_F(Exports, NumberedNamesMakeClipsInTheOrderOfTheirNumbers) {
    const Json sheet = packed_sheet({{"walk/0010.png", 2},
                                     {"run_10.png", 5},
                                     {"tree1.png", 9},
                                     {"walk/0001.png", 0},
                                     {"run_9.png", 4},
                                     {"walk/0002.png", 1},
                                     {"elf/jump (2)", 7},
                                     {"elf/jump (1)", 6}});
    EXPECT_EQ(played(sheet, "walk", 4), "0120");
    EXPECT_EQ(played(sheet, "run", 3), "454");
    EXPECT_EQ(played(sheet, "elf/jump", 3), "676");
    EXPECT_EQ(played(sheet, "run", 4, "ms: 200"), "4455");
    EXPECT_EQ(played(sheet, "", 2), "22");
    EXPECT_THAT(errors(sheet, "tree"), HasSubstr("unknown clip"));
    EXPECT_EQ(played(packed_sheet({{"3.png", 3}, {"1.png", 1}, {"2.png", 2}}), "", 4, "ticks: 1"), "1231");
    EXPECT_EQ(played(aseprite_sheet(four_frames, {}), "", 4, "frames: [3, 1], ticks: [1, 2]"), "3113");
}

TEST_F(Exports, AClipListsFramesByName) {
    const Json sheet = packed_sheet({{"hit.png", 4}, {"1-up.png", 5}, {"rest.png", 6}});
    EXPECT_EQ(played(sheet, "c", 4, "clips: {c: {frames: [rest.png, 1-up, 0]}}"), "6546");
    EXPECT_EQ(played(sheet, "", 1, "directions: {+x: rest, +y: rest, -x: rest, -y: rest}"), "6");
    EXPECT_THAT(errors(sheet, "", "frames: [rst.png]"), HasSubstr("unknown frame 'rst.png'; did you mean 'rest.png'?"));
}

}  // namespace
}  // namespace laige::test
