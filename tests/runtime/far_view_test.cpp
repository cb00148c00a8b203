#include <array>
#include <optional>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "support/stage.hpp"

// A whole large world in view, where a cell covers two pixels or far less.
namespace laige::test {
namespace {

/// One ninth of the world. Its borders are not those of chunks.
struct Region {
    Colour colour;
    int height = 0;
};

class FarView : public Stage, public testing::WithParamInterface<int> {
protected:
    static constexpr int side = 256;
    static constexpr int plateau = 16;
    static constexpr int tree_height = 48;
    static constexpr Colour sand{230, 200, 120, 255};
    static constexpr Colour leaves{10, 90, 30, 255};
    static constexpr int forest = 6;

    static int region_of(glm::ivec2 cell) { return cell.x * 3 / side + cell.y * 3 / side * 3; }

    static std::string grid_of(const std::array<const char*, 9>& entries) {
        std::string grid;
        for (int i = 0; i < side * side; ++i) {
            grid += entries.at(region_of({i % side, i / side}));
            grid += i % side == side - 1 ? '\n' : ' ';
        }
        return grid;
    }

    World bake_regions() {
        Image dither({32, 32}, black);
        for (int i = 0; i < 32 * 32; i += 2) dither.pixels[i + i / 32 % 2] = {200, 0, 240, 255};
        Image drawn({64, 32}, transparent);
        for (int i = 0; i < 64 * 32; ++i) {
            if (std::abs(2 * (i % 64) - 63) + 2 * std::abs(2 * (i / 64) - 31) < 64) drawn.pixels[i] = sand;
        }
        workspace.write("dither.png", dither);
        workspace.write("drawn.png", drawn);
        workspace.write("flood.png", Image({4, 4}, {0, 0, 255, 128}));
        workspace.write("tree.png", Image({64, tree_height}, leaves));
        workspace.write("ground.txt", grid_of({"g", "r", "s", "d", "e", "g", "r", "g", "d"}));
        workspace.write("heights.txt", grid_of({"16", "0", "0", "0", "16", "0", "0", "0", "0"}));
        workspace.write("floods.txt", grid_of({"f", ".", ".", ".", ".", "f", ".", ".", "."}));
        workspace.write("trees.txt", grid_of({".", ".", ".", ".", ".", ".", "t", ".", "."}));
        return world_of(R"(
tiles:
  g: {top: art/turf.png}
  e: {top: art/slab.png}
  r: {top: art/pawn.png, rect: [0, 0, 8, 8]}
  s: {top: dither.png}
  d: {image: drawn.png, side: art/slab.png}
  f: {top: flood.png}
  t: {image: tree.png}
tilemaps:
  - {cells: {file: ground.txt}, heights: {file: heights.txt}}
  - {kind: overlay, cells: {file: floods.txt}}
  - {kind: upright, cells: {file: trees.txt}}
)");
    }

    /// The point at that height which shows at a place on the screen.
    glm::dvec2 ground_at(glm::dvec2 screen, int height) const {
        const glm::dvec2 pixel =
            (screen - glm::dvec2(camera.viewport) / 2.0) / camera.zoom + glm::dvec2(0, 16 * height);
        return camera.center + glm::dvec2(pixel.y / 32 + pixel.x / 64, pixel.y / 32 - pixel.x / 64);
    }

    /// The region at each corner of a box round the pixel, or -1 outside the world. The box holds all that a filter or
    /// a tree can bring to the pixel.
    std::array<int, 4> regions_round(glm::ivec2 pixel, int height) const {
        const double reach = 1.5 + tree_height * camera.zoom;
        std::array<int, 4> found{};
        for (int corner = 0; corner < 4; ++corner) {
            const glm::dvec2 offset(corner % 2 == 0 ? -reach : reach, corner < 2 ? -reach : reach);
            const glm::ivec2 cell = glm::floor(ground_at(glm::dvec2(pixel) + 0.5 + offset, height));
            const bool inside = std::min(cell.x, cell.y) >= 0 && std::max(cell.x, cell.y) < side;
            found.at(corner) = inside ? region_of(cell) : -1;
        }
        return found;
    }

    /// The region that the pixel shows, or -1 for the background; none near a border or a cliff.
    std::optional<int> region_seen(glm::ivec2 pixel) const {
        const std::array<int, 4> high = regions_round(pixel, plateau);
        if (std::ranges::count(high, high[0]) < 4) return std::nullopt;
        const bool raised = high[0] >= 0 && regions.at(high[0]).height == plateau;
        if (!raised && regions_round(pixel, 0) != high) return std::nullopt;
        return high[0];
    }

    testing::AssertionResult shows_the_regions() {
        const Image picture = draw(renderer, world.begin_frame(camera));
        Image want = picture;
        std::array<int, 9> checked{};
        for (int i = 0; i < std::ssize(want.pixels); ++i) {
            const glm::ivec2 pixel(i % want.size.x, i / want.size.x);
            if (std::ranges::min(regions_round(pixel, 0)) >= 0) want[pixel].a = 255;
            const std::optional<int> region = region_seen(pixel);
            if (!region || *region < 0) continue;
            want[pixel] = regions.at(*region).colour;
            ++checked.at(*region);
        }
        for (const glm::ivec2 corner : {glm::ivec2(0, 0), want.size - 1}) want[corner] = transparent;
        if (std::ranges::min(checked) < 4) return testing::AssertionFailure() << "a region has too few pixels to check";
        return alike_in_place(picture, want, workspace, 12);
    }

    void edit_region(int region, TilemapId tilemap, const CellEdit& edit) {
        for (int i = 0; i < side * side; ++i) {
            if (region_of({i % side, i / side}) == region) must(world.edit(tilemap, {i % side, i / side}, edit));
        }
    }

    static constexpr Colour flooded_green{20, 80, 158, 255};
    std::array<Region, 9> regions{{{flooded_green, plateau},
                                   {red},
                                   {{100, 0, 120, 255}},
                                   {sand},
                                   {grey, plateau},
                                   {flooded_green},
                                   {leaves},
                                   {green},
                                   {sand}}};
    World world = bake_regions();
    Renderer renderer = renderer_for(world.pack());
    Camera camera{{127.31, 126.87}, 1.0 / GetParam(), glm::ivec2(side * 64, side * 32) / GetParam() + 24};
};

INSTANTIATE_TEST_SUITE_P(OneIn, FarView, testing::Values(32, 50, 128, 256), testing::PrintToStringParamName());

TEST_P(FarView, HasNoHolesAndTheRightColoursBeforeAndAfterEdits) {
    ASSERT_TRUE(shows_the_regions());

    edit_region(1, TilemapId{0}, {.tile = must(world.tile("e"))});
    regions[1].colour = grey;
    edit_region(7, TilemapId{0}, {.tint = Colour{255, 128, 0, 255}});
    regions[7].colour = {40, 80, 0, 255};
    edit_region(5, TilemapId{0}, {.height = plateau});
    regions[5].height = plateau;
    edit_region(0, TilemapId{1}, {.tile = no_tile});
    regions[0].colour = green;
    ASSERT_TRUE(shows_the_regions()) << "after edits";

    must(world.show(TilemapId{2}, false));
    regions[forest].colour = red;
    EXPECT_TRUE(shows_the_regions()) << "without the trees";
}

TEST_P(FarView, APickFindsTheCellUnderThePoint) {
    Frame& frame = world.begin_frame(camera);
    must(frame.build());
    const int pixels = camera.viewport.x * camera.viewport.y;
    int picks = 0;
    for (int i = 0; i < pixels; i += pixels / 1500 + 1) {
        const glm::ivec2 pixel(i % camera.viewport.x, i / camera.viewport.x);
        const int region = region_seen(pixel).value_or(-1);
        if (region < 0) continue;
        const glm::dvec2 point = ground_at(glm::dvec2(pixel) + 0.5, regions.at(region).height);
        const glm::dvec2 from_middle = glm::abs(glm::fract(point) - 0.5);
        if (std::max(from_middle.x, from_middle.y) > 0.45) continue;
        const Hit hit = must(frame.pick(glm::dvec2(pixel) + 0.5, {.tilemap = TilemapId{0}}));
        ASSERT_EQ(hit.cell, glm::ivec2(glm::floor(point))) << pixel.x << ", " << pixel.y;
        ASSERT_EQ(hit.height, regions.at(region).height);
        ++picks;
    }
    EXPECT_GT(picks, 20);
    EXPECT_FALSE(frame.pick({0.5, 0.5}));
}

}  // namespace
}  // namespace laige::test
