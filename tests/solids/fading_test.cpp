#include "solids/solid_stage.hpp"

namespace laige::test {
namespace {

class Fading : public SolidStage {
protected:
    /// One long wall, with someone behind it and a ghost before it.
    Model haunted(std::uint8_t alpha) {
        Maker same_each_time(1);
        std::swap(maker, same_each_time);
        Model model = walled(false);
        model.solids[0].alpha = alpha;
        model.billboards = {pole({3.5, 2.5, 0}), pole({5.5, 3.5, 0}), pole({1.5, 3.5, 0})};
        for (Colour& pixel : model.billboards[1].image.pixels) pixel.a = 120;
        return model;
    }

    const Camera camera{{4, 4}, 1, {560, 400}};
};

TEST_F(Fading, AWallShowsWhatIsBehindItInProportionFromOpaqueToClear) {
    for (const std::uint8_t alpha : std::to_array<std::uint8_t>({255, 252, 250, 190, 128, 40, 1, 0}))
        EXPECT_TRUE(is_true(haunted(alpha), camera)) << +alpha;
}

TEST_F(Fading, ACardBeforeItIsUntouchedAtAnyTurnAndInAnyViewport) {
    const Model model = haunted(100);
    World world = world_of(model);
    for (int turn = 0; turn < 4; ++turn)
        EXPECT_TRUE(shows(world, model, at_turn(turn, {{3.5, 3}, 1, {150 + 90 * turn, 120}}))) << turn;
}

TEST_F(Fading, ARoofOfGroundFadesOverThoseBeneathAndUnderThoseOnIt) {
    Model model = peopled(maker.terrain(0, 0));
    Ground& roof = model.grounds.emplace_back();
    roof.base = 3;
    for (int index = 0; index < 16; ++index) roof.columns[{2 + index % 4, 2 + index / 4}] = {1, 4};
    model.billboards.push_back(pole({4.5, 4.25, 4}));
    World world = world_of(model);
    for (const std::uint8_t alpha : std::to_array<std::uint8_t>({250, 100})) {
        roof.alpha = alpha;
        EXPECT_TRUE(is_true(model));
        must(world.set_tint(TilemapId{1}, {255, 255, 255, alpha}));
        EXPECT_TRUE(shows(world, model));
    }
}

TEST_F(Fading, IsPickedWhileItShowsMoreThanWhatIsBehind) {
    for (const std::uint8_t alpha : std::to_array<std::uint8_t>({200, 60})) {
        World world = world_of(haunted(alpha));
        Frame& frame = world.begin_frame(camera);
        must(frame.build());
        const Hit hit = must(frame.pick(View(world.projection(), camera).world_to_screen({3.5, 2.5, 1})));
        EXPECT_EQ(must(world.objects().get(hit.object)).name, alpha > 127 ? "solid0" : "thing0");
    }
}

TEST_F(Fading, APickPassesAFaintRoofOrWallToTheFloorUnlessNothingElseIsThere) {
    Model model = haunted(60);
    model.billboards.clear();
    Ground& roof = model.grounds.emplace_back(Ground{.columns = {}, .base = 3, .alpha = 60});
    for (const int x : {6, 12}) roof.columns[{x, 7}] = {1, 4};
    World world = world_of(model);
    Frame& frame = world.begin_frame(camera);
    must(frame.build());
    const auto pick = [&](glm::dvec3 point) {
        const Hit hit = must(frame.pick(View(world.projection(), camera).world_to_screen(point)));
        return glm::ivec3(hit.cell, index_of(hit.tilemap));
    };
    EXPECT_EQ(pick({3.5, 2.5, 0}), glm::ivec3(3, 2, 0));
    EXPECT_EQ(pick({6.5, 7.5, 4}), glm::ivec3(4, 5, 0));
    EXPECT_EQ(pick({12.5, 7.5, 4}), glm::ivec3(12, 7, 1));
}

}  // namespace
}  // namespace laige::test
