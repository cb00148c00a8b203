#include "solids/solid_stage.hpp"

namespace laige::test {
namespace {

class Cuts : public SolidStage {
protected:
    /// Two houses, each with an upper floor that has a wall and someone on it.
    Model village() {
        Model model = peopled(maker.terrain(0, 0));
        Ground& upper = model.grounds.emplace_back();
        upper.base = 3;
        for (const glm::ivec2 corner : {glm::ivec2(1, 5), glm::ivec2(5, 1)}) {
            for (int index = 0; index < 4; ++index)
                upper.columns[{corner.x + index % 2, corner.y + index / 2}] = {1, 4};
            model.solids.push_back({{{{0, 0, 0}, {1, 0.125, 2}}}, {corner, 4}, 2, Solid::Art::textures, corner.x == 1});
            model.billboards.push_back(pole({corner.x + 1.5, corner.y + 1.25, 4}));
        }
        return model;
    }

    static Camera cut_by(CameraCut cut, int turn = 0) {
        return {.center = {4, 4}, .viewport = {560, 400}, .turn = turn, .cut = cut};
    }
};

TEST_F(Cuts, TakeGroundByItsBaseAndAllElseByItsFoot) {
    const Model model = village();
    World world = world_of(model);
    for (const float height : {4.5F, 4.0F, 3.0F, 0.0F}) EXPECT_TRUE(shows(world, model, cut_by({height}))) << height;
    expect_picks(world, model, cut_by({3}));
}

TEST_F(Cuts, ARectangleLiftsTheRoofOfOneHouse) {
    const Model model = village();
    World world = world_of(model);
    for (int turn = 0; turn < 4; ++turn) {
        const Camera camera = cut_by({3, CellRect{turn < 2 ? glm::ivec2(1, 5) : glm::ivec2(5, 1), {2, 2}}}, turn);
        EXPECT_TRUE(shows(world, model, camera)) << turn;
        expect_picks(world, model, camera);
    }
}

TEST_F(Cuts, FadeIn) {
    Model model = village();
    // The truth sees through one faded thing at a time.
    model.solids.clear();
    World world = world_of(model);
    for (const float opacity : {1.0F, 0.8F, 0.2F})
        EXPECT_TRUE(shows(world, model, cut_by({3, std::nullopt, opacity}))) << opacity;
    EXPECT_FALSE(world.begin_frame(cut_by({3, std::nullopt, 1.5})).build());
}

TEST_F(Cuts, TakeOverlaysParticlesAndTheGamesSprites) {
    World world = world_of(R"(
tiles: {turf: {top: art/turf.png}, slab: {top: art/slab.png}}
sprites: {pawn: {image: art/pawn.png}}
tilemaps: [{cells: turf turf, heights: 0 2}, {kind: overlay, cells: slab slab}]
emitters: [{sprite: pawn, at: [0, 2, 2], burst: 1}]
camera: {center: [1, 1], cut: 2})");
    world.tick();
    const std::array sprites{Sprite{.sprite = must(world.sprite("pawn")), .at = {3, 0, 2}}};
    Camera camera = world.camera().view({300, 200});
    const Image cut = draw(world, camera, sprites);
    EXPECT_EQ(count_of(cut, red), 0);
    EXPECT_EQ(count_of(cut, green, 0), 1024);
    camera.cut.reset();
    const Image whole = draw(world, camera, sprites);
    EXPECT_EQ(count_of(whole, red), 2 * 8 * 12);
    EXPECT_EQ(count_of(whole, grey, 0), count_of(cut, grey, 0) + 1024);
}

}  // namespace
}  // namespace laige::test
