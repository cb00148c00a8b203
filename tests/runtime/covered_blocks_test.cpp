#include <cmath>

#include <fmt/format.h>

#include "support/stage.hpp"

// Blocks on one level, against their pictures laid whole from the back to the front.
namespace laige::test {
namespace {

class CoveredBlocks : public Stage {
protected:
    static constexpr int side = 6;
    static constexpr glm::ivec2 size{64, 96};
    static constexpr glm::ivec2 pivot{32, 32};
    static inline const Camera camera{{3, 3}, 1, {420, 360}};

    /// `c` is a cube, `t` has a tuft above its top, `h` a hole through it, and `s` walls too short to hide a cube's.
    static Image picture_of(char kind) {
        Image picture(size, transparent);
        for (int index = 0; index < size.x * size.y; ++index) {
            const glm::ivec2 texel(index % size.x, index / size.x);
            const glm::dvec2 at = glm::dvec2(texel - pivot) + 0.5;
            const double edge = 16 - std::abs(at.x) / 2;
            const bool is_block = at.y > -edge && at.y < edge + (kind == 's' ? 10 : 48);
            const bool is_tuft = kind == 't' && std::abs(at.x + 20) < 3 && at.y > -14 && at.y < 0;
            const bool is_hole = kind == 'h' && std::abs(at.x) < 6 && std::abs(at.y) < 4;
            if ((is_block && !is_hole) || is_tuft)
                picture[texel] = {static_cast<std::uint8_t>(4 * texel.x), static_cast<std::uint8_t>(2 * texel.y),
                                  static_cast<std::uint8_t>(kind)};
        }
        return picture;
    }

    World world_of_rows() {
        std::string scene = "background: '#000000'\ntiles:\n";
        for (const char kind : {'c', 't', 'h', 's'}) {
            workspace.write(fmt::format("{}.png", kind), picture_of(kind));
            scene += fmt::format("  {0}: {{image: {0}.png, pivot: [32, 32]}}\n", kind);
        }
        scene += "tilemaps:\n  - cells: |\n";
        for (const std::string& row : rows) {
            scene += "     ";
            for (const char kind : row) scene += {' ', kind};
            scene += '\n';
        }
        return world_of(scene);
    }

    /// `alpha_of` gives a cell's opacity.
    Image painted(const auto& alpha_of) const {
        Image picture(camera.viewport, {0, 0, 0});
        const View view(Projection(), camera);
        for (int index = 0; index < side * side; ++index) {
            const glm::ivec2 cell(index % side, index / side);
            const Image block = picture_of(rows[cell.y][cell.x]);
            const glm::ivec2 corner = glm::ivec2(view.world_to_screen({glm::dvec2(cell) + 0.5, 0})) - pivot;
            for (int texel = 0; texel < size.x * size.y; ++texel) {
                const Colour over = block.pixels[texel];
                Colour& under = picture[corner + glm::ivec2(texel % size.x, texel / size.x)];
                const auto blend = [share = over.a * alpha_of(cell) / 255](std::uint8_t from, std::uint8_t to) {
                    return static_cast<std::uint8_t>(std::lround(from + (to - from) * share));
                };
                under = {blend(under.r, over.r), blend(under.g, over.g), blend(under.b, over.b)};
            }
        }
        return picture;
    }

    static int tops_alone(World& world) {
        const DrawList list = must(world.begin_frame(camera).build());
        int count = 0;
        for (const Instance& quad : list.instances_of(list.batches[0])) count += quad.rotation >= 4 ? 1 : 0;
        return count;
    }

    std::array<std::string, side> rows{"cccccc", "ctcccc", "ccchcc", "cccccc", "csscct", "cssccc"};
};

TEST_F(CoveredBlocks, LoseOnlyWhatThoseInFrontHide) {
    World world = world_of_rows();
    EXPECT_GE(tops_alone(world), 10);
    EXPECT_TRUE(alike_in_place(draw(world, camera), painted([](glm::ivec2) { return 1.0; }), workspace));
}

TEST_F(CoveredBlocks, ShowAgainThroughAFadedCellOrTilemapAndBehindAGap) {
    World world = world_of_rows();
    draw(world, camera);
    must(world.edit(TilemapId{0}, {2, 1}, {.tint = Colour{255, 255, 255, 102}}));
    must(world.edit(TilemapId{0}, {4, 4}, {.tile = no_tile}));
    const auto own = [](glm::ivec2 cell) { return cell == glm::ivec2(2, 1) ? 0.4 : 1.0; };
    const auto alpha_of = [&](glm::ivec2 cell) { return cell == glm::ivec2(4, 4) ? 0 : own(cell); };
    EXPECT_TRUE(alike_in_place(draw(world, camera), painted(alpha_of), workspace));
    must(world.set_tint(TilemapId{0}, {255, 255, 255, 153}));
    EXPECT_TRUE(
        alike_in_place(draw(world, camera), painted([&](glm::ivec2 cell) { return 0.6 * alpha_of(cell); }), workspace));
}

TEST_F(CoveredBlocks, ShowAgainBesideACut) {
    World world = world_of_rows();
    Camera cut = camera;
    cut.cut = {0, CellRect{{4, 0}, {2, side}}};
    EXPECT_TRUE(
        alike_in_place(draw(world, cut), painted([](glm::ivec2 cell) { return cell.x < 4 ? 1.0 : 0.0; }), workspace));
}

}  // namespace
}  // namespace laige::test
