#include <fmt/format.h>
#include <gmock/gmock.h>

#include "light/light_stage.hpp"

namespace laige::test {
namespace {

using testing::Contains;
using testing::Not;

class Sight : public LightStage {
protected:
    /// None if a slightly different line would give another answer.
    static std::optional<bool> is_surely_clear(const Model& model, glm::dvec3 eye, glm::dvec3 target) {
        const bool clear = is_clear(model, eye, target);
        for (int corner = 0; corner < 8; ++corner) {
            const glm::dvec3 nudge = (glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5) * 0.16;
            if (is_clear(model, eye + nudge, target + nudge) != clear) return std::nullopt;
        }
        return clear;
    }

    void expect_true_sight(Model model, glm::dvec3 eye) {
        World world = world_of(model);
        const std::vector<glm::ivec2> visible = must(world.visible_cells(eye, 12));
        std::array<int, 2> sure{};
        for (const auto& [place, column] : std::map(model.grounds[0].columns)) {
            const glm::ivec2 cell(place.first, place.second);
            const auto is_here = [&](const Solid& solid) { return glm::ivec2(solid.at) == cell; };
            if (std::ranges::any_of(model.solids, is_here)) continue;
            // A cell does not hide itself, and one that rises above the eye may be seen by its wall.
            model.grounds[0].columns.erase(place);
            const std::optional<bool> clear =
                is_surely_clear(model, eye, {glm::dvec2(cell) + 0.5, height_in(column, {0.5, 0.5}) + 1});
            model.grounds[0].columns[place] = column;
            if (!clear || (!*clear && height_in(column, {0.5, 0.5}) > eye.z)) continue;
            ++sure[*clear ? 1 : 0];
            EXPECT_EQ(std::ranges::count(visible, cell), *clear ? 1 : 0) << cell.x << ',' << cell.y;
        }
        EXPECT_GT(std::min(sure[0], sure[1]), 3);
    }
};

TEST_F(Sight, IsBlockedByTheSolidsThatCastShadows) {
    expect_true_sight(village(), {3.3, 4.6, 1.5});
    expect_true_sight(village(Solid::Art::textures, false), {7.3, 6.6, 1.5});
    expect_true_sight(rugged(2), {0.3, 0.6, 4.2});
}

TEST_F(Sight, IsTrueFarOffInEveryDirection) {
    Model model;
    model.paints = village().paints;
    model.grounds.emplace_back();
    for (int pillar = 0; pillar < 120; ++pillar)
        model.grounds[0].columns[{pillar * 37 % 83 - 41, pillar * 53 % 79 - 39}].height = 1 + pillar % 7;
    World world = world_of(model);
    for (const glm::dvec3 eye : {glm::dvec3(0.5, 0.5, 2.5), glm::dvec3(3, -2, 0.5), glm::dvec3(-40.7, -38.4, 5.5)}) {
        const std::vector<glm::ivec2> visible = must(world.visible_cells(eye, 60));
        std::array<int, 2> sure{};
        for (int place = 0; place < 121 * 121; place += 13) {
            const glm::ivec2 cell = glm::ivec2(eye) + glm::ivec2(place % 121, place / 121) - 60;
            const glm::dvec3 target(glm::dvec2(cell) + 0.5, 1);
            if (glm::length(glm::dvec2(target - eye)) > 59 || model.grounds[0].columns.contains({cell.x, cell.y}))
                continue;
            const std::optional<bool> clear = is_surely_clear(model, eye, target);
            if (!clear) continue;
            ++sure[*clear ? 1 : 0];
            EXPECT_EQ(std::ranges::count(visible, cell), *clear ? 1 : 0) << cell.x << ',' << cell.y;
        }
        EXPECT_GT(std::min(sure[0], sure[1]), 50);
    }
}

TEST_F(Sight, ReachesAsFarAsItsRadius) {
    World world = night_with("");
    EXPECT_THAT(
        must(world.visible_cells({4.5, 4.5, 1}, 1)),
        testing::ElementsAre(glm::ivec2(4, 3), glm::ivec2(3, 4), glm::ivec2(4, 4), glm::ivec2(5, 4), glm::ivec2(4, 5)));
    EXPECT_FALSE(world.visible_cells({4.5, 4.5, 1}, 129));
    EXPECT_FALSE(world.visible_cells({NAN, 4.5, 1}, 1));
}

TEST_F(Sight, TakesInAWallsOwnCellAndDoesNotSlipBetweenCorners) {
    World world = night_with("objects: [{sprite: crate, at: [3.5, 2.5]}, {sprite: crate, at: [2.5, 3.5]}]");
    const std::vector<glm::ivec2> visible = must(world.visible_cells({2.5, 2.5, 1}, 8));
    EXPECT_THAT(visible, Contains(glm::ivec2(3, 2)));
    EXPECT_THAT(visible, Not(Contains(glm::ivec2(4, 2))));
    EXPECT_THAT(visible, Not(Contains(glm::ivec2(3, 3))));
}

TEST_F(Sight, TakesInAllOfARoomsWallsAndNothingBehindThem) {
    std::array<glm::ivec2, 32> room{};
    for (int place = 0; place < 32; ++place) room[place] = {1 + place % 8, 1 + place / 8};
    for (const auto& [walls, shape] :
         {std::pair("kind: upright", ", side: white.png, boxes: [[[0, 0, 0], [1, 1, 4]]]"), {"heights: 4", ""}}) {
        World world = night_with(fmt::format(R"(
  - {{name: walls, {},
     cells: [b b b b b b b b b, b b b b b b b b b, b b . . . . . . b, b b . . . . . . b, b b b b b b b b b]}})",
                                             walls),
                                 fmt::format("b: {{top: white.png{}}}", shape));
        EXPECT_THAT(must(world.visible_cells({2.4, 2.3, 2}, 12)), testing::ElementsAreArray(room)) << walls;
    }
}

TEST_F(Sight, FromAnUpperFloorIsOfThatFloor) {
    World world = night_with(
        "  - {name: floor, base: 4, cells: [w w w w, w w w w], heights: 5}\nobjects: [{sprite: crate, at: [2.5, "
        "0.5]}]");
    EXPECT_THAT(must(world.visible_cells({0.5, 0.5, 6}, 4)), Contains(glm::ivec2(3, 0)));
    EXPECT_THAT(must(world.visible_cells({0.5, 0.5, 1}, 4)), Not(Contains(glm::ivec2(3, 0))));
}

}  // namespace
}  // namespace laige::test
