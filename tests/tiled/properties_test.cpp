#include <algorithm>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "laige/scene.hpp"
#include "tiled/map_workspace.hpp"

namespace laige::test {
namespace {

using testing::HasSubstr;

/// Without those that laige adds.
std::string listing_of(const Properties& properties) {
    std::string text;
    for (std::size_t index = 0; index < properties.size(); ++index) {
        const std::string_view name = properties.name_at(index);
        if (name.starts_with("tiled.")) continue;
        const std::string_view words = properties.text(name);
        text +=
            words.empty() ? fmt::format("{}={} ", name, properties.number(name)) : fmt::format("{}={} ", name, words);
    }
    return text;
}

std::string one_object(const std::string& attributes, const std::string& properties = "") {
    return tmx(isometric,
               fmt::format("<objectgroup><object name='it' {}><properties>{}</properties></object></objectgroup>",
                           attributes, properties));
}

std::string project_of(const std::string& types) {
    return R"({"folders": ["."], "commands": [], "propertyTypes": [)" + types + "]}";
}

std::string class_with_hp(int points, const std::string& more = "") {
    return fmt::format(R"({{"type": "class", "name": "Orc", {}
        "members": [{{"name": "hp", "type": "int", "value": {}}}]}})",
                       more, points);
}

class TiledProperties : public testing::Test {
protected:
    std::string of_object(const std::string& map, const std::string& scene = "map: map.tmx") {
        World world = workspace.load(map, scene);
        return listing_of(object_named(world, "it").properties);
    }

    MapWorkspace workspace;
};

TEST_F(TiledProperties, AListOrAClassValueIsReplacedWhole) {
    workspace.write("chest.tx", R"(<template><object><properties>
        <property name="loot" type="list"><item value="sword"/><item value="rope"/><item value="key"/></property>
        <property name="lock" type="class"><properties><property name="pins" type="int" value="3"/>
        <property name="metal" value="tin"/></properties></property></properties></object></template>)");
    const auto instance = [&](const std::string& own) { return of_object(one_object("template='chest.tx'", own)); };
    EXPECT_EQ(instance("<property name='loot' type='list'><item value='coin'/></property>"),
              "lock.metal=tin lock.pins=3 loot.0=coin ");
    EXPECT_EQ(instance(R"(<property name="loot" type="list"/><property name="lock" type="class"><properties>
        <property name="pins" type="int" value="5"/></properties></property>)"),
              "lock.pins=5 ");
    EXPECT_EQ(instance("<property name='loot' value='none'/><property name='lock' type='class'/>"), "loot=none ");
}

TEST_F(TiledProperties, EverythingWithAClassHasItsMembersAfterItsOwnAndItsTiles) {
    workspace.write("game.tiled-project", project_of(class_with_hp(7)));
    const std::string tiles = R"(<tile id="0" type="Orc"/>
        <tile id="1" class="Orc"><properties><property name="hp" type="int" value="8"/></properties></tile>)";
    World world = workspace.load(tmx(
        isometric + " class='Orc'", sheet_tileset("class='Orc'", tiles) + lone_tile(1, "class='Orc'") + R"(<objectgroup>
        <object name="plain" type="Orc"/><object name="by tile" gid="1"/><object name="tougher" gid="2"/>
        <object name="other" gid="1" type="Elf"/></objectgroup>)"));
    EXPECT_EQ(world.properties().number("hp"), 7);
    EXPECT_EQ(world.properties().number("tiled.tilesets.art.hp"), 7);
    EXPECT_EQ(world.properties(TilemapId{0}).number("hp"), 7);
    EXPECT_EQ(world.properties(TileId{0}).number("hp"), 7);
    for (const auto& [name, want] : {std::pair("plain", 7), {"by tile", 7}, {"tougher", 8}, {"other", 0}})
        EXPECT_EQ(object_named(world, name).properties.number("hp"), want) << name;
}

TEST_F(TiledProperties, AClassValueIsFilledInToAnyDepthInBothSyntaxes) {
    workspace.write("game.tiled-project", project_of(R"(
        {"type": "enum", "name": "Mood", "values": ["calm", "cross"]},
        {"type": "class", "name": "Spot", "members": [
            {"name": "x", "type": "float", "value": 1}, {"name": "y", "type": "float", "value": 2}]},
        {"type": "class", "name": "Guard", "members": [
            {"name": "mood", "type": "string", "propertyType": "Mood", "value": "calm"},
            {"name": "kit", "type": "list", "value": [{"type": "string", "value": "pike"}]},
            {"name": "home", "type": "class", "propertyType": "Spot", "value": {"x": 5}},
            {"name": "post", "type": "class", "propertyType": "Spot", "value": {"x": 6}}]})"));
    EXPECT_EQ(of_object(one_object("", R"(<property name="g" type="class" propertytype="Guard"><properties>
        <property name="kit" type="list"/><property name="post" type="class" propertytype="Spot"><properties>
        <property name="y" type="float" value="9"/></properties></property></properties></property>)")),
              "g.home.x=5 g.home.y=2 g.mood=calm g.post.x=1 g.post.y=9 ");
    workspace.write("map.tmj", R"({"orientation": "isometric", "tilewidth": 64, "tileheight": 32, "layers": [
        {"type": "objectgroup", "objects": [{"name": "it", "properties": [
        {"name": "g", "type": "class", "propertytype": "Guard", "value": {"kit": [], "post": {"y": 9}}}]}]}]})");
    EXPECT_EQ(workspace.bake_files({"map.tmj"}), workspace.bake_files({"map.tmx"}));
}

TEST_F(TiledProperties, TheNearestProjectCountsAndIsASource) {
    workspace.write("far.tiled-project", project_of(class_with_hp(1)));
    workspace.write("game/near.tiled-project", project_of(class_with_hp(2)));
    workspace.write("game/._near.tiled-project", "not JSON");
    workspace.write("game/maps/town/inn.tmx", one_object("type='Orc'"));
    EXPECT_EQ(of_object("", "map: game/maps/town/inn.tmx"), "hp=2 ");
    Diagnostics diagnostics;
    const Scene scene = read_scene(workspace / "scene.yaml", diagnostics);
    EXPECT_EQ(std::ranges::count(scene.sources, workspace / "game/near.tiled-project"), 1);
    EXPECT_EQ(of_object("", "map: {file: game/maps/town/inn.tmx, project: far.tiled-project}"), "hp=1 ");
    EXPECT_THAT(workspace.refusal(one_object(""), "map: {file: map.tmx, project: gone.tiled-project}"),
                testing::StartsWith("scene.yaml:1:31: error: cannot read"));
}

TEST_F(TiledProperties, ProjectsInOneFolderMustAgreeOnTheClassesInUse) {
    workspace.write("a.tiled-project", project_of(class_with_hp(1)));
    workspace.write("b.tiled-project", project_of(class_with_hp(1)));
    EXPECT_EQ(of_object(one_object("type='Orc'")), "hp=1 ");
    workspace.write("b.tiled-project", project_of(class_with_hp(2)));
    EXPECT_EQ(of_object(one_object("type='Elf'")), "");
    EXPECT_THAT(workspace.refusal(one_object("type='Orc'")),
                HasSubstr("'a.tiled-project' gives the class 'Orc' other"));
}

TEST_F(TiledProperties, AClassServesOnlyItsUses) {
    workspace.write("game.tiled-project", project_of(class_with_hp(1, R"("useAs": ["tileset", "map"],)") + "," +
                                                     class_with_hp(2, R"("useAs": ["object"],)")));
    EXPECT_EQ(of_object(one_object("type='Orc'")), "hp=2 ");
}

TEST_F(TiledProperties, TheObjectTypesOfOlderProjectsAreClasses) {
    workspace.write("types.xml", R"(<objecttypes><objecttype name="Orc">
        <property name="hp" type="int" default="3"/><property name="xp" type="int"/></objecttype></objecttypes>)");
    workspace.write("types.json", R"([{"name": "Orc", "properties": [{"name": "hp", "type": "int", "value": 4}]}])");
    for (const auto& [file, want] : {std::pair("types.xml", "hp=3 xp=0 "), {"types.json", "hp=4 "}, {"gone.xml", ""}}) {
        workspace.write("game.tiled-project", fmt::format(R"({{"objectTypesFile": "{}"}})", file));
        EXPECT_EQ(of_object(one_object("type='Orc'")), want);
    }
}

TEST_F(TiledProperties, AClassGivesNoSettings) {
    workspace.write("game.tiled-project", project_of(R"({"type": "class", "name": "Floor",
        "members": [{"name": "laige.kind", "type": "string", "value": "ground"}]})"));
    const World world = workspace.load(tmx(isometric, sheet_tileset() + lone_tile(1, "class='Floor'")));
    EXPECT_EQ(world.pack().tables().tilemaps.front().kind, TilemapKind::upright);
}

TEST_F(TiledProperties, AClassThatHoldsItselfOrIsDamagedIsAnError) {
    workspace.write("game.tiled-project", project_of(R"({"type": "class", "name": "Orc",
        "members": [{"name": "twin", "type": "class", "propertyType": "Orc", "value": {}}]})"));
    EXPECT_THAT(workspace.refusal(one_object("type='Orc'")), HasSubstr("dotted name has at most 255"));
    workspace.write("game.tiled-project", "{");
    EXPECT_THAT(workspace.refusal(one_object("type='Orc'")), testing::StartsWith("game.tiled-project:1:"));
    EXPECT_EQ(workspace.refusal(one_object("")), "");
}

}  // namespace
}  // namespace laige::test
