#include <gmock/gmock.h>

#include "support/pictures.hpp"
#include "support/process.hpp"

namespace laige::test {
namespace {

TEST(NewScene, BakesAndRendersAsItIs) {
    const Workspace workspace;
    const Outcome made = run_laige(workspace, {"new", "games/my town"});
    ASSERT_EQ(made.status, 0) << made.err;
    EXPECT_THAT(made.out, testing::HasSubstr("laige view games/my\\ town/scene.yaml"));
    ASSERT_EQ(run_laige(workspace, {"bake", "games/my town/scene.yaml"}).status, 0);
    ASSERT_EQ(run_laige(workspace, {"render", "pack.bin"}).status, 0);
    const Image picture = must(read_image(workspace / "render.png"));
    for (const std::string art : {"grass", "sand", "pond", "tree"}) {
        const Image file = must(read_image(workspace / ("games/my town/art/" + art + ".png")));
        EXPECT_GT(count_of(picture, file[file.size / 2 + 1]), 20) << art;
    }
}

TEST(NewScene, WritesNothingIfAnyOfItsNamesIsTaken) {
    for (const std::string taken : {"scene.yaml", "art/walker.png"}) {
        const Workspace workspace;
        workspace.write(taken, "mine");
        const Outcome outcome = run_laige(workspace, {"new", "."});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::HasSubstr(taken + "' exists already"));
        EXPECT_EQ(workspace.read(taken), "mine");
        EXPECT_FALSE(std::filesystem::exists(workspace / "art/grass.png"));
    }
}

}  // namespace
}  // namespace laige::test
