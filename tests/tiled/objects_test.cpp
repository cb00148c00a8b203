#include <random>

#include <fmt/format.h>

#include "tiled/map_workspace.hpp"

namespace laige::test {
namespace {

int fixed_keys_in(World& world) {
    int count = 0;
    for (std::uint32_t index = 0; index < world.objects().size(); ++index)
        count += must(must(world.objects().get(ObjectId{index})).sprite).key ? 1 : 0;
    return count;
}

std::string scattered_objects(const std::string& attributes, unsigned reach) {
    std::mt19937 random(1);
    std::string objects = "<objectgroup name='props' " + attributes + ">";
    for (int index = 0; index < 100; ++index) {
        const auto x = random() % reach;
        objects += fmt::format(R"(<object gid="{}" x="{}" y="{}"/>)", 1 + index % 4, x, random() % reach);
    }
    return tmx(isometric, sheet_tileset() + objects + "</objectgroup>");
}

TEST(TiledObjects, OnAnIsometricMapTheOneFurtherDownTheScreenIsInFront) {
    MapWorkspace workspace;
    workspace.write("red.png", Image({64, 64}, {255, 0, 0, 255}));
    workspace.write("blue.png", Image({64, 64}, {0, 0, 255, 255}));
    const Image got = workspace.picture(tmx(isometric, R"(<tileset firstgid="1">
        <tile id="0"><image source="red.png"/></tile><tile id="1"><image source="blue.png"/></tile></tileset>
        <objectgroup><object gid="1" x="130" y="96"/><object gid="2" x="112" y="104"/></objectgroup>)"));
    EXPECT_EQ(count_of(got, {255, 0, 0, 255}), 64 * 64);
}

TEST(TiledObjects, ScatteredObjectsNeedNoFixedKeys) {
    MapWorkspace workspace;
    for (const char* attributes : {"", "parallaxx='0.5'"}) {
        World world = workspace.load(scattered_objects(attributes, 300));
        EXPECT_EQ(fixed_keys_in(world), 0) << attributes;
    }
}

TEST(TiledObjects, InTheOrderOfTheFileOnlyOneThatCoversANearerOneHasAFixedKey) {
    MapWorkspace workspace;
    World world = workspace.load(tmx(isometric, sheet_tileset() + R"(<objectgroup draworder="index">
        <object gid="1" x="320" y="320"/><object name="over" gid="2" x="310" y="310"/><object gid="3" x="0" y="0"/>
        <object gid="4" x="500" y="100"/></objectgroup>)"));
    EXPECT_EQ(fixed_keys_in(world), 1);
    EXPECT_TRUE(must(object_named(world, "over").sprite).key);

    const std::string crowd = replaced(scattered_objects("draworder='index'", 400), "</map>",
                                       "<objectgroup offsetx='-400' offsety='400'/><objectgroup offsetx='400'/></map>");
    EXPECT_TRUE(workspace.draws_like_tiled(crowd));
}

TEST(TiledObjects, WhatAnInstanceLeavesEmptyOverridesNothing) {
    MapWorkspace workspace;
    workspace.write("art.tsx", sheet_tileset());
    workspace.write("box.tx", R"(<template><tileset firstgid="1" source="art.tsx"/>
        <object name="box" gid="2" width="160" height="64"/></template>)");
    const std::string map = tmx(isometric, R"(<tileset firstgid="1" source="art.tsx"/>)" + lone_tile(1) + R"(
        <objectgroup><object template="box.tx" gid="0" name="" width="0" height="0" x="32" y="32"/></objectgroup>)");
    EXPECT_TRUE(workspace.draws_like_tiled(map));
    EXPECT_EQ(count_of(workspace.picture(map), quarter_colour(1, 0)), 80 * 32);
    EXPECT_TRUE(workspace.load(map).objects().find("box"));
}

TEST(TiledObjects, ATextBoxIsAlignedWithTheScreen) {
    MapWorkspace workspace;
    World world = workspace.load(tmx(isometric, R"(<objectgroup>
        <object name="level" x="64" y="32" width="96" height="16"><text>A</text></object>
        <object name="turned" width="96" height="16" rotation="90"><text>B</text></object></objectgroup>)"));
    const auto corners_of = [&](const char* name) {
        std::vector<glm::dvec2> pixels;
        for (const PointRecord& point : object_named(world, name).points)
            pixels.push_back(glm::round(world.projection().to_pixels(point.at)));
        return pixels;
    };
    EXPECT_EQ(object_named(world, "level").at, glm::vec3(2, 1, 0));
    EXPECT_EQ(corners_of("level"), (std::vector<glm::dvec2>{{0, 0}, {96, 0}, {96, 16}, {0, 16}}));
    EXPECT_EQ(corners_of("turned"), (std::vector<glm::dvec2>{{0, 0}, {0, 96}, {-16, 96}, {-16, 0}}));
}

}  // namespace
}  // namespace laige::test
