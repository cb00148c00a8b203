#include "viewing/outlines.hpp"

#include <glm/geometric.hpp>

#include "solids/solid_stage.hpp"

namespace laige::test {
namespace {

class Outlines : public SolidStage {
protected:
    /// Whether a line ends within two pixels of where the 64 by 32 projection has the point.
    static bool reaches(const std::vector<cli::Line>& lines, glm::vec3 point, int turn) {
        for (; turn > 0; --turn) point = {-point.y, point.x, point.z};
        const glm::vec2 pixel(200 + 32 * (point.x - point.y), 200 + 16 * (point.x + point.y - point.z));
        return std::ranges::any_of(lines, [&](const cli::Line& line) {
            return std::min(glm::distance(line.from, pixel), glm::distance(line.to, pixel)) < 2;
        });
    }

    const Camera camera{{0, 0}, 1, {400, 400}};
};

TEST_F(Outlines, TheGridFollowsSlopesWhetherTexturedOrPreDrawn) {
    for (const bool pre_drawn : {false, true}) {
        Model model;
        model.paints = {maker.paint(pre_drawn)};
        const Slope slope = model.paints[0].slope = {0, 1, 1, 0};
        model.grounds = {{{{{1, 2}, {0, 3, slope}}}}};
        World world = world_of(model);
        for (int turn = 0; turn < 4; ++turn) {
            const auto lines = cli::grid_lines(world, must(world.begin_frame(at_turn(turn, camera)).build()));
            EXPECT_EQ(lines.size(), 4U) << pre_drawn << turn;
            for (const glm::vec3 corner : {glm::vec3(1, 2, 3), {2, 2, 4}, {2, 3, 4}, {1, 3, 3}})
                EXPECT_TRUE(reaches(lines, corner, turn)) << pre_drawn << turn;
        }
    }
}

TEST_F(Outlines, ShapesShowTheirBoxesOrTheBoxRoundTheirHeightMap) {
    for (const auto& [art, turn] :
         {std::pair(Solid::Art::textures, 1), {Solid::Art::picture, 0}, {Solid::Art::height_map, 0}}) {
        Model model;
        model.paints = {maker.paint()};
        model.solids = {{{{{0, 0, 0}, {1, 0.5, 3}}}, {1, 2, 1}, 0, art, false}};
        World world = world_of(model);
        const auto lines = cli::shape_lines(world.pack(), must(world.begin_frame(at_turn(turn, camera)).build()));
        EXPECT_EQ(lines.size(), 12U);
        for (int corner = 0; corner < 8; ++corner)
            EXPECT_TRUE(reaches(lines, {1 + corner % 2, corner % 4 < 2 ? 2 : 2.5, corner < 4 ? 1 : 4}, turn)) << corner;
    }
}

}  // namespace
}  // namespace laige::test
