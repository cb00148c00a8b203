#include <array>
#include <chrono>
#include <cstdlib>

#include <fcntl.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include "laige/bake.hpp"
#include "support/process.hpp"
#include "support/small_scene.hpp"

// A bake whose output is a named pipe lasts until the test reads it, on any machine.
namespace laige::test {
namespace {

class Progress : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(terminal >= 0 && ::grantpt(terminal) == 0 && ::unlockpt(terminal) == 0);
        workspace.write("scene.yaml", small_scene);
    }
    void TearDown() override { ::close(terminal); }

    std::vector<std::string> bake_on_terminal(const std::string& output) const {
        return {"sh", "-c", R"(exec "$0" bake scene.yaml -o "$1" 2>"$2")", LAIGE_PROGRAM, output, ::ptsname(terminal)};
    }

    const std::string& screen() {
        std::array<char, 256> letters{};
        for (ssize_t count = 0; (count = ::read(terminal, letters.data(), letters.size())) > 0;)
            received.append(letters.data(), count);
        return received;
    }

    SmallWorkspace workspace;
    int terminal = ::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    std::string received;
};

TEST_F(Progress, ShowsOnATerminalAndNotInAPipe) {
    for (const std::string name : {"loud", "quiet"}) ASSERT_EQ(::mkfifo((workspace / name).c_str(), 0600), 0);
    Process piped(workspace,
                  {"sh", "-c", R"("$0" bake scene.yaml -o quiet --depfile quiet.d 2>&1 | cat)", LAIGE_PROGRAM});
    ASSERT_TRUE(eventually([&] { return !workspace.read("quiet.d").empty(); }));
    Process shown(workspace, bake_on_terminal("loud"));
    // By then the piped bake, which began first, has lasted over a second too.
    EXPECT_TRUE(eventually([&] { return screen().find(" s: writing the pack") != std::string::npos; }));
    EXPECT_TRUE(eventually([&] { return std::ranges::count(screen(), '\r') > 3; }));
    Process(workspace, {"cat", "loud", "quiet"}).wait();
    EXPECT_EQ(shown.wait().status, 0);
    EXPECT_TRUE(eventually([&] { return screen().ends_with("     \r"); })) << "the line is wiped";
    EXPECT_THAT(screen(), testing::Not(testing::HasSubstr("baking, 0 s")));
    EXPECT_THAT(piped.wait().out, testing::MatchesRegex("quiet: 1 scene, [0-9.]+ [KiB]+\n"));
}

TEST_F(Progress, StaysHiddenForTheFirstSecond) {
    const auto start = std::chrono::steady_clock::now();
    EXPECT_EQ(Process(workspace, bake_on_terminal("pack.bin")).wait().status, 0);
    EXPECT_TRUE(screen().empty() || std::chrono::steady_clock::now() - start >= std::chrono::seconds(1)) << screen();
}

TEST_F(Progress, ReachesALibrarysListener) {
    Diagnostics diagnostics;
    const Scene scene = read_scene(workspace / "scene.yaml", diagnostics);
    std::vector<std::string> heard;
    const auto listener = [&](const BakeProgress& now) {
        heard.push_back(fmt::format("{} {}/{}", now.task, now.done, now.total));
    };
    EXPECT_TRUE(bake({&scene, 1}, diagnostics, listener));
    EXPECT_THAT(heard, testing::IsSupersetOf({"cutting tiles and sprites 0/3", "cutting tiles and sprites 2/3",
                                              "packing pictures 0/3", "encoding tilemaps 0/1"}));
}

}  // namespace
}  // namespace laige::test
