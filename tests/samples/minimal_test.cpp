#include <gtest/gtest.h>

#include "laige/files.hpp"
#include "support/pictures.hpp"
#include "support/ray_cast.hpp"
#include "support/virtual_display.hpp"

namespace laige::test {
namespace {

const std::filesystem::path samples = LAIGE_SOURCE_DIR "/samples";

Image art(const std::string& name, glm::ivec2 corner, glm::ivec2 size) {
    const Image sheet = must(read_image(samples / "island/art" / name));
    Image part(size, {});
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) part[{x, y}] = sheet[corner + glm::ivec2(x, y)];
    }
    return part;
}

/// A ray cast of the sample's scene, with the hero in the middle, standing as in that row of the sheet.
Image true_picture(glm::dvec3 hero, int row, glm::ivec2 size, int zoom) {
    const Image lit = art("cliff_lit1.png", {0, 0}, {32, 16});
    const Image dim = art("cliff_dim1.png", {0, 0}, {32, 16});
    Model model;
    model.paints = {{art("sand.png", {0, 0}, {32, 32}), lit, dim}, {art("planks.png", {0, 0}, {32, 32}), lit, dim}};
    Ground ground{
        {{{1, 1}, {1, 3}}, {{2, 1}, {1, 2}}, {{3, 1}, {0, 1}}, {{1, 2}, {1, 3}}, {{2, 2}, {1, 3}}, {{5, 4}, {1, 2}}},
        -1};
    for (int i = 0; i < 49; ++i) ground.columns.try_emplace({i % 7, i / 7});
    model.grounds = {ground};
    const Image background(size, {0x16, 0x46, 0x6b, 255});
    model.billboards = {{background, size / 2, hero, -1}, {art("scout.png", {0, 40 * row}, {24, 40}), {12, 34}, hero}};
    const glm::dvec2 center = glm::dvec2(hero) - hero.z / 2;
    return cast_rays(model, {center, static_cast<double>(zoom), size}).picture;
}

class MinimalGame : public testing::TestWithParam<const char*> {
protected:
    testing::AssertionResult comes_to_show(const Image& want) {
        Image got;
        eventually([&] {
            got = display.screenshot();
            return got.size == want.size && count_wrong(got, want) <= 10;
        });
        return matches(got, want, workspace);
    }

    Workspace workspace;
    VirtualDisplay display{workspace};
};

TEST_P(MinimalGame, WalksUntilACliffOrTheEdgeStopsIt) {
    Process game(workspace, display.command({GetParam()}));
    const std::string window = std::to_string(display.find_window("Arrow keys walk"));
    ASSERT_TRUE(comes_to_show(true_picture({3.5, 3.5, 0}, 0, {640, 400}, 2)));

    // The keys go by the screen, where up is towards -x and -y. The cliff of cell (2, 2) is in the way.
    display.xdotool("windowfocus --sync " + window + " keydown Up");
    const auto stands_at = [&](glm::dvec3 hero, int row) {
        return comes_to_show(true_picture(hero, row, {640, 400}, 2));
    };
    ASSERT_TRUE(stands_at({3, 3, 0}, 2));
    display.xdotool("keyup Up keydown Left");
    ASSERT_TRUE(stands_at({0, 6, 0}, 2));

    // A larger window, as a dense display gives, shows the same larger.
    display.xdotool("keyup Left windowsize " + window + " 960 600");
    EXPECT_TRUE(comes_to_show(true_picture({0, 6, 0}, 2, {960, 600}, 3)));
    display.ask_to_close();
    EXPECT_EQ(game.wait().status, 0);
}

INSTANTIATE_TEST_SUITE_P(Samples, MinimalGame, testing::Values(LAIGE_MINIMAL, LAIGE_MINIMAL_C, LAIGE_MINIMAL_SDL2),
                         [](const auto& test) { return std::filesystem::path(test.param).filename().string(); });

TEST_F(MinimalGame, IsTwiceAsLargeOnADenseDisplay) {
    display.set_dpi(192);
    const Process game(workspace, display.command({LAIGE_MINIMAL}));
    display.find_window("Arrow keys walk");
    EXPECT_TRUE(comes_to_show(true_picture({3.5, 3.5, 0}, 0, {1280, 800}, 4)));
}

TEST(Readme, QuotesTheSmallestGameWhole) {
    const std::string source = must(read_file(samples / "minimal/main.cpp", 1 << 20));
    EXPECT_LT(std::ranges::count(source, '\n'), 60);
    EXPECT_NE(must(read_file(samples / "../README.md", 1 << 20)).find("```c++\n" + source + "```\n"),
              std::string::npos);
}

}  // namespace
}  // namespace laige::test
