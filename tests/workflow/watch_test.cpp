#include <csignal>
#include <fstream>

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "support/process.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

class Watch : public testing::Test {
protected:
    /// What a plain bake of the files gives now.
    std::string fresh_pack() const {
        const auto bytes = workspace.bake_files({"scene.yaml"});
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    bool catches_up() const {
        return eventually([&, want = fresh_pack()] { return workspace.read("pack.bin") == want; });
    }

    bool logs(const std::string& text) const {
        return eventually([&] { return workspace.read("log").find(text) != std::string::npos; });
    }

    const std::vector<std::string> command{"sh", "-c", R"(exec "$0" bake scene.yaml --watch 2>log)", LAIGE_PROGRAM};
    SmallWorkspace workspace;
};

TEST_F(Watch, FollowsSavesAndKeepsTheLastGoodPack) {
    workspace.write("scene.yaml", small_scene);
    Process watcher(workspace, command);
    ASSERT_TRUE(catches_up());
    workspace.write("art/turf.png", Image({4, 4}, red));
    EXPECT_TRUE(catches_up());

    // In place, at the same size, and dated as before.
    const auto date = std::filesystem::last_write_time(workspace / "scene.yaml");
    std::ofstream(workspace / "scene.yaml") << replaced(small_scene, "0 2 1", "0 3 1");
    std::filesystem::last_write_time(workspace / "scene.yaml", date);
    EXPECT_TRUE(catches_up());

    const std::string good = fresh_pack();
    workspace.write("scene.yaml", replaced(small_scene, "art/slab.png", "later/slab.png"));
    EXPECT_TRUE(logs("scene.yaml:5:15: error: cannot read 'later/slab.png'"));
    EXPECT_EQ(workspace.read("pack.bin"), good);
    workspace.write("later/slab.png", Image({4, 4}, green));
    EXPECT_TRUE(catches_up());
    watcher.signal(SIGTERM);
    EXPECT_THAT(watcher.wait().out, testing::HasSubstr("watching 4 files"));
}

TEST_F(Watch, WaitsForASceneThatIsNotThereYet) {
    const Process watcher(workspace, command);
    EXPECT_TRUE(logs("no such file"));
    workspace.write("scene.yaml", small_scene);
    EXPECT_TRUE(catches_up());
}

TEST_F(Watch, SeesAChangeThatTheSystemDoesNotReport) {
    workspace.write("scene.yaml", small_scene);
    std::filesystem::create_directory(workspace / "elsewhere");
    std::filesystem::create_hard_link(workspace / "scene.yaml", workspace / "elsewhere/twin");
    const Process watcher(workspace, command);
    for (const char* heights : {"0 2 1", "0 3 1", "0 4 1"}) {
        std::ofstream(workspace / "elsewhere/twin") << replaced(small_scene, "0 2 1", heights);
        EXPECT_TRUE(catches_up()) << heights;
    }
}

TEST_F(Watch, SeesASaveDuringABake) {
    workspace.write("scene.yaml", small_scene);
    // The bake cannot end before the pipe is read, and by the depfile it has read its sources.
    ASSERT_EQ(::mkfifo((workspace / "pipe").c_str(), 0600), 0);
    const Process watcher(workspace, {LAIGE_PROGRAM, "bake", "scene.yaml", "--watch", "-o", "pipe", "--depfile", "d"});
    ASSERT_TRUE(eventually([&] { return !workspace.read("d").empty(); }));
    workspace.write("art/pawn.png", Image({8, 12}, grey));
    const Process reader(workspace, {"sh", "-c", "exec cat <>pipe"});
    EXPECT_TRUE(eventually([&, want = fresh_pack()] { return reader.out().ends_with(want); }));
}

TEST_F(Watch, APackKnowsThatItWasReplaced) {
    workspace.write("scene.yaml", small_scene);
    workspace.write("pack.bin", fresh_pack());
    const Pack first = must(Pack::open(workspace / "pack.bin"));
    EXPECT_FALSE(first.is_stale());
    std::filesystem::remove(workspace / "pack.bin");
    EXPECT_FALSE(first.is_stale());
    workspace.write("pack.bin", fresh_pack());
    EXPECT_TRUE(first.is_stale());
    EXPECT_TRUE(first.verify_all());
    EXPECT_FALSE(must(Pack::open(workspace / "pack.bin")).is_stale());
    EXPECT_FALSE(workspace.bake(small_scene).is_stale());
}

}  // namespace
}  // namespace laige::test
