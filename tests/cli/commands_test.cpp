#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/pictures.hpp"
#include "support/process.hpp"
#include "support/ray_cast.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

class Commands : public testing::Test {
protected:
    Commands() { workspace.write("scene.yaml", small_scene); }

    /// What a command that must succeed prints.
    std::string run(const std::vector<std::string>& arguments) const {
        const Outcome outcome = run_laige(workspace, arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    }

    std::string refusal(int status, const std::vector<std::string>& arguments) const {
        const Outcome outcome = run_laige(workspace, arguments);
        EXPECT_EQ(outcome.status, status) << outcome.err;
        return outcome.err;
    }

    Image render(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"render", "-o", "out.png"});
        run(arguments);
        return must(read_image(workspace / "out.png"));
    }

    SmallWorkspace workspace;
};

TEST_F(Commands, APackIsDrawnWithoutItsSourcesAndWithEdits) {
    Maker maker(1);
    Model model = maker.terrain(0, 3);
    maker.populate(model, 10);
    workspace.write("scene.yaml", scene_of(model, workspace));
    run({"bake", "scene.yaml"});
    for (const auto& entry : std::filesystem::directory_iterator(workspace.folder())) {
        if (entry.path().filename() != "pack.bin") std::filesystem::remove_all(entry);
    }
    workspace.write(
        "edits.yaml",
        "- {tilemap: ground0, cell: [-1, 2], tile: paint1, height: 4}\n- {tilemap: ground0, cell: [3, 3], tile: null}");
    model.grounds[0].columns[{-1, 2}] = {1, 4};
    model.grounds[0].columns.erase({3, 3});
    // Wider than the parts that it is drawn in.
    const Image picture = render({"pack.bin", "--size", "4200x300", "--center", "-0.5,2", "--zoom", "1.5", "--tick",
                                  "9", "--edits", "edits.yaml"});
    EXPECT_TRUE(equals_truth(picture, cast_rays(model, {{-0.5, 2}, 1.5, {4200, 300}}), workspace));
}

TEST_F(Commands, WithoutASizeTheWholeSceneIsDrawn) {
    const Image picture = render({"scene.yaml"});
    // From cell (0, 0)'s left corner to cell (2, 0)'s right, and from the hill's back corner to the front wall's foot.
    EXPECT_EQ(picture.size, glm::ivec2(128, 80));
    EXPECT_EQ((picture[{0, 0}]), transparent);
    EXPECT_EQ((render({"scene.yaml", "--background", "#10203080"})[{0, 0}]), (Colour{16, 32, 48, 128}));
}

TEST_F(Commands, TheWholeSceneTakesInWhatParallaxMoves) {
    workspace.write("scene.yaml",
                    "tiles: {t: {top: art/turf.png}}\ntilemaps: [{cells: t}]\nparallax: [{image: art/pawn.png, factor: "
                    "0.5, offset: [6, 0]}]");
    EXPECT_EQ(count_of(render({"scene.yaml"}), red), 8 * 12);
}

TEST_F(Commands, TheQuickBenchmarksGiveTheirRows) {
    for (const auto& [name, row] : {std::pair("depth-table", "edit-10000 rebuild"), {"picking", "visible laige"}}) {
        std::string rows;
        const json report = json::parse(run({"bench", name, "--json", "--repeats", "1"}));
        for (const json& each : report["rows"])
            rows += each["case"].get<std::string>() + " " + each["subject"].get<std::string>() + "\n";
        EXPECT_THAT(rows, HasSubstr(row));
    }
}

TEST_F(Commands, ABenchmarkCaseIsAMultipleOfItsBase) {
    const json rows = json::parse(run({"bench", "frame", "--case", "heights-40", "--json", "--repeats", "1"}))["rows"];
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_EQ(rows[0]["base"], "reference");
    EXPECT_DOUBLE_EQ(rows[0]["ratio_to_base"].get<double>(),
                     rows[0]["median_us"].get<double>() / rows[0]["base_median_us"].get<double>());
}

TEST_F(Commands, BenchmarkCasesAreChosenByNameOrElseByPrefix) {
    const auto rows_of = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--json", "--repeats", "1"});
        const json report = json::parse(run(arguments));
        std::string rows;
        for (const json& row : report["rows"])
            rows += row["case"].get<std::string>() + " " + row["subject"].get<std::string>() + ";";
        return rows;
    };
    EXPECT_THAT(rows_of({"bench", "frame", "--case", "reference"}), HasSubstr("reference radix-baseline;"));
    EXPECT_EQ(rows_of({"bench", "frame", "--case", "ref", "--alone"}), "reference laige;");
    EXPECT_EQ(rows_of({"bench", "picking", "--case", "visible", "--case", "gr"}), "grid laige;visible laige;");
    EXPECT_THAT(refusal(1, {"bench", "picking", "--case", "nothing"}), HasSubstr("the cases are: frame, grid"));
    EXPECT_THAT(refusal(1, {"bench", "load", "--case", "world"}), HasSubstr("--case"));
}

TEST_F(Commands, BenchDrawTimesTheUsersScene) {
    const json report =
        json::parse(run({"bench", "draw", "scene.yaml", "--size", "200x200", "--json", "--repeats", "2"}));
    EXPECT_THAT(report["notes"][0].get<std::string>(), StartsWith("OpenGL: "));
    const json& frame = report["rows"][0];
    const json& build = report["rows"][1];
    EXPECT_EQ(frame["repeats"], 2);
    EXPECT_GT(frame["draw_calls"], 0);
    EXPECT_GT(frame["instances"], 0);
    EXPECT_LT(build["median_us"], frame["median_us"]);
    EXPECT_THAT(refusal(2, {"bench", "--alone", "draw", "scene.yaml"}), HasSubstr("--alone"));
    EXPECT_THAT(refusal(2, {"bench"}), HasSubstr("required"));
}

TEST_F(Commands, AWholeSceneMayExceedTheLargestTarget) {
    workspace.write(
        "scene.yaml",
        "sprites: {p: {image: art/pawn.png}}\nobjects: [{sprite: p, at: [0, 0]}, {sprite: p, at: [600, -600]}]");
    run({"render", "scene.yaml", "-o", "wide.png"});
    // It is also wider than any image that laige reads.
    const std::string script =
        "from PIL import Image; i = Image.open('wide.png'); print(i.size, sorted(i.getcolors())[0])";
    EXPECT_EQ(Process(workspace, {"/usr/bin/python3", "-c", script}).wait().out,
              "(38408, 12) (192, (200, 40, 40, 255))\n");
}

TEST_F(Commands, PickPrintsALineForEachPixel) {
    workspace.write("scene.yaml", replaced(small_scene, "name: pawn, sprite: pawn, at: [0.5, 0.5]",
                                           R"(name: "a \"b\"\n", sprite: pawn, at: [2.5, 0.5])"));
    EXPECT_EQ(run({"pick", "scene.yaml", "--size=200x200", "--center=0,0", "--at", "100,116", "--at=90,140",
                   "--at=164,126", "--at=0,0"}),
              R"({"hit": "tile", "tilemap": "ground", "cell": [1, 1], "height": 2, "face": "top", "key": 2149580848}
{"hit": "tile", "tilemap": "ground", "cell": [1, 1], "height": 2, "face": "left", "key": 2149580848}
{"hit": "object", "name": "a \"b\"\n"}
{"hit": null}
)");
}

TEST_F(Commands, InspectListsContentsAndWritesPages) {
    run({"bake", "scene.yaml", "-o", "out/game.bin"});
    const json pack = json::parse(run({"inspect", "out/game.bin", "--json", "--pages", "pages"}));
    EXPECT_EQ(pack["bytes"], std::filesystem::file_size(workspace / "out/game.bin"));
    EXPECT_EQ(pack["scenes"][0]["tiles"], json({"turf", "slab"}));
    EXPECT_EQ(pack["scenes"][0]["tilemaps"][0]["cells"], 5);
    const Image page = must(read_image(workspace / "pages/texture-0-page-0.png"));
    EXPECT_EQ(count_of(page, red), 12 * 16);
    EXPECT_DOUBLE_EQ(pack["atlas"]["occupancy"], (8 * 12 + 2 * 4 * 4) / static_cast<double>(page.pixels.size()));
    EXPECT_THAT(run({"inspect", "out/game.bin"}), HasSubstr("tilemap ground: ground, layer 0, 5 cells in 1 chunk"));
}

TEST_F(Commands, InspectNamesEmitters) {
    workspace.write("scene.yaml",
                    std::string(small_scene) + "emitters: [{name: smoke, sprite: pawn, at: [0, 0], rate: 1}]\n");
    run({"bake", "scene.yaml"});
    EXPECT_EQ(json::parse(run({"inspect", "pack.bin", "--json"}))["scenes"][0]["emitters"], json({"smoke"}));
    EXPECT_THAT(run({"inspect", "pack.bin"}), HasSubstr("emitters: 'smoke'"));
}

TEST_F(Commands, InspectNamesArtThatCannotShowATurn) {
    workspace.write("scene.yaml", R"(tiles:
  ramp: {image: art/pawn.png, slope: [0, 1, 1, 0]}
  wall: {image: art/pawn.png, boxes: [[[0, 0, 0], [1, 0.25, 2]]]}
  drawn: {image: art/pawn.png, slope: [0, 1, 1, 0], turns: [mirror, art/turf.png, art/slab.png]}
)");
    run({"bake", "scene.yaml"});
    EXPECT_EQ(json::parse(run({"inspect", "pack.bin", "--json"}))["scenes"][0]["unfit_for_turns"],
              json::parse(R"([{"kind": "tile", "name": "ramp", "turns": [2, 3]}])"));
    EXPECT_THAT(run({"inspect", "pack.bin"}), HasSubstr("tile 'ramp' needs 'turns' to look right at turn 2, 3"));
}

TEST_F(Commands, TheDepfileListsEverySource) {
    workspace.write("my art/#1$.png", Image({2, 2}, red));
    workspace.write("scene.yaml", replaced(small_scene, "art/pawn.png", "'my art/#1$.png'"));
    run({"bake", "scene.yaml", "--depfile", "pack.d"});
    EXPECT_EQ(workspace.read("pack.d"),
              "pack.bin: \\\n  art/slab.png \\\n  art/turf.png \\\n  my\\ art/\\#1$$.png \\\n  scene.yaml\n"
              "art/slab.png:\nart/turf.png:\nmy\\ art/\\#1$$.png:\nscene.yaml:\n");
}

TEST_F(Commands, AFailedBakeLeavesTheEarlierPack) {
    run({"bake", "scene.yaml"});
    const std::string before = workspace.read("pack.bin");
    workspace.write("scene.yaml", replaced(small_scene, "0 2 1", "0 x 1"));
    EXPECT_THAT(refusal(1, {"bake", "scene.yaml"}), StartsWith("scene.yaml:15:9: error: "));
    EXPECT_TRUE(workspace.read("pack.bin") == before);
}

TEST_F(Commands, BadInputIsStatusOneAndNamesItsFile) {
    run({"bake", "scene.yaml"});
    workspace.write("edits.yaml", "- {tilemap: ground, cell: [0, 0], tile: truf}\n- {tilemap: ground, cell: [0]}\n");
    const std::string errors = refusal(1, {"render", "pack.bin", "--edits", "edits.yaml"});
    EXPECT_THAT(errors, StartsWith("edits.yaml:1:41: error: unknown tile 'truf'; did you mean 'turf'?\nedits.yaml:2:"));
    EXPECT_THAT(refusal(1, {"render", "pack.bin", "--scene", "cave"}), HasSubstr("the pack has: scene"));
    EXPECT_THAT(refusal(1, {"render", "pack.bin", "--zoom", "256"}), HasSubstr("smaller --zoom"));
    std::string bytes = workspace.read("pack.bin");
    bytes.back() ^= 1;
    workspace.write("pack.bin", bytes);
    EXPECT_THAT(refusal(1, {"inspect", "pack.bin"}), HasSubstr("pack.bin: the pack is damaged"));
    EXPECT_THAT(refusal(1, {"render", "pack.bin", "--size=8x8", "--center=900,900"}),
                HasSubstr("pack.bin: the pack is damaged"));
}

TEST_F(Commands, WrongUsageIsStatusTwo) {
    EXPECT_THAT(refusal(2, {}), HasSubstr("bake"));
    EXPECT_THAT(refusal(2, {"rendre", "pack.bin"}), HasSubstr("did you mean 'render'?"));
    for (const char* flag :
         {"--size=0x5", "--size=5", "--zoom=nan", "--center=1", "--tick=-1", "--background=red", "--what"})
        EXPECT_THAT(refusal(2, {"render", "scene.yaml", flag}), HasSubstr("laige render --help"));
}

TEST_F(Commands, EachHasExamplesInItsHelp) {
    for (const char* command : {"bake", "view", "render", "pick", "inspect", "bench"})
        EXPECT_THAT(run({command, "--help"}), HasSubstr(fmt::format("Examples:\n  laige {} ", command)));
}

TEST_F(Commands, ViewWithoutADisplayPointsToRender) {
    EXPECT_THAT(refusal(1, {"view", "scene.yaml"}), testing::AllOf(HasSubstr("no display"), HasSubstr("laige render")));
}

TEST_F(Commands, TheSortBenchmarkHasEveryCaseAndSubject) {
    std::set<std::string> rows;
    const json report = json::parse(run({"bench", "depth-sort", "--json", "--repeats", "1"}));
    for (const json& row : report["rows"]) {
        EXPECT_GT(row["median_us"], 0);
        rows.insert(row["case"].get<std::string>() + " " + row["subject"].get<std::string>());
    }
    for (const char* name : {"scene-10000", "scene-50000", "scene-200000", "random-10000", "random-50000"}) {
        for (const char* subject : {"laige", "radix-4x8", "std-stable-sort", "vqsort"})
            EXPECT_TRUE(rows.contains(fmt::format("{} {}", name, subject))) << name << ' ' << subject;
    }
}

}  // namespace
}  // namespace laige::test
