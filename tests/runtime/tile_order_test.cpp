#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include <fmt/format.h>

#include "support/model.hpp"
#include "support/stage.hpp"

// Tiles that overhang their cells, and their chunks, draw by key and then row by row.
namespace laige::test {
namespace {

struct TileArt {
    glm::ivec2 size;
    glm::ivec2 pivot;
    Colour colour;
};

/// Cells are 16 by 8 pixels, so the wide and the tall reach across whole chunks.
constexpr std::array<TileArt, 6> overhanging_art{{{{150, 6}, {75, 3}, {250, 30, 30, 120}},
                                                  {{6, 80}, {3, 70}, {30, 250, 30, 160}},
                                                  {{30, 22}, {4, 2}, {30, 30, 250, 90}},
                                                  {{40, 14}, {20, 10}, {240, 240, 20, 255}},
                                                  {{22, 30}, {18, 26}, {20, 220, 240, 255}},
                                                  {{26, 18}, {13, 9}, {250, 250, 250, 200}}}};

struct PlacedTile {
    glm::ivec2 cell;
    int height;
    int art;
    Colour tint;
};

/// The tilemap's kind, the depth rule, and whether the view is top-down.
using TileOrderCase = std::tuple<std::string, std::string, bool>;

class TileOrder : public Stage, public testing::WithParamInterface<TileOrderCase> {
protected:
    /// Three chunks and a bit each way, on both sides of zero.
    void scatter(int highest) {
        tiles.clear();
        for (int i = 0; i < side * side; ++i) {
            if (maker.between(0, 2) == 0) continue;
            PlacedTile tile{glm::ivec2(i % side, i / side) + first, maker.between(0, highest), maker.between(0, 5),
                            maker.colour()};
            // Raised ground whose art is opaque hides by height, which is the ray cast's to check.
            if (kind == "ground" && rule == "solid" && highest > 0 && overhanging_art.at(tile.art).colour.a == 255)
                tile.art = 5;
            tiles.push_back(tile);
        }
    }

    World tiled_world() {
        // With clear walls, raised ground is only its pictures.
        workspace.write("clear.png", Image({2, 2}, transparent));
        std::string scene = fmt::format(
            "projection: {{{}tile: [16, 8], step: {}}}\ndepth: {}\nchunk_size: 8\nbackground: '#000000'\ntiles:\n",
            top_down ? "preset: top_down, " : "", step(), rule);
        for (int index = 0; const TileArt& art : overhanging_art) {
            workspace.write(fmt::format("{}.png", index), Image(art.size, art.colour));
            scene += fmt::format("  t{0}: {{image: {0}.png, pivot: [{1}, {2}], side: clear.png}}\n", index++,
                                 art.pivot.x, art.pivot.y);
        }
        World world = world_of(scene + fmt::format("tilemaps: [{{kind: {}, cells: t0, heights: 0}}]", kind));
        must(world.edit(TilemapId{0}, {0, 0}, {.tile = no_tile}));
        // Backwards, so that the order in which chunks were made is no guide.
        for (const PlacedTile& tile : std::vector(tiles.rbegin(), tiles.rend())) {
            must(world.edit(TilemapId{0}, tile.cell,
                            {.tile = static_cast<TileId>(tile.art), .height = tile.height, .tint = tile.tint}));
        }
        return world;
    }

    Image painted(const Camera& camera) const {
        std::vector<PlacedTile> ordered = tiles;
        std::ranges::stable_sort(ordered, {}, [&](const PlacedTile& tile) {
            return (top_down ? 0 : tile.cell.x) + tile.cell.y - (rule == "screen_row" ? tile.height : 0);
        });
        Image picture(camera.viewport, black);
        for (const PlacedTile& tile : ordered) {
            const TileArt& art = overhanging_art.at(tile.art);
            const glm::ivec2 corner = pixel_of(glm::dvec2(tile.cell) + 0.5) - pixel_of(camera.center) +
                                      camera.viewport / 2 - glm::ivec2(0, tile.height * step()) - art.pivot;
            fill(picture, corner, art.size, art.colour * tile.tint);
        }
        return picture;
    }

    static void fill(Image& picture, glm::ivec2 corner, glm::ivec2 size, Colour colour) {
        const auto mix = [&](int over, int under) {
            return static_cast<std::uint8_t>((over * colour.a + under * (255 - colour.a) + 127) / 255);
        };
        for (int y = std::max(corner.y, 0); y < std::min(corner.y + size.y, picture.size.y); ++y) {
            for (int x = std::max(corner.x, 0); x < std::min(corner.x + size.x, picture.size.x); ++x) {
                Colour& shown = picture[{x, y}];
                shown = {mix(colour.r, shown.r), mix(colour.g, shown.g), mix(colour.b, shown.b), 255};
            }
        }
    }

    glm::ivec2 pixel_of(glm::dvec2 at) const {
        return top_down ? glm::dvec2(at.x * 16, at.y * 8) : glm::dvec2((at.x - at.y) * 8, (at.x + at.y) * 4);
    }

    int step() const { return top_down ? 8 : 4; }

    static constexpr int first = -10;
    static constexpr int side = 27;
    std::string kind = std::get<0>(GetParam());
    std::string rule = std::get<1>(GetParam());
    bool top_down = std::get<2>(GetParam());
    Maker maker{4};
    std::vector<PlacedTile> tiles;
};

INSTANTIATE_TEST_SUITE_P(Tilemap, TileOrder,
                         testing::Combine(testing::Values("overlay", "upright", "ground"),
                                          testing::Values("solid", "screen_row"), testing::Bool()),
                         [](const testing::TestParamInfo<TileOrderCase>& which) {
                             return fmt::format("{}_{}_{}", std::get<0>(which.param), std::get<1>(which.param),
                                                std::get<2>(which.param) ? "top_down" : "dimetric");
                         });

TEST_P(TileOrder, EqualsAPainterThatSortsByKeyAndThenRowByRow) {
    for (const int highest : {0, 11}) {
        scatter(highest);
        World world = tiled_world();
        Renderer renderer = renderer_for(world.pack());
        // The second sees little but what reaches in from chunks out of view.
        for (const Camera& camera : {Camera{{2, 2}, 1, {400, 240}}, Camera{{-4, -4}, 1, {40, 30}}}) {
            EXPECT_TRUE(alike_in_place(draw(renderer, world.begin_frame(camera)), painted(camera), workspace))
                << "heights up to " << highest;
        }
    }
}

using UprightTiles = Stage;

TEST_F(UprightTiles, MergeAsIfTheyWereTheFirstSprites) {
    workspace.write("figure.png", Maker(3).figure({}).image);
    workspace.write("post.png", Image({40, 50}, grey));
    for (const std::string rule : {"solid", "screen_row"}) {
        const std::string art = "depth: " + rule + R"(
tiles: {p: {image: post.png, pivot: [20, 40]}}
sprites: {post: {image: post.png, pivot: [20, 40]}, figure: {image: figure.png}}
)";
        World bare = world_of(art);
        World tiled = world_of(art + R"(tilemaps:
  - {name: high, kind: upright, layer: 2, cells: [. . p, p . .]}
  - {kind: upright, cells: [p . p ., . p . p, p p . ., . . . p]}
  - {name: low, kind: upright, layer: -1, cells: [. p]}
)");
        std::vector<Sprite> all;
        for (const glm::ivec3 post : {glm::ivec3(2, 0, 2),
                                      {0, 1, 2},
                                      {0, 0, 0},
                                      {2, 0, 0},
                                      {1, 1, 0},
                                      {3, 1, 0},
                                      {0, 2, 0},
                                      {1, 2, 0},
                                      {3, 3, 0},
                                      {1, 0, -1}})
            all.push_back({.sprite = must(bare.sprite("post")), .at = {glm::vec2(post) + 0.5F, 0}, .layer = post.z});
        const std::size_t posts = all.size();
        // On halves, so that many share a tile's key.
        for (Maker maker(5); all.size() < 60;) {
            all.push_back({.sprite = must(bare.sprite("figure")),
                           .at = glm::vec3(maker.between(-1, 9), maker.between(-1, 9), 0) / 2.0F,
                           .layer = maker.between(0, 7) / 7,
                           .tint = maker.colour()});
        }
        const Camera camera{{2, 2}, 1, {340, 260}};
        const Image picture = draw(tiled, camera, std::span(all).subspan(posts));
        EXPECT_GT(count_of(picture, grey), 5000);
        EXPECT_TRUE(same(picture, draw(bare, camera, all), workspace)) << rule;
    }
}

}  // namespace
}  // namespace laige::test
