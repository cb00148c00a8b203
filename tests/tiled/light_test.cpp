#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/pictures.hpp"
#include "support/unlit_shares.hpp"

namespace laige::test {
namespace {

/// An isometric map of 16 × 8 cells, whose objects count 8 pixels to a tile. Its tileset is in a folder of its own.
class TiledLight : public testing::Test {
protected:
    struct Parts {
        std::string map{};
        std::string tileset{};
        std::string cells = "1,2";
        std::string objects{};
    };

    TiledLight() {
        std::filesystem::create_directory(folder / "art");
        folder.write("art/sheet.png", Image({32, 8}, Colour{90, 60, 30}));
        Image mask({32, 8}, Colour{0, 0, 0});
        mask[{1, 0}] = mask[{18, 0}] = Colour();
        folder.write("art/mask.png", mask);
    }

    static std::string properties(std::initializer_list<std::pair<const char*, const char*>> list) {
        std::string text;
        for (const auto& [name, value] : list) text += fmt::format(R"(<property name="{}" value="{}"/>)", name, value);
        return "<properties>" + text + "</properties>";
    }

    static std::string tile(int id, const std::string& inside) {
        return fmt::format(R"(<tile id="{}">{}</tile>)", id, inside);
    }

    void write(const Parts& parts) const {
        folder.write("art/set.tsx", fmt::format(R"(<tileset name="t" tilewidth="16" tileheight="8">
<image source="sheet.png"/>{}</tileset>)",
                                                parts.tileset));
        folder.write("map.tmx",
                     fmt::format(R"(<map orientation="isometric" width="2" height="1" tilewidth="16" tileheight="8">{}
<tileset firstgid="1" source="art/set.tsx"/>
<layer name="floor" width="2" height="1"><data encoding="csv">{}</data></layer>
<objectgroup name="things" draworder="index">
{}</objectgroup></map>)",
                                 parts.map, parts.cells, parts.objects));
    }

    Pack bake(const Parts& parts, const std::string& more = "") {
        write(parts);
        return folder.bake("map: map.tmx\n" + more);
    }

    std::string errors_of(const Parts& parts) const {
        write(parts);
        return folder.errors_of("map: map.tmx");
    }

    static glm::vec3 lamp_place(const Pack& pack, int index) {
        const ObjectRecord& object = pack.tables().objects.at(index);
        return object.at + pack.tables().lamps.at(object.lamp).at;
    }

    Workspace folder;
};

TEST_F(TiledLight, AMapGivesItsLightAndASceneOverridesIt) {
    const Parts parts{.map = properties({{"laige.ambient", "#ff102030"},
                                         {"laige.sun_towards", "[-1, 0.5, 2]"},
                                         {"laige.sun_color", "#405060"},
                                         {"laige.fog", "remembered"}})};
    write(parts);
    const auto bytes = folder.bake_files({"map.tmx"});
    const SceneLight own = must(Pack::from_memory(bytes)).tables().scenes[0].light;
    EXPECT_TRUE(own.given);
    EXPECT_EQ(own.ambient, (Colour{0x10, 0x20, 0x30}));
    EXPECT_THAT(own.sun, testing::FieldsAre(glm::vec3(-1, 0.5, 2), Colour{0x40, 0x50, 0x60}));
    EXPECT_EQ(own.fog, fog_remembered);
    const SceneLight changed = bake(parts, "light: {sun: {colour: '#010203'}}").tables().scenes[0].light;
    EXPECT_EQ(changed.ambient, own.ambient);
    EXPECT_THAT(changed.sun, testing::FieldsAre(own.sun.towards, Colour{1, 2, 3}));
}

TEST_F(TiledLight, AGamesOwnPropertiesMeanNothing) {
    const std::string own = properties({{"ambient", "#000000"}, {"lamp_radius", "x"}, {"unlit", "true"}});
    const Pack pack = bake({.map = own,
                            .tileset = tile(0, own),
                            .objects = "<object gid='1'>" + own + "</object><object>" +
                                       properties({{"laige.note", "mine"}}) + "</object>"});
    EXPECT_FALSE(pack.tables().scenes[0].light.given);
    EXPECT_TRUE(pack.tables().lamps.empty() && pack.tables().unlit.empty());
}

TEST_F(TiledLight, LampsOfObjects) {
    const std::string lamp = properties({{"laige.lamp_radius", "3"}});
    const Pack pack =
        bake({.objects = "<object x='8' y='4'><point/>" +
                         properties({{"laige.lamp_radius", "6.5"},
                                     {"laige.lamp_colour", "#ffffd090"},
                                     {"laige.lamp_height", "2"},
                                     {"laige.lamp_intensity", "1.5"},
                                     {"laige.lamp_flicker", "0.25"},
                                     {"laige.lamp_shadows", "false"},
                                     {"laige.hidden_in_fog", "true"}}) +
                         "</object><object x='8' y='8' width='16' height='32'><ellipse/>" + lamp +
                         "</object><object x='8' y='8'><polygon points='0,0 -16,0 0,8'/>" + lamp + "</object>"});
    EXPECT_THAT(pack.tables().lamps.at(pack.tables().objects[0].lamp),
                testing::FieldsAre(glm::vec3(0, 0, 2), 6.5, Colour{0xff, 0xd0, 0x90}, 1.5, 0.25, 0, false));
    EXPECT_EQ(lamp_place(pack, 0), glm::vec3(1, 0.5, 2));
    EXPECT_EQ(lamp_place(pack, 1), glm::vec3(2, 3, 1));
    EXPECT_EQ(lamp_place(pack, 2), glm::vec3(0, 1.5, 1));
    EXPECT_TRUE(pack.tables().objects[0].appearance.hidden_in_fog);
    EXPECT_FALSE(pack.tables().objects[1].appearance.hidden_in_fog);
}

// A tile object at (1, 1) covers cell (0, 0) exactly, so its lamp must be where that cell's is.
TEST_F(TiledLight, LampsOfTilesAndTheirObjects) {
    const Pack pack = bake({.tileset = tile(0, properties({{"laige.lamp_radius", "2"}, {"laige.lamp_x", "0.25"}})),
                            .cells = "1,2147483649",
                            .objects = "<object gid='1' x='8' y='8'/><object gid='2147483649' x='8' y='8'/>"
                                       "<object gid='1'>" +
                                       properties({{"laige.lamp_radius", "0"}}) + "</object><object gid='2'/>"});
    const PackTables& tables = pack.tables();
    EXPECT_EQ(tables.lamps.at(tables.tiles[0].lamp).at, glm::vec3(0.25, 0.5, 1));
    EXPECT_EQ(tables.lamps.at(tables.tiles[1].lamp).at, glm::vec3(0.5, 0.25, 1));
    EXPECT_EQ(lamp_place(pack, 0), glm::vec3(0.25, 0.5, 1));
    EXPECT_EQ(lamp_place(pack, 1), glm::vec3(0.5, 0.25, 1));
    EXPECT_EQ(tables.objects[2].lamp, no_index);
    EXPECT_EQ(tables.objects[3].lamp, no_index);
}

TEST_F(TiledLight, ATilesetsMaskFollowsFlipsAndAnimations) {
    const Pack pack = bake(
        {.tileset = properties({{"laige.unlit", "mask.png"}}) + tile(1, R"(<animation><frame tileid="1" duration="9"/>
                                                  <frame tileid="0" duration="9"/></animation>)"),
         .cells = "2147483649,2",
         .objects = "<object gid='1'/><object gid='1'>" + properties({{"laige.unlit", "true"}}) + "</object>"});
    const UnlitShares shares(pack);
    const auto unlit_columns = [&](std::uint32_t frame) {
        std::vector<int> columns;
        for (int x = 0; x < 16; ++x) {
            if (shares.at(frame, {x, 0}) != 0) columns.push_back(x);
        }
        return columns;
    };
    EXPECT_EQ(unlit_columns(shares.look(pack.tables().tiles[0]).picture), std::vector{14});
    EXPECT_EQ(unlit_columns(shares.look(pack.tables().tiles[1], 0).picture), std::vector{2});
    EXPECT_EQ(unlit_columns(shares.look(pack.tables().tiles[1], 1).picture), std::vector{1});
    EXPECT_EQ(unlit_columns(shares.cel(0)), std::vector{1});
    EXPECT_EQ(unlit_columns(shares.cel(1)).size(), 16U);
}

TEST_F(TiledLight, ErrorsNameTheirLines) {
    using testing::HasSubstr;
    EXPECT_THAT(errors_of({.objects = "<object>" + properties({{"laige.lamp_radius", "96"}}) + "</object>"}),
                testing::AllOf(HasSubstr("map.tmx:5:"), HasSubstr("a number from 0.0625 to 60")));
    EXPECT_THAT(errors_of({.tileset = properties({{"laige.lamp_size", "2"}})}),
                HasSubstr("unknown property 'laige.lamp_size'"));
    EXPECT_THAT(errors_of({.map = properties({{"laige.sun_colour", "#ffffff"}})}), HasSubstr("'laige.sun_towards'"));
    EXPECT_THAT(errors_of({.tileset = properties({{"laige.unlit", "gone.png"}})}),
                testing::AllOf(HasSubstr("set.tsx:2:"), HasSubstr("gone.png")));
}

}  // namespace
}  // namespace laige::test
