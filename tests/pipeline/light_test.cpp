#include <fmt/format.h>
#include <gmock/gmock.h>

#include "laige/pack_writer.hpp"
#include "support/pictures.hpp"

namespace laige::test {
namespace {

class BakedLight : public testing::Test {
protected:
    BakedLight() { folder.write("a.png", Image({8, 8}, Colour{9, 9, 9})); }

    SceneLight light_of(const std::string& scene) { return folder.bake(scene).tables().scenes.front().light; }

    Workspace folder;
};

TEST_F(BakedLight, Defaults) {
    EXPECT_FALSE(light_of("objects: [{at: [0, 0], lamp: {}}]\ntiles: {t: {top: a.png, lamp: {}}}").given);
    for (const char* scene : {"light: {}", "lights: []"}) {
        const SceneLight light = light_of(scene);
        EXPECT_TRUE(light.given);
        EXPECT_EQ(light.ambient, (Colour{0x60, 0x60, 0x60}));
        EXPECT_EQ(light.sun.colour, (Colour{0, 0, 0}));
        EXPECT_EQ(light.fog, fog_seen);
    }
    const SceneLight day = light_of("light: {ambient: '#102030', sun: {towards: [1, -2, -3]}}");
    EXPECT_EQ(day.sun.towards, glm::vec3(1, -2, -3));
    EXPECT_EQ(day.sun.colour, (Colour{0xef, 0xdf, 0xcf}));
    const SceneLight fog = light_of("light: {fog: {}}");
    EXPECT_TRUE(fog.given);
    EXPECT_EQ(fog.ambient, Colour());
    EXPECT_EQ(fog.fog, fog_unseen);
}

TEST_F(BakedLight, LightsAreObjectsAfterTheScenesOwn) {
    const Pack pack = folder.bake(R"(lights:
  - {name: torch, at: [1, 2, 3], radius: 6, colour: '#ffd090', intensity: 2, flicker: 0.25, shadows: false}
  - {at: [0.5, 0.5]}
objects: [{name: first, at: [0, 0]}]
tiles: {t: {top: a.png}}
tilemaps: [{cells: t, heights: 4}])");
    World world = must(World::create(pack));
    EXPECT_EQ(index_of(must(world.objects().find("torch"))), 1U);
    EXPECT_EQ(must(world.objects().get(must(world.objects().find("torch")))).at, glm::vec3(1, 2, 3));
    const PackTables& tables = pack.tables();
    EXPECT_EQ(tables.objects[0].lamp, no_index);
    EXPECT_THAT(tables.lamps.at(tables.objects[1].lamp),
                testing::FieldsAre(glm::vec3(0), 6, Colour{0xff, 0xd0, 0x90}, 2, 0.25, 0, false));
    const Lamp plain = tables.lamps.at(tables.objects[2].lamp);
    EXPECT_EQ(must(world.objects().get(world.objects().all()[2])).at + plain.at, glm::vec3(0.5, 0.5, 5));
    EXPECT_THAT(plain, testing::FieldsAre(testing::_, 5, Colour(), 1, 0, 0, true));
}

TEST_F(BakedLight, EqualLampsShareARecord) {
    std::string scene = "lights:\n";
    for (int index = 0; index < 10'000; ++index)
        scene += fmt::format("- {{at: [{}, {}, 1], radius: {}}}\n", index % 100, index / 100, 1 + index % 3);
    folder.write("one.yaml", scene);
    folder.write("two.yaml", "lights: [{at: [0, 0, 0], radius: 2}]");
    const auto bytes = folder.bake_files({"one.yaml", "two.yaml"});
    const Pack pack = must(Pack::from_memory(bytes));
    EXPECT_EQ(pack.tables().lamps.size(), 3U);
    ASSERT_EQ(pack.tables().objects.size(), 10'001U);
    for (int index = 0; const ObjectRecord& object : pack.tables().objects)
        ASSERT_EQ(pack.tables().lamps[object.lamp].radius, 1 + index++ % 3);
}

TEST_F(BakedLight, LampsOnObjectsPrefabsAndTiles) {
    const Pack pack = folder.bake(R"(tiles:
  plain: {top: a.png}
  fire: {top: a.png, grid: [4, 4], ticks: 2, lamp: {radius: 2}}
  road: {top: a.png, grid: [2, 2], join: edges, lamp: {at: [0, 1]}}
prefabs: {camp: [{lamp: {at: [-1, 2, 0.5]}}]}
objects: [{prefab: camp, at: [3, 3], lamp: {}, hidden_in_fog: true}])");
    const PackTables& tables = pack.tables();
    const auto place = [&](const auto& owner) { return tables.lamps.at(owner.lamp).at; };
    EXPECT_EQ(tables.tiles[0].lamp, no_index);
    EXPECT_EQ(place(tables.tiles[1]), glm::vec3(0.5, 0.5, 1));
    EXPECT_EQ(place(tables.tiles[2]), glm::vec3(0, 1, 1));
    EXPECT_EQ(place(tables.objects[0]), glm::vec3(0, 0, 1));
    EXPECT_EQ(place(tables.objects[1]), glm::vec3(-1, 2, 0.5));
    EXPECT_EQ(place(tables.prefab_objects[1]), glm::vec3(-1, 2, 0.5));
    EXPECT_TRUE(tables.objects[1].appearance.hidden_in_fog);
    EXPECT_FALSE(tables.prefab_objects[1].appearance.hidden_in_fog);
}

TEST_F(BakedLight, HiddenInFogIsSavedBothWays) {
    const Pack pack = folder.bake(R"(sprites: {s: {image: a.png}}
objects: [{sprite: s, at: [0, 0], hidden_in_fog: true}, {sprite: s, at: [1, 0]}])");
    World before = must(World::create(pack));
    const auto style = [](World& world, int index) {
        return must(must(world.objects().get(world.objects().all()[index])).sprite);
    };
    EXPECT_TRUE(style(before, 0).hidden_in_fog);
    const Sprite hidden = style(before, 0);
    must(before.objects().restyle(before.objects().all()[0], style(before, 1)));
    must(before.objects().restyle(before.objects().all()[1], hidden));
    World after = must(World::create(pack));
    must(after.restore_edits(must(before.save_edits())));
    EXPECT_FALSE(style(after, 0).hidden_in_fog);
    EXPECT_TRUE(style(after, 1).hidden_in_fog);
}

TEST_F(BakedLight, FogFromTextAndFromAPicture) {
    Image greys({2, 2}, Colour{0, 0, 0});
    greys[{1, 0}] = {77, 77, 77};
    greys[{0, 1}] = transparent;
    greys[{1, 1}] = Colour();
    folder.write("fog.png", greys);
    folder.write("one.yaml",
                 "light: {fog: {level: remembered, origin: [-3, 4], cells: [0 seen ., unseen 9 remembered]}}");
    folder.write("two.yaml", "light: {fog: {level: 5, cells: {file: fog.png}}}");
    const auto bytes = folder.bake_files({"one.yaml", "two.yaml"});
    const Pack pack = must(Pack::from_memory(bytes));
    const SceneLight& first = pack.tables().scenes[0].light;
    EXPECT_THAT(std::tie(first.fog, first.fog_corner, first.fog_width), testing::FieldsAre(128, glm::ivec2(-3, 4), 3));
    EXPECT_EQ(pack.tables().scenes[1].light.fog_levels.first, 6U);
    EXPECT_THAT(pack.tables().fog_levels, testing::ElementsAre(0, 255, 128, 0, 9, 128, 0, 77, 5, 255));
}

TEST_F(BakedLight, FogWithTabsLosesNoColumn) {
    const std::string scene = "light: {fog: {cells: {file: fog.csv}}}";
    for (const char* text : {"\t1\t2\n\t3\t4\n", "1\t\t\t2\n3\t\t\t4\n", "\t1"}) {
        folder.write("fog.csv", text);
        EXPECT_THAT(folder.errors_of(scene), testing::HasSubstr("may be gaps or empty cells")) << text;
    }
    for (std::string text : {"1\t2\t\n3\t4\t\n", ".\t1\t2\n\t3\t4\n"}) {
        folder.write("fog.csv", text);
        const auto with_tabs = folder.bytes_of(scene);
        std::ranges::replace(text, '\t', ',');
        folder.write("fog.csv", text);
        EXPECT_EQ(with_tabs, folder.bytes_of(scene)) << text;
    }
}

TEST_F(BakedLight, AnotherImageForAGridIsToldOfPngWhereThatIsRead) {
    folder.write("grid.jpg", std::string("\xFF\xD8\xFF\xE0\0", 5));
    const auto advises_png = testing::HasSubstr("or as a greyscale PNG");
    EXPECT_THAT(folder.errors_of("light: {fog: {cells: {file: grid.jpg}}}"), advises_png);
    EXPECT_THAT(folder.errors_of("tilemaps: [{corner_heights: {file: grid.jpg}}]"), advises_png);
    EXPECT_THAT(folder.errors_of("tilemaps: [{cells: {file: grid.jpg}}]"), testing::Not(advises_png));
}

TEST_F(BakedLight, ErrorsNameTheirLines) {
    folder.write("wide.png", Image({4097, 1}, Colour()));
    for (const auto& [scene, error] : std::initializer_list<std::pair<std::string, std::string>>{
             {"light:\n  ambient: #506078", ":2:3: error: 'ambient' has no value; put the colour in quotes"},
             {"light:\n  sun: {colour: '#ffffff'}", ":2:8: error: 'towards' is missing"},
             {"light:\n  sun: {towards: [1, 1]}", ":2:18: error: 'towards' must be [x, y, z]"},
             {"lights:\n- {radius: 2}", ":2:3: error: 'at' is missing"},
             {"lights:\n- {at: [0, 0], radius: 61}", ":2:24: error: 'radius' must be a number from 0.0625 to 60"},
             {"lights:\n- {at: [0, 0], color: '#ffffff'}", ":2:16: error: unknown key 'color'; did you mean 'colour'?"},
             {"objects:\n- {at: [0, 0], lamp: {at: [65, 0]}}", ":2:28: error: 'at' must be a number from -64 to 64"},
             {"light:\n  fog: {level: 256}", ":2:16: error: 'level' must be unseen, remembered, seen"},
             {"light:\n  fog:\n    cells: |\n      0 0\n      0 -1", ":5:9: error: a level of fog must be"},
             {"light:\n  fog: {cells: {file: wide.png}}", ":2:16: error: 'cells' has 4097 columns"},
             {"light:\n  fog: {origin: [32766, 0], cells: 0 0}", ":2:8: error: the fog reaches cell (32767, 0)"}})
        EXPECT_THAT(folder.errors_of(scene), testing::HasSubstr("scene.yaml" + error));
}

TEST_F(BakedLight, TheVerifierChecksEachField) {
    using Change = void (*)(PackTables&);
    const auto opened_after = [&](Change change) {
        PackWriter writer;
        PackTables& tables = writer.tables();
        tables = folder.bake("light: {fog: {cells: [0 0, 0 0]}}\nlights: [{at: [0, 0]}]").tables();
        change(tables);
        const auto bytes = writer.finish();
        const auto pack = Pack::from_memory(bytes);
        return pack ? "opened" : pack.error().message;
    };
    EXPECT_EQ(opened_after([](PackTables& /*tables*/) {}), "opened");
    for (const auto& [section, change] : std::initializer_list<std::pair<const char*, Change>>{
             {"LAMP", [](PackTables& t) { t.lamps[0].radius = NAN; }},
             {"LAMP", [](PackTables& t) { t.lamps[0].at.y = 65; }},
             {"OBJS", [](PackTables& t) { t.objects[0].lamp = 1; }},
             {"UNLT", [](PackTables& t) { t.unlit.emplace_back(); }},
             {"SCEN", [](PackTables& t) { t.scenes[0].light.sun.towards.x = INFINITY; }},
             {"SCEN", [](PackTables& t) { t.scenes[0].light.fog_width = 3; }},
             {"SCEN", [](PackTables& t) { t.scenes[0].light.fog_width = 0; }},
             {"SCEN", [](PackTables& t) { t.scenes[0].light.fog_corner.y = max_cell; }},
             {"SCEN", [](PackTables& t) { t.scenes[0].light.fog_corner.x = INT32_MIN; }},
             {"SCEN", [](PackTables& t) { t.fog_levels.pop_back(); }}})
        EXPECT_THAT(opened_after(change), testing::HasSubstr(section));
}

}  // namespace
}  // namespace laige::test
