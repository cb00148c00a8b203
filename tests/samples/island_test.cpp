#include <gtest/gtest.h>

#include "support/pictures.hpp"
#include "support/process.hpp"

namespace laige::test {
namespace {

const std::filesystem::path source_dir = LAIGE_SOURCE_DIR;
const std::filesystem::path island = source_dir / "samples/island";

TEST(Island, ItsArtIsWhatTheGeneratorMakes) {
    const Workspace workspace;
    const Outcome made =
        Process(workspace, {"/usr/bin/python3", "-B", (island / "generator").generic_string(), "art"}).wait();
    ASSERT_EQ(made.status, 0) << made.err;
    int pictures = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(island / "art")) {
        if (entry.path().extension() != ".png") continue;
        const Image fresh = must(read_image(workspace.folder() / entry.path().lexically_relative(island)));
        // Other releases of numpy and Pillow may round a few pixels differently.
        EXPECT_LE(count_wrong(fresh, must(read_image(entry.path()))), std::ssize(fresh.pixels) / 100) << entry.path();
        ++pictures;
    }
    EXPECT_GT(pictures, 10);
}

TEST(Island, TheReadmesPictureIsCurrent) {
    const Workspace workspace;
    const Outcome drawn =
        run_laige(workspace, {"render", (island / "island.yaml").string(), "--size=1280x840", "--center=11.2,11.2"});
    ASSERT_EQ(drawn.status, 0) << drawn.err;
    EXPECT_TRUE(matches(must(read_image(workspace / "render.png")),
                        must(read_image(source_dir / "docs/images/island.png")), workspace, 500));
}

}  // namespace
}  // namespace laige::test
