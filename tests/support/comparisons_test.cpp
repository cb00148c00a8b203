#include "support/ray_cast.hpp"
#include "support/stage.hpp"

// The comparisons themselves, on true pictures that were doctored.
namespace laige::test {
namespace {

class Comparisons : public Stage {
protected:
    Comparisons() {
        model.billboards.push_back({.image = Image({1, 30}, white), .pivot = {0, 30}, .at = {4, 4, 3}});
        model.billboards.push_back({.image = Image({20, 20}, black), .pivot = {0, 20}, .at = {4.5, 4, 3}});
    }

    Model model = Maker(1).terrain(0, 2);
    Camera camera{{2.5, 2.5}, 1, {120, 90}};
    /// The middles of its pixels lie on the edges of cells and of sprites.
    Camera tied{{2.5, 2.5}, 1, {121, 91}};
};

TEST_F(Comparisons, SameNoticesOneLevelOfOnePixelAndLeavesBothPictures) {
    const Image want({4, 3}, red);
    Image got = want;
    EXPECT_TRUE(same(got, want, workspace));
    ++got[{3, 2}].b;
    EXPECT_FALSE(same(got, want, workspace));
    EXPECT_EQ(must(read_image(workspace / "got.png")), got);
    EXPECT_EQ(must(read_image(workspace / "want.png")), want);
    EXPECT_FALSE(same(Image({3, 4}, red), want, workspace));
}

TEST_F(Comparisons, AThinLineMayBeNeitherLostNorAdded) {
    Model bare = model;
    bare.billboards.erase(bare.billboards.begin());
    for (const Camera& view : {camera, tied}) {
        const Truth with = cast_rays(model, view);
        const Truth without = cast_rays(bare, view);
        EXPECT_FALSE(equals_truth(without.picture, with, workspace));
        EXPECT_FALSE(equals_truth(with.picture, without, workspace));
        EXPECT_FALSE(matches(without.picture, with.picture, workspace));
        EXPECT_FALSE(matches(with.picture, without.picture, workspace));
    }
}

TEST_F(Comparisons, AShiftOfOnePixelFails) {
    const Truth truth = cast_rays(model, camera);
    for (const glm::dvec2 shift : {glm::dvec2(1, 0), {-1, 0}, {0, 1}, {0, -1}, {1, 1}}) {
        const Image shifted = truth.nudged(shift);
        EXPECT_FALSE(equals_truth(shifted, truth, workspace));
        EXPECT_FALSE(matches(shifted, truth.picture, workspace));
    }
}

TEST_F(Comparisons, OneSpriteThatIsAPixelOffIsUntrue) {
    const Truth truth = cast_rays(model, camera);
    model.billboards.back().pivot.x += 1;
    EXPECT_FALSE(equals_truth(cast_rays(model, camera).picture, truth, workspace));
}

TEST_F(Comparisons, TiesMayFallEitherWayAndColoursMayBeRounded) {
    const Truth truth = cast_rays(model, tied);
    for (const glm::dvec2 nudge : {glm::dvec2(-0.01, -0.01), {0.01, -0.01}, {-0.01, 0}}) {
        Image got = truth.nudged(nudge);
        ASSERT_FALSE(same(got, truth.picture, workspace));
        for (Colour& pixel : got.pixels) pixel.g ^= 1U;
        EXPECT_TRUE(equals_truth(got, truth, workspace));
    }
}

}  // namespace
}  // namespace laige::test
