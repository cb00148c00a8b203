#include <sstream>

#include <gmock/gmock.h>

#include "support/process.hpp"
#include "support/small_scene.hpp"

// Files that a scene did without, and takes once they are there.
namespace laige::test {
namespace {

namespace fs = std::filesystem;

class NewSources : public testing::Test {
protected:
    NewSources() {
        workspace.write("game/maps/inn.tmx", R"(<map orientation="isometric" tilewidth="64" tileheight="32">
            <objectgroup><object name="it" type="Orc"/></objectgroup></map>)");
        workspace.write("game/art/hero.json", R"({"meta": {"image": "export/real.png", "size": {"w": 8, "h": 8}},
            "frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}]})");
        workspace.write("game/art/hero.png", Image({8, 8}, red));
        workspace.write("game/maps/scene.yaml", "map: inn.tmx\nsprites: {hero: {sheet: ../art/hero.json}}");
        fs::create_directory(workspace / "build");
    }

    static std::string project_with_hp(const std::string& points) {
        return R"({"objectTypesFile": "types.xml", "propertyTypes": [{"type": "class", "name": "Orc",
            "members": [{"name": "hp", "type": "int", "value": )" +
               points + "}]}]}";
    }

    /// Makes each new file in turn, and has `follows` check the pack. Each of them changes it.
    void add_files(const std::function<void()>& follows) {
        const auto add = [&](const std::string& name, const auto& content) {
            SCOPED_TRACE(name);
            const std::string before = fresh_pack();
            // It keeps an early date, as a file does that is moved or unpacked.
            workspace.write("build/new", content);
            fs::last_write_time(workspace / "build/new", fs::last_write_time(workspace / "game/maps/inn.tmx"));
            fs::create_directories((workspace / name).parent_path());
            fs::rename(workspace / "build/new", workspace / name);
            EXPECT_FALSE(fresh_pack() == before);
            follows();
        };
        add("game/far.tiled-project", project_with_hp("1"));
        add("game/maps/near.tiled-project", project_with_hp("2"));
        add("game/maps/types.xml", std::string(R"(<objecttypes><objecttype name="Orc">
            <property name="hp" type="int" default="3"/></objecttype></objecttypes>)"));
        add("game/art/real.png", Image({8, 8}, green));
        add("game/art/export/real.png", Image({8, 8}, grey));
    }

    std::string fresh_pack() const {
        const auto bytes = workspace.bake_files({"game/maps/scene.yaml"});
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    void expect_to_catch_up(const std::string& pack) const {
        EXPECT_TRUE(eventually([&, want = fresh_pack()] { return workspace.read(pack) == want; }));
    }

    Workspace workspace;
};

TEST_F(NewSources, AreWatchedFor) {
    // Beside the map, so that each bake changes a folder that is searched.
    const Process watcher(workspace, {LAIGE_PROGRAM, "bake", "game/maps/scene.yaml", "--watch", "-o", "game/maps/p"});
    expect_to_catch_up("game/maps/p");
    add_files([&] { expect_to_catch_up("game/maps/p"); });
}

TEST_F(NewSources, MendAFailedBake) {
    workspace.write("game/art/hero.png", Image({9, 9}, red));
    const Process watcher(workspace, {LAIGE_PROGRAM, "bake", "game/maps/scene.yaml", "--watch"});
    EXPECT_TRUE(eventually([&] { return watcher.err().find("no such file") != std::string::npos; }));
    workspace.write("game/art/hero.png", Image({8, 8}, red));
    expect_to_catch_up("pack.bin");
}

TEST_F(NewSources, AreInADepfileAsFoldersThatTheBuildLeavesAlone) {
    const auto folders_listed = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"bake", "game/maps/scene.yaml", "--depfile", "build/d"});
        EXPECT_EQ(run_laige(workspace, flags).status, 0);
        std::vector<std::string> folders;
        std::istringstream words(workspace.read("build/d"));
        for (std::string word; words >> word;) {
            if (std::error_code no_folder; word != "\\" && fs::is_directory(workspace / word, no_folder))
                folders.push_back(fs::relative(workspace / word, workspace.folder()).generic_string());
        }
        return folders;
    };
    using testing::ElementsAre;
    EXPECT_THAT(folders_listed({}), ElementsAre("game", "game/art", "game/maps"));
    EXPECT_THAT(folders_listed({"-o", "game/art/p"}), ElementsAre("game", "game/maps"));
    EXPECT_THAT(folders_listed({"--source-root", "game/art"}), ElementsAre("game/art", "game/maps"));
}

}  // namespace
}  // namespace laige::test
