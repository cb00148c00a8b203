#include <cmath>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "tiled/map_workspace.hpp"

namespace laige::test {
namespace {

using Corners = std::vector<glm::dvec2>;

glm::dvec4 box_of(const Properties& owner) {
    return {owner.number("tiled.shapes.0.x"), owner.number("tiled.shapes.0.y"), owner.number("tiled.shapes.0.width"),
            owner.number("tiled.shapes.0.height")};
}

/// As a game would work them out, to the nearest pixel.
Corners corners_of(const Properties& owner) {
    const glm::dvec4 box = box_of(owner);
    Corners corners;
    if (owner.text("tiled.shapes.0.outline") == "rectangle") corners = {{0, 0}, {box.z, 0}, {box.z, box.w}, {0, box.w}};
    for (int index = 0; !std::isnan(owner.number(fmt::format("tiled.shapes.0.points.{}.x", index), NAN)); ++index) {
        corners.emplace_back(owner.number(fmt::format("tiled.shapes.0.points.{}.x", index)),
                             owner.number(fmt::format("tiled.shapes.0.points.{}.y", index)));
    }
    const double angle = glm::radians(owner.number("tiled.shapes.0.rotation"));
    for (glm::dvec2& corner : corners) {
        corner = glm::round(glm::dvec2(box) + corner.x * glm::dvec2(std::cos(angle), std::sin(angle)) +
                            corner.y * glm::dvec2(-std::sin(angle), std::cos(angle)));
    }
    return corners;
}

class TiledShapes : public testing::Test {
protected:
    /// A 64 x 96 tile with one shape, in a cell and as the object "thing".
    World load(const std::string& shape, std::uint32_t flips, const std::string& attributes = "",
               const std::string& grid = "") {
        workspace.write("tall.png", Image({64, 96}, {9, 9, 9, 255}));
        const std::uint32_t gid = flips << 29 | 1;
        return workspace.load(tmx(isometric, fmt::format(R"(<tileset firstgid="1" tilewidth="64" tileheight="96" {}>{}
                <image source="tall.png"/><tile id="0"><objectgroup>{}</objectgroup></tile></tileset>{}
                <objectgroup><object name="thing" gid="{}"/></objectgroup>)",
                                                         attributes, grid, shape, lone_tile(gid), gid)));
    }

    static Corners flipped(Corners corners, std::uint32_t flips) {
        const bool swaps = (flips & d) != 0;
        const glm::dvec2 size = swaps ? glm::dvec2(96, 64) : glm::dvec2(64, 96);
        for (glm::dvec2& corner : corners) {
            if (swaps) std::swap(corner.x, corner.y);
            if ((flips & h) != 0) corner.x = size.x - corner.x;
            if ((flips & v) != 0) corner.y = size.y - corner.y;
        }
        return corners;
    }

    static constexpr std::uint32_t d = 1;
    static constexpr std::uint32_t v = 2;
    static constexpr std::uint32_t h = 4;
    static constexpr const char* rectangle = R"(<object x="4" y="60" width="16" height="30"/>)";
    MapWorkspace workspace;
};

TEST_F(TiledShapes, ARectangleFlipsWithItsTile) {
    for (const auto& [flips, want] : {std::pair(0U, glm::dvec4(4, 60, 16, 30)),
                                      {h, {44, 60, 16, 30}},
                                      {v, {4, 6, 16, 30}},
                                      {d, {60, 4, 30, 16}},
                                      {d | h, {6, 4, 30, 16}}}) {
        World world = load(rectangle, flips);
        EXPECT_EQ(box_of(world.properties(TileId{0})), want) << flips;
        EXPECT_EQ(box_of(object_named(world, "thing").properties), want) << flips;
    }
}

TEST_F(TiledShapes, TurnedShapesKeepTheirCornersUnderEveryFlip) {
    for (const char* shape : {R"(<object x="20" y="30" width="10" height="25" rotation="36.87"/>)",
                              R"(<object x="20" y="30" rotation="90"><polygon points="0,0 9,2 -3,7"/></object>)"}) {
        const Corners unflipped = corners_of(load(shape, 0).properties(TileId{0}));
        ASSERT_GE(unflipped.size(), 3U);
        for (std::uint32_t flips = 1; flips < 8; ++flips) {
            const Corners want = flipped(unflipped, flips);
            EXPECT_TRUE(std::ranges::is_permutation(corners_of(load(shape, flips).properties(TileId{0})), want))
                << shape << flips;
        }
    }
}

TEST_F(TiledShapes, AnIsometricGridMakesASquareADiamond) {
    const std::string grid = R"(<grid orientation="isometric" width="64" height="32"/>)";
    World world = load(R"(<object width="32" height="32"/>)", 0, "", grid);
    const Corners diamond{{32, 64}, {64, 80}, {32, 96}, {0, 80}};
    EXPECT_EQ(world.properties(TileId{0}).text("tiled.shapes.0.outline"), "polygon");
    EXPECT_EQ(corners_of(world.properties(TileId{0})), diamond);
    EXPECT_EQ(corners_of(object_named(world, "thing").properties), diamond);
    EXPECT_EQ(box_of(load(R"(<object x="32"><point/></object>)", h | v, "", grid).properties(TileId{0})),
              glm::dvec4(0, 16, 0, 0));
}

TEST_F(TiledShapes, OnATileOfTheGridsSizeTheyAreInTheCellsPixels) {
    EXPECT_EQ(box_of(load(rectangle, h, "tilerendersize='grid'").properties(TileId{0})), glm::dvec4(44, 20, 16, 10));
}

}  // namespace
}  // namespace laige::test
