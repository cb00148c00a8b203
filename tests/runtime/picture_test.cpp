#include <numbers>

#include "support/pictures.hpp"
#include "support/ray_cast.hpp"

// Real OpenGL against the ray cast, on seeded worlds.
namespace laige::test {
namespace {

const Camera whole{{3.5, 3.5}, 1, {560, 400}};

class Picture : public testing::TestWithParam<unsigned> {
protected:
    World world_of(const Model& model) { return must(World::create(workspace.bake(scene_of(model, workspace)))); }

    testing::AssertionResult shows(World& world, const Model& model, const Camera& camera = whole) {
        return equals_truth(draw(world, camera), cast_rays(model, camera), workspace);
    }

    testing::AssertionResult is_true(const Model& model, const Camera& camera = whole) {
        World world = world_of(model);
        return shows(world, model, camera);
    }

    Model peopled(Model model) {
        maker.populate(model, 30);
        return model;
    }

    Workspace workspace;
    Maker maker{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Seed, Picture, testing::Values(1, 2, 3));

TEST_P(Picture, FlatGround) {
    EXPECT_TRUE(is_true(peopled(maker.terrain(0, 0))));
}

TEST_P(Picture, HillsAtAnyZoom) {
    const Model model = peopled(maker.terrain(0, 4));
    World world = world_of(model);
    for (const double zoom : {1.0, 1.27, 2.0, 3.3}) EXPECT_TRUE(shows(world, model, {{3.13, 2.87}, zoom, {401, 333}}));
}

TEST_P(Picture, ZoomedOutEachFaceOfABlockKeepsItsOwnColour) {
    Model model = maker.terrain(0, 4, true);
    for (Paint& paint : model.paints) {
        for (Image* face : {&paint.top, &paint.left, &paint.right}) *face = Image({1, 1}, maker.colour());
    }
    World world = world_of(model);
    for (const double zoom : {0.9, 0.5, 0.3}) {
        // The art's edges are whole texels, so they miss the true ones by a part of a pixel.
        const Camera camera{{3.13, 2.87}, zoom, {401, 333}};
        EXPECT_TRUE(matches(draw(world, camera), cast_rays(model, camera).picture, workspace)) << zoom;
    }
}

TEST_P(Picture, Pits) {
    Model model = peopled(maker.terrain(-4, 0));
    EXPECT_TRUE(is_true(model));
    model.grounds[0].base = -1;
    EXPECT_TRUE(is_true(model)) << "with cells below the base";
}

TEST_P(Picture, PreDrawnBlocks) {
    EXPECT_TRUE(is_true(peopled(maker.terrain(-1, 4, true))));
}

TEST_P(Picture, ABridgeWithPeopleOverAndUnder) {
    Model model = peopled(maker.terrain(0, 1));
    Ground& deck = model.grounds.emplace_back();
    deck.base = 5;
    for (int cell = 0; cell < 16; ++cell) deck.columns[{cell % 8, 4 + cell / 8}] = {1, 6};
    maker.populate(model, 6, 1);
    EXPECT_TRUE(is_true(model));
}

TEST_P(Picture, OfTwoSurfacesInOnePlaceTheLaterShows) {
    Model model = maker.terrain(0, 3);
    Ground copy = model.grounds[0];
    for (auto& [cell, column] : copy.columns) column.paint = (column.paint + 1) % 3;
    model.grounds.push_back(copy);
    EXPECT_TRUE(is_true(model));
}

TEST_P(Picture, TranslucentAndAdditiveSpritesOverManyTextures) {
    Model model = peopled(maker.terrain(0, 3));
    model.settings = "atlas: {page_size: 64}";
    model.billboards.push_back({.image = Image({70, 90}, maker.colour()), .pivot = {35, 88}, .at = {4.5, 4.5, 3}});
    for (Billboard& thing : model.billboards) {
        thing.blend = maker.between(0, 2) == 0 ? Blend::additive : Blend::alpha;
        for (Colour& pixel : thing.image.pixels) pixel.a /= 2;
    }
    EXPECT_TRUE(is_true(model));
}

TEST_P(Picture, AHigherLayerCoversALowerOneWhateverItsHeight) {
    Model model = peopled(maker.terrain(2, 5));
    Ground low = maker.terrain(-2, 1, false, {-3, -2}).grounds[0];
    low.layer = 3;
    model.grounds.insert(model.grounds.begin(), low);
    maker.populate(model, 10, 0);
    for (const int layer : {-1, 1, 4}) {
        model.billboards.push_back(maker.figure({6.5, layer + 1.5, layer < 0 ? 6 : 0}));
        model.billboards.back().layer = layer;
    }
    EXPECT_TRUE(is_true(model));
}

TEST_P(Picture, ScreenRowIsPaintersOrder) {
    Model model = peopled(maker.terrain(0, 4));
    model.settings = "depth: screen_row";
    World world = world_of(model);
    const Image picture = draw(world, whole);
    EXPECT_TRUE(equals_truth(picture, paint_by_rows(model, whole), workspace));
    EXPECT_GT(count_wrong(picture, cast_rays(model, whole).picture), 1000);
}

TEST_P(Picture, OtherProjections) {
    const double slope = 32 / std::numbers::sqrt3;
    for (const auto& [x, y, step] :
         std::vector<std::tuple<glm::dvec2, glm::dvec2, double>>{{{32, slope}, {-32, slope}, slope},
                                                                 {{32, 16}, {-32, 16}, 27},
                                                                 {{44, 14}, {-20, 14}, 14},
                                                                 {{-32, 16}, {32, 16}, 16},
                                                                 {{48, 16}, {12, 16}, 12},
                                                                 {{48, 0}, {0, 36}, 18}}) {
        Model model = peopled(maker.terrain(0, 3));
        std::tie(model.axis_x, model.axis_y, model.step) = std::tie(x, y, step);
        // Off the lattice, or whole rows of pixel centres would lie exactly on edges.
        EXPECT_TRUE(is_true(model, {{3.51, 3.47}, 1, whole.viewport})) << x.x << ' ' << y.x << ' ' << step;
    }
}

TEST_P(Picture, TheCornersOfTheDomain) {
    for (const int sign : {1, -1}) {
        const glm::ivec2 corner(sign > 0 ? max_cell - 7 : min_cell);
        const int low = sign > 0 ? max_height - 4 : -max_height;
        const glm::dvec2 center = glm::dvec2(corner) + 3.5 - low / 2.0;
        EXPECT_TRUE(is_true(peopled(maker.terrain(low, low + 4, false, corner)), {center, 1, whole.viewport}));
    }
}

TEST_P(Picture, TallThingsReachInFromFarBelowTheView) {
    Model model = maker.terrain(0, 0);
    model.paints.push_back(maker.paint(true));
    model.grounds[0].columns[{60, 58}] = {0, 112};
    model.grounds[0].columns[{57, 60}] = {3, 110};
    model.billboards.push_back({.image = Image({10, 1500}, maker.colour()), .pivot = {5, 1500}, .at = {48.5, 48.5, 0}});
    EXPECT_TRUE(is_true(model));
}

TEST_P(Picture, AnOverlayOverhangsItsCellOnAHill) {
    Model model = peopled(maker.terrain(0, 2));
    model.grounds[0].columns[{3, 3}].height = 3;
    model.grounds[0].columns[{4, 3}].height = 4;
    model.billboards.push_back({.image = Image({120, 70}, maker.colour()),
                                .pivot = {60, 35},
                                .at = {3.5, 3.5, 3},
                                .lies_at_its_height = true});
    EXPECT_TRUE(is_true(model));
}

TEST_P(Picture, ASpriteSunkInFlatGroundIsCut) {
    Model model = maker.terrain(0, 0);
    model.billboards.push_back(maker.figure({3.5, 3.5, -1.25}));
    EXPECT_TRUE(is_true(model));
}

TEST_P(Picture, ClearedCellsLeaveHolesWithWalls) {
    Model model = maker.terrain(1, 3);
    model.grounds[0].base = -1;
    World world = world_of(model);
    for (int i = 0; i < 12; ++i) {
        const glm::ivec2 at(maker.between(0, 7), maker.between(0, 7));
        must(world.edit(TilemapId{0}, at, {.tile = no_tile}));
        model.grounds[0].columns.erase({at.x, at.y});
    }
    EXPECT_TRUE(shows(world, model));
}

TEST_P(Picture, GrownChunksAreDrawn) {
    Model model = maker.terrain(0, 2, false, {8, 0});
    World world = world_of(model);
    for (int i = 0; i < 40; ++i) {
        const glm::ivec2 at(maker.between(13, 19), maker.between(-4, 2));
        const Column column{maker.between(0, 2), maker.between(0, 5)};
        must(world.edit(TilemapId{0}, at, {.tile = static_cast<TileId>(column.paint), .height = column.height}));
        model.grounds[0].columns[{at.x, at.y}] = column;
    }
    EXPECT_TRUE(shows(world, model, {{14, 0}, 1, whole.viewport}));
}

TEST_P(Picture, ObjectsFollowAnEditedHeight) {
    Model model = peopled(maker.terrain(0, 0));
    for (std::size_t i = 0; i < model.billboards.size(); i += 2) model.billboards[i].follows_ground = true;
    World world = world_of(model);
    for (auto& [cell, column] : model.grounds[0].columns) {
        column.height = maker.between(-1, 2);
        must(world.edit(TilemapId{0}, {cell.first, cell.second}, {.height = column.height}));
    }
    for (Billboard& thing : model.billboards) {
        const glm::ivec2 cell = thing.at;
        if (thing.follows_ground) thing.at.z = model.grounds[0].columns[{cell.x, cell.y}].height;
    }
    EXPECT_TRUE(shows(world, model));
}

}  // namespace
}  // namespace laige::test
