#include <nlohmann/json.hpp>

#include "viewer/open_viewer.hpp"

// Light as the commands and the viewer give it.
namespace laige::test {
namespace {

using testing::HasSubstr;

/// A row of white cells, with a wall at the fourth.
const std::string corridor = R"(tiles: {t: {top: art/white.png}}
tilemaps: [{name: ground, cells: [t t t t t t], heights: [0 0 0 4 0 0]}]
)";
const std::string evening = "light: {ambient: '#102030', sun: {towards: [-1, 0.1, 1], colour: '#404040'}}\n";

class LightFlags : public testing::Test {
protected:
    LightFlags() { workspace.write("art/white.png", Image({4, 4}, Colour())); }

    /// Of the middle of a cell of the row.
    Colour shade(const std::string& light, std::vector<std::string> flags, int cell = 1) const {
        workspace.write("scene.yaml", corridor + light);
        flags.insert(flags.begin(),
                     {"render", "scene.yaml", "--size=2x2", "--zoom=16", fmt::format("--center={}.5,0.5", cell)});
        const Outcome outcome = run_laige(workspace, flags);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return must(read_image(workspace / "render.png"))[{1, 1}];
    }

    std::string inspect(const std::string& scene, const std::string& flag) const {
        workspace.write("scene.yaml", scene);
        EXPECT_EQ(run_laige(workspace, {"bake", "scene.yaml"}).status, 0);
        return run_laige(workspace, {"inspect", flag, "pack.bin"}).out;
    }

    Workspace workspace;
};

TEST_F(LightFlags, EachReplacesOnlyWhatItNames) {
    EXPECT_EQ(shade(evening, {}), (Colour{0x50, 0x60, 0x70}));
    EXPECT_EQ(shade(evening, {"--ambient", "#010203"}), (Colour{0x41, 0x42, 0x43}));
    EXPECT_EQ(shade(evening, {"--sun", "1,0,1"}), (Colour{0x10, 0x20, 0x30})) << "in the wall's shadow";
    EXPECT_EQ(shade(evening, {"--sun", "-2,0,1"}), (Colour{0x50, 0x60, 0x70}));
    EXPECT_EQ(shade(evening, {"--sun", "-1, 0, 1, #010101"}), (Colour{0x11, 0x21, 0x31}));
    EXPECT_EQ(shade("light: {fog: {level: 100, cells: 50 50 50}}", {"--ambient=808080"}), (Colour{25, 25, 25}));
    EXPECT_EQ(shade("light: {ambient: '#102030', fog: {level: 100}}", {"--no-light"}), Colour());
}

TEST_F(LightFlags, ASunAloneGivesAPlainSceneShadows) {
    EXPECT_EQ(shade("", {"--sun=1,0,1"}), (Colour{0x60, 0x60, 0x60}));
    EXPECT_EQ(shade("", {"--sun=1,0,1"}, 4), Colour());
}

TEST_F(LightFlags, SightEndsAtAWallAndFollowsEdits) {
    EXPECT_GT(shade("", {"--sight=0.5,0.5,1,9"}).r, 250);
    EXPECT_LT(shade("", {"--sight=0.5,0.5,1,9"}, 5).r, 5);
    workspace.write("edits.yaml", "- {tilemap: ground, cell: [3, 0], height: 0}");
    EXPECT_GT(shade("", {"--sight=0.5,0.5,1,9", "--edits=edits.yaml"}, 5).r, 250);
}

TEST_F(LightFlags, BadValuesAreWrongUsage) {
    for (const std::string flag :
         {"--ambient=dark", "--sun=1,2", "--sun=1,2,3,", "--sun=1,2,3,4", "--sun=1,2,1e9", "--sight=1,2,3",
          "--sight=1,2,3,-1", "--sight=1,2,3,129", "--sight=1,2,3,4,5", "--sight=1,2,3000,4", "--no-light=maybe"}) {
        const Outcome outcome = run_laige(workspace, {"render", "scene.yaml", flag});
        EXPECT_EQ(outcome.status, 2) << flag;
        EXPECT_THAT(outcome.err, HasSubstr(flag.substr(0, flag.find('=')) + " takes"));
    }
}

TEST_F(LightFlags, InspectTellsTheLightAndCountsLamps) {
    const std::string lamps = R"(tiles: {t: {top: art/white.png}, l: {top: art/white.png, lamp: {radius: 2}}}
tilemaps: [{cells: [t l . l], origin: [14, 0]}]
lights: [{at: [0, 0]}]
objects: [{at: [1, 1], lamp: {radius: 3}}, {name: start, at: [2, 2]}]
)";
    EXPECT_THAT(inspect(lamps + evening, "--"),
                HasSubstr("light: ambient #102030, sun #404040 towards -1,0.1,1, 4 lamps\n"));
    const auto scene = nlohmann::json::parse(inspect(lamps + "light: {fog: {cells: 1 2}}", "--json"))["scenes"][0];
    EXPECT_EQ(scene["light"]["fog"], (nlohmann::json{{"level", 0}, {"cells", 2}}));
    EXPECT_TRUE(scene["light"]["sun"].is_null());
    EXPECT_EQ(scene["lamps"], 4);
    EXPECT_THAT(inspect(corridor, "--"), testing::Not(HasSubstr("light")));
}

using LitViewer = OpenViewer;

TEST_F(LitViewer, LSwitchesLightAndFogOffAndOnAndAReloadKeepsTheFlags) {
    const auto comes_to_show = [&](Colour turf) {
        return eventually([&] { return count_of(display.screenshot(), turf) > 4000; });
    };
    workspace.write("level.yaml", flat_scene + "light: {ambient: '#000000', fog: {level: 102}}");
    open("level.yaml", "--ambient=ff00ff");
    EXPECT_TRUE(comes_to_show({16, 0, 24}));
    display.xdotool("key l");
    EXPECT_TRUE(shows(flat_scene));
    display.xdotool("key l");
    EXPECT_TRUE(comes_to_show({16, 0, 24}));
    workspace.write("level.yaml", flat_scene);
    EXPECT_TRUE(comes_to_show({green.r, 0, green.b}));
}

}  // namespace
}  // namespace laige::test
