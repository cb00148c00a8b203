#include <fstream>

#include <gtest/gtest.h>

#include "file_changes.hpp"
#include "support/workspace.hpp"

// The kernel queues an event before the call that caused it returns, so nothing here waits.
namespace laige::test {
namespace {

namespace fs = std::filesystem;

class Listener : public testing::Test {
protected:
    /// Whether a listener to the file hears of what `change` does, and of nothing before.
    bool hears(const std::string& name, const std::function<void()>& change) {
        const fs::path path = workspace / name;
        listener.listen_to({&path, 1});
        EXPECT_FALSE(listener.hear());
        change();
        return listener.hear();
    }

    void append_to(const std::string& name) const { std::ofstream(workspace / name, std::ios::app) << "more"; }

    Workspace workspace;
    cli::ChangeListener listener;
};

TEST_F(Listener, HearsEachWayOfSavingAndNotTheNeighbours) {
    workspace.write("art/a", "1");
    workspace.write("art/next", "2");
    EXPECT_TRUE(hears("art/a", [&] { append_to("art/a"); }));
    EXPECT_TRUE(hears("art/a", [&] { fs::rename(workspace / "art/next", workspace / "art/a"); }));
    EXPECT_TRUE(hears("art/a", [&] { fs::permissions(workspace / "art/a", fs::perms::owner_all); }));
    EXPECT_TRUE(hears("art/a", [&] { fs::rename(workspace / "art/a", workspace / "art/a~"); }));
    EXPECT_TRUE(hears("art/a", [&] { append_to("art/a"); }));
    EXPECT_TRUE(hears("art/a", [&] { fs::remove(workspace / "art/a"); }));
    EXPECT_FALSE(hears("art/a", [&] {
        workspace.write("art/b", "3");
        workspace.write("a", "4");
    }));
}

TEST_F(Listener, FollowsFoldersThatComeAndGo) {
    EXPECT_TRUE(hears("art/deep/a", [&] { fs::create_directory(workspace / "art"); }));
    EXPECT_TRUE(hears("art/deep/a", [&] { fs::create_directory(workspace / "art/deep"); }));
    EXPECT_TRUE(hears("art/deep/a", [&] { append_to("art/deep/a"); }));
    EXPECT_TRUE(hears("art/deep/a", [&] { fs::rename(workspace / "art", workspace / "old"); }));
    EXPECT_FALSE(hears("art/deep/a", [&] { append_to("old/deep/a"); }));
    EXPECT_TRUE(hears("art/deep/a", [&] { fs::rename(workspace / "old", workspace / "art"); }));
    EXPECT_TRUE(hears("art/deep/a", [&] { fs::remove_all(workspace / "art"); }));
    workspace.write("art/deep/a", "again");
    listener.hear();
    EXPECT_TRUE(hears("art/deep/a", [&] { append_to("art/deep/a"); }));
}

TEST_F(Listener, FollowsLinks) {
    workspace.write("store/v1/a", "1");
    workspace.write("store/v2/a", "2");
    workspace.write("store/beside", "3");
    fs::create_directory_symlink("store/v1", workspace / "current");
    fs::create_symlink(workspace / "current/a", workspace / "link");
    fs::create_symlink("store/later", workspace / "dangling");
    fs::create_symlink("./loop/./loop", workspace / "loop");
    EXPECT_TRUE(hears("link", [&] { append_to("store/v1/a"); }));
    EXPECT_TRUE(hears("current/../beside", [&] { append_to("store/beside"); }));
    EXPECT_TRUE(hears("dangling", [&] { append_to("store/later"); }));
    EXPECT_TRUE(hears("loop", [&] { fs::remove(workspace / "loop"); }));
    fs::create_directory_symlink("store/v2", workspace / "next");
    EXPECT_TRUE(hears("link", [&] { fs::rename(workspace / "next", workspace / "current"); }));
    EXPECT_FALSE(hears("link", [&] { append_to("store/v1/a"); }));
    EXPECT_TRUE(hears("link", [&] { append_to("store/v2/a"); }));
}

}  // namespace
}  // namespace laige::test
