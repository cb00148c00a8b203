#include "laige/files.hpp"

#include <fstream>
#include <set>

#include <gmock/gmock.h>

#include "file_changes.hpp"
#include "io/temporary_file.hpp"
#include "laige/world.hpp"
#include "support/process.hpp"
#include "support/small_scene.hpp"

// Like most games, this program has no manifest, so its code page lacks the letters of these names.
namespace laige::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class WindowsFiles : public testing::Test {
protected:
    void bake(const std::string& scene) const {
        workspace.write("scene.yaml", scene);
        const Outcome outcome = run_laige(workspace, {"bake", "scene.yaml", "-o", "игра/村🌲.bin"});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    std::set<std::string> names() const {
        std::set<std::string> found;
        for (const auto& entry : fs::directory_iterator(folder)) found.insert(entry.path().filename().string());
        return found;
    }

    static int height_in(const Pack& pack) {
        World world = must(World::create(pack));
        return must(world.cell(must(world.tilemap("ground")), {1, 1})).height;
    }

    SmallWorkspace workspace;
    const fs::path folder = workspace.folder() / L"игра";
    const fs::path path = folder / L"村🌲.bin";
};

TEST_F(WindowsFiles, APackIsReplacedWhileGamesHaveItOpen) {
    bake(small_scene);
    {
        const Pack first = must(Pack::open(path));
        EXPECT_FALSE(first.is_stale());
        bake(replaced(small_scene, "0 2 1", "0 5 1"));
        const Pack second = must(Pack::open(path));
        EXPECT_TRUE(first.is_stale());
        EXPECT_FALSE(second.is_stale());
        bake(replaced(small_scene, "0 2 1", "0 7 1"));
        EXPECT_EQ(height_in(first), 2);
        EXPECT_EQ(height_in(second), 5);
        EXPECT_EQ(height_in(must(Pack::open(path))), 7);
    }
    EXPECT_THAT(names(), ElementsAre("村🌲.bin"));
}

TEST_F(WindowsFiles, APackThatCannotBeOpenedIsNamedInUtf8) {
    EXPECT_THAT(Pack::open(path).error().message, HasSubstr("村🌲.bin: cannot read the pack: No such file"));
    EXPECT_THAT(Pack::open(workspace.folder()).error().message, HasSubstr("not a regular file"));
}

TEST_F(WindowsFiles, AFileThatCannotBeReplacedStaysWhole) {
    must(replace_file(path, "earlier"));
    {
        const std::ifstream without_sharing(path);
        EXPECT_FALSE(replace_file(path, "later"));
    }
    EXPECT_EQ(must(read_file(path, 100)), "earlier");
    EXPECT_THAT(names(), ElementsAre("村🌲.bin"));
}

TEST_F(WindowsFiles, OnlyAbandonedTemporaryFilesAreRemoved) {
    fs::create_directory(folder);
    std::error_code error;
    TemporaryFile held(folder, false, error);
    ASSERT_FALSE(error);
    std::ofstream(folder / ".laige-1.tmp") << "left by a kill";
    std::ofstream(folder / ".laige-5.tmp") << "left by a kill";
    must(replace_file(path, "one\ntwo\r\n\x1a."));
    EXPECT_THAT(names(), ElementsAre(".laige-0.tmp", "村🌲.bin"));
    EXPECT_EQ(must(read_file(path, 100)), "one\ntwo\r\n\x1a.");
    EXPECT_FALSE(held.rename_to(path));
    EXPECT_EQ(fs::file_size(path), 0);
}

TEST_F(WindowsFiles, WindowsReportsEachWayOfSavingAndNotTheNeighbours) {
    cli::ChangeListener listener;
    const auto hears = [&](const std::function<void()>& change) {
        listener.listen_to({&path, 1});
        change();
        return eventually([&] { return listener.hear(100ms); });
    };
    EXPECT_TRUE(hears([&] { fs::create_directory(folder); }));
    EXPECT_TRUE(hears([&] { must(replace_file(path, "new")); }));
    EXPECT_TRUE(hears([&] { std::ofstream(path, std::ios::app) << "more"; }));
    EXPECT_TRUE(hears([&] { fs::remove(path); }));

    while (listener.hear(200ms)) continue;
    must(replace_file(folder / "neighbour", "new"));
    EXPECT_FALSE(listener.hear(200ms));
    EXPECT_TRUE(hears([&] { fs::rename(folder, workspace / "moved"); }));
}

}  // namespace
}  // namespace laige::test
