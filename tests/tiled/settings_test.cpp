#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tiled/map_workspace.hpp"

namespace laige::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// Cells of 64 x 32 pixels, objects that count 32 to a tile, and one tile of 64 x 96 in set.tsx.
class TiledSettings : public testing::Test {
protected:
    struct Parts {
        std::string tile{};
        std::string objects{};
        std::string tile_attributes{};
        std::string tileset_attributes{};
        std::string grid = isometric;
    };

    TiledSettings() { workspace.write("tall.png", Image({64, 96}, {9, 9, 9, 255})); }

    /// On a line of its own.
    static std::string setting(const std::string& name, const std::string& value) {
        return fmt::format("<properties>\n<property name='laige.{}' value='{}'/></properties>", name, value);
    }

    static std::string object(const std::string& attributes, const std::string& inner = "") {
        return fmt::format("<object {}>{}</object>", attributes, inner);
    }

    /// The tile is on line 2 of its file, and so are the objects.
    std::string map_of(const Parts& parts) const {
        workspace.write("set.tsx", fmt::format("<tileset name='art' tilewidth='64' tileheight='96' {}>\n"
                                               "<tile id='0' {}><image source='tall.png'/>{}</tile></tileset>",
                                               parts.tileset_attributes, parts.tile_attributes, parts.tile));
        return tmx(parts.grid, "<tileset firstgid='1' source='set.tsx'/>" + lone_tile(1) +
                                   "<objectgroup draworder='index'>" + parts.objects + "</objectgroup>");
    }

    void write_class(const std::string& members, const std::string& uses = R"("object", "tile", "tileset")") const {
        workspace.write("game.tiled-project",
                        fmt::format(R"({{"propertyTypes": [{{"type": "class", "name": "Torch", "useAs": [{}],
                                       "members": [{}]}}]}})",
                                    uses, members));
    }

    static std::string member(const std::string& name, const std::string& value) {
        return fmt::format(R"({{"name": "laige.{}", "type": "string", "value": "{}"}})", name, value);
    }

    World load(const Parts& parts) { return workspace.load(map_of(parts)); }
    std::string refusal(const Parts& parts) const { return workspace.refusal(map_of(parts)); }

    std::string warnings(const Parts& parts) const {
        testing::internal::CaptureStderr();
        const std::string errors = refusal(parts);
        const std::string printed = testing::internal::GetCapturedStderr();
        EXPECT_EQ(errors, "");
        return printed;
    }

    static Lamp lamp_of(const World& world, int object) {
        const PackTables& tables = world.pack().tables();
        return tables.lamps.at(tables.objects.at(object).lamp);
    }

    static float top_at(World& world, double x, double y) {
        return must(world.surface_height({x, y, 99})).value_or(-1);
    }

    MapWorkspace workspace;
};

TEST_F(TiledSettings, OneThatAnObjectDoesNotTakeIsWarnedOfWithItsPlace) {
    for (const auto& [name, home] : {std::pair("height", "a tile, a tileset, a collision shape or a layer"),
                                     {"boxes", "a tile or a tileset"},
                                     {"slope", "a tile or a tileset"},
                                     {"ambient", "the map"}}) {
        EXPECT_THAT(warnings({.objects = object("gid='1'", setting(name, "1"))}),
                    testing::EndsWith(
                        fmt::format("map.tmx:3:1: warning: 'laige.{}' does nothing here; it is for {}\n", name, home)));
    }
    EXPECT_THAT(refusal({.objects = object("", setting("unlit", "true"))}), HasSubstr("an object that has a tile"));
    EXPECT_THAT(warnings({.objects = object("gid='1'", setting("unlit", "tall.png"))}), HasSubstr("a mask is for"));
}

TEST_F(TiledSettings, OtherNamesOnObjectsAndShapesAreWarnedOfOnce) {
    const std::string radius = object("", setting("radius", "2"));
    const std::string printed = warnings({.objects = radius + radius});
    EXPECT_THAT(printed,
                testing::EndsWith(
                    "map.tmx:3:1: warning: unknown property 'laige.radius'; did you mean 'laige.lamp_radius'?\n"));
    EXPECT_EQ(printed.find('\n'), printed.size() - 1);
    EXPECT_THAT(warnings({.objects = object("gid='1'", setting("hieght", "2"))}),
                HasSubstr("did you mean 'laige.height', which is for a tile"));
    EXPECT_THAT(warnings({.objects = object("", setting("kind", "ground"))}), HasSubstr("it is for a layer"));
    EXPECT_THAT(warnings({.objects = object("", setting("treasure", "2"))}),
                HasSubstr("expected one of: laige.unlit, laige.hidden_in_fog, laige.lamp_radius"));
    EXPECT_THAT(warnings({.tile = "<objectgroup>" + object("", setting("hieght", "2")) + "</objectgroup>"}),
                HasSubstr("set.tsx:3:1: warning: a collision shape of tile 0 of the tileset 'art': unknown"));
}

TEST_F(TiledSettings, ATilesFaultNamesItAtThePropertyOnce) {
    for (const auto& [name, value, message] :
         {std::tuple("height", "-2", "'laige.height' must be a number from 0 to 2047, not '-2'"),
          {"lamp_radius", "99", "'laige.lamp_radius' must be a number from 0.0625 to 60, not '99'"},
          {"lamp_raduis", "2", "unknown property 'laige.lamp_raduis'; did you mean 'laige.lamp_radius'?"}}) {
        EXPECT_EQ(refusal({.tile = setting(name, value), .objects = object("gid='1'")}),
                  fmt::format("set.tsx:3:1: error: tile 0 of the tileset 'art': {}\n", message));
    }
    EXPECT_THAT(refusal({.tile = setting("slope", "1, 0, 0, 1")}),
                HasSubstr("in square brackets, such as [0, 1, 1, 0], not '1, 0, 0, 1'"));
    EXPECT_THAT(workspace.refusal(tmx(isometric, setting("sun_color", "#ffffff"))),
                HasSubstr("'laige.sun_color' needs a direction for the sun; give the map the property"));
}

TEST_F(TiledSettings, AClassGivesLampsThatTheirOwnersOverride) {
    write_class(member("lamp_radius", "4") + "," + member("lamp_colour", "#102030"));
    World world =
        load({.tile = setting("lamp_radius", "2"),
              .objects = object("type='Torch'") + object("type='Torch'", setting("lamp_color", "#405060")) +
                         object("type='Torch' gid='1'") + object("type='Torch'", setting("lamp_radius", "0"))});
    EXPECT_EQ(lamp_of(world, 0).radius, 4);
    EXPECT_EQ(lamp_of(world, 1).radius, 4);
    EXPECT_EQ(lamp_of(world, 1).colour, (Colour{0x40, 0x50, 0x60}));
    EXPECT_EQ(lamp_of(world, 2).radius, 2);
    EXPECT_EQ(lamp_of(world, 2).colour, (Colour{0x10, 0x20, 0x30}));
    EXPECT_EQ(world.pack().tables().objects[3].lamp, no_index);

    write_class(member("lamp_radius", "4"), R"("tile", "tileset")");
    for (Parts parts : {Parts{.tile_attributes = "type='Torch'"}, Parts{.tileset_attributes = "class='Torch'"}}) {
        parts.objects = object("gid='1' type='Quest'");
        world = load(parts);
        EXPECT_EQ(lamp_of(world, 0).radius, 4);
        EXPECT_EQ(world.pack().tables().lamps.at(world.pack().tables().tiles[0].lamp).radius, 4);
    }
}

TEST_F(TiledSettings, AClassGivesSolidsThatTheirOwnersOverride) {
    write_class(member("boxes", "[[[0, 0, 0], [1, 1, 3]]]") + "," + member("keep", "nonsense"));
    const Parts parts{.objects = object("gid='1' x='96' y='64'"), .tile_attributes = "type='Torch'"};
    EXPECT_EQ(warnings(parts), "");
    World world = load(parts);
    EXPECT_EQ(top_at(world, 0.5, 0.5), 3);
    EXPECT_EQ(top_at(world, 2.5, 1.5), 3);
    world = load({.tile = setting("height", "2"), .tile_attributes = "type='Torch'"});
    EXPECT_EQ(top_at(world, 0.5, 0.5), 2);
    EXPECT_THAT(warnings({.objects = object("type='Torch'")}),
                HasSubstr("the class 'Torch': 'laige.boxes' does nothing here"));

    write_class(member("height", "5"));
    world = load({.tile = "<objectgroup><object type='Torch' x='24' y='76' width='16' height='8'/></objectgroup>"});
    EXPECT_EQ(top_at(world, 0.5, 0.5), 5);
    write_class(member("height", "tall"));
    EXPECT_THAT(refusal({.tile_attributes = "type='Torch'"}), StartsWith("game.tiled-project:2:"));
}

TEST_F(TiledSettings, ARotatedObjectHasNoBoxes) {
    World world = load({.tile = setting("height", "2"),
                        .objects = object("gid='1' x='96' y='64' rotation='30'") + object("gid='1' x='192' y='64'") +
                                   object("gid='1' x='288' y='64' rotation='360'")});
    EXPECT_EQ(top_at(world, 2.5, 1.5), -1);
    EXPECT_EQ(top_at(world, 5.5, 1.5), 2);
    EXPECT_EQ(top_at(world, 8.5, 1.5), 2);
}

// The foot is 32 pixels right of the top-left corner and 96 below it, which is 3.5 tiles along x and 2.5 along y.
TEST_F(TiledSettings, AnObjectWithALampOrBoxesStandsOnItsFoot) {
    Parts parts{.objects = object("gid='1' x='32' y='32'"), .tileset_attributes = "objectalignment='topleft'"};
    EXPECT_EQ(load(parts).pack().tables().objects[0].at, glm::vec3(1, 1, 0));
    parts.tile = setting("lamp_radius", "2");
    World world = load(parts);
    EXPECT_EQ(world.pack().tables().objects[0].at, glm::vec3(4.5, 3.5, 0));
    EXPECT_EQ(lamp_of(world, 0).at, glm::vec3(-0.5, -0.5, 1));
    parts.tile = setting("height", "2");
    world = load(parts);
    EXPECT_EQ(world.pack().tables().objects[0].at, glm::vec3(4.5, 3.5, 0));
    EXPECT_EQ(top_at(world, 4.4, 3.4), 2);
    EXPECT_EQ(top_at(world, 4.6, 3.4), -1);
}

TEST_F(TiledSettings, StandingOnItsFootLeavesThePicture) {
    for (const std::string& grid : {isometric, orthogonal, replaced(isometric, "isometric", "staggered")}) {
        for (const char* attributes : {"", "width='128' height='48'", "rotation='90'"}) {
            Parts parts{.objects = object(fmt::format("gid='1' x='40' y='24' {}", attributes)),
                        .tileset_attributes = "objectalignment='topright'",
                        .grid = grid};
            const Image plain = workspace.picture(map_of(parts));
            parts.tile = setting("lamp_radius", "2");
            EXPECT_TRUE(workspace.picture(map_of(parts)).pixels == plain.pixels) << grid << attributes;
        }
    }
}

// The runtime multiplies x and y by the scale along x, and the cell's middle is 16 pixels of art above the foot.
TEST_F(TiledSettings, ALampsOffsetIsLeftForTheRuntimeToScale) {
    const World world =
        load({.tile = setting("lamp_x", "0.75"),
              .objects = object("gid='1' width='128' height='192'") + object("gid='1' width='128' height='96'")});
    EXPECT_EQ(lamp_of(world, 0).at, glm::vec3(-0.25, -0.5, 1));
    EXPECT_EQ(lamp_of(world, 1).at, glm::vec3(0, -0.25, 1));
}

}  // namespace
}  // namespace laige::test
