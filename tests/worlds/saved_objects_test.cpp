#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/model.hpp"
#include "worlds/colony.hpp"

namespace laige::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

/// A line for each object, with all that a game can read of it.
std::vector<std::string> describe(World& world) {
    std::vector<std::string> lines;
    for (const ObjectId id : world.objects().all()) {
        const Object object = must(world.objects().get(id));
        const Sprite s = object.sprite.value_or(Sprite());
        std::string line = fmt::format("{}:{} {},{},{} {}", object.name, object.type, object.at.x, object.at.y,
                                       object.at.z, object.visible ? "shown" : "hidden");
        line += fmt::format(" | {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}", index_of(s.sprite), s.layer,
                            s.frame, index_of(s.clip), s.started, s.direction.y, s.scale.y, s.rotation, s.flip_x,
                            s.flip_y, s.tint.g, index_of(s.blend), index_of(s.facing), index_of(s.material),
                            s.part.value_or(PixelRect()).height, s.key.value_or(0), s.pickable);
        std::set<std::string_view> names;
        for (std::size_t index = 0; index < object.properties.size(); ++index)
            names.insert(object.properties.name_at(index));
        for (const std::string_view name : names) {
            line += fmt::format(" {}={}/{}/{}/{}", name, object.properties[name].index(), object.properties.flag(name),
                                object.properties.number(name), object.properties.text(name));
        }
        lines.push_back(line);
    }
    return lines;
}

Sprite random_style(World& world, Maker& maker) {
    const auto sometimes = [&] { return maker.between(0, 3) == 0; };
    Sprite style{.sprite = must(world.sprite(sometimes() ? "hut" : "pawn"))};
    if (sometimes()) style.clip = world.pack().clip(style.sprite, "fall").value_or(ClipId());
    if (sometimes()) style.frame = 0;
    if (sometimes()) style.material = must(world.material("plain"));
    if (sometimes()) style.part = PixelRect{1, 2, 3, 4};
    if (sometimes()) style.key = 0x80200010;
    if (sometimes()) style.tint = maker.colour();
    if (sometimes()) style.scale = {0.3F, -2};
    if (sometimes()) style.direction = {0, -1};
    style.layer = maker.between(-1, 1);
    style.started = -maker.between(0, 2);
    style.rotation = static_cast<float>(maker.between(0, 1)) / 3;
    style.flip_x = sometimes();
    style.flip_y = sometimes();
    style.pickable = !sometimes();
    style.blend = static_cast<Blend>(maker.between(0, 3));
    style.facing = static_cast<Facing>(maker.between(0, 1));
    return style;
}

void change_at_random(World& world, Maker& maker, int count) {
    Objects objects = world.objects();
    const auto point = [&] { return glm::vec2(maker.between(-30, 30), maker.between(-30, 30)) / 7.0F; };
    for (; count > 0; --count) {
        must(objects.spawn({.sprite = maker.between(0, 3) > 0 ? random_style(world, maker) : Sprite(),
                            .prefab = PrefabId{maker.between(-1, 1)},
                            .at = point(),
                            .z = maker.between(0, 1) == 0 ? std::optional(1.5F) : std::nullopt,
                            .name = maker.between(0, 1) == 0 ? "new" : "",
                            .type = maker.between(0, 1) == 0 ? "kind" : ""}));
        const std::vector<ObjectId> all = objects.all();
        const auto any = [&] { return all[maker.between(0, static_cast<int>(all.size()) - 1)]; };
        must(objects.move(any(), {point(), 2}));
        must(objects.place_on_ground(any(), point()));
        must(objects.restyle(any(), random_style(world, maker)));
        must(objects.show(any(), maker.between(0, 1) == 0));
        const std::array<Property, 5> values{Property(), true, -7, 0.1, "x\ny"};
        must(objects.set_property(any(), maker.between(0, 1) == 0 ? "gold" : "beds", values[maker.between(0, 4)]));
        if (maker.between(0, 1) == 0) must(objects.remove(any()));
    }
}

class SavedObjects : public Stage {
protected:
    World old = world_of(colony_scene);
    Objects objects = old.objects();

    ObjectId named(std::string_view name) const { return must(objects.find(name)); }

    Result<World> restored_into(const std::string& scene, const RestoreOptions& options = {}) {
        World world = world_of(scene);
        const auto untouched = describe(world);
        if (auto restored = world.restore_edits(must(old.save_edits()), options); !restored) {
            EXPECT_EQ(describe(world), untouched);
            return fail(restored.error());
        }
        return world;
    }

    static Object object_in(World& world, std::string_view name) {
        return must(world.objects().get(must(world.objects().find(name))));
    }
};

TEST_F(SavedObjects, ReplaceWhateverObjectsAWorldHas) {
    const Pack pack = workspace.bake(
        replaced(colony_scene, "{name: ground}", "{name: ground, cells: [turf turf, turf turf], heights: 3}"));
    for (unsigned seed = 0; seed < 60; ++seed) {
        Maker maker(seed);
        World saving = must(World::create(pack));
        World loading = must(World::create(pack));
        change_at_random(saving, maker, maker.between(0, 20));
        change_at_random(loading, maker, maker.between(0, 20));
        const auto saved = must(saving.save_edits());
        must(loading.restore_edits(saved));
        ASSERT_THAT(describe(loading), testing::ElementsAreArray(describe(saving))) << seed;
        ASSERT_EQ(must(loading.save_edits()), saved) << seed;
    }
}

TEST_F(SavedObjects, ARestoreBringsBackTheScenesOwnAndMakesSpawnedIdsStale) {
    const ObjectId spawned = must(objects.spawn({.name = "camp"}));
    const ObjectId mayor = named("mayor");
    const auto saved = must(old.save_edits());
    must(objects.remove(mayor));
    EXPECT_FALSE(objects.find("mayor"));
    must(old.restore_edits(saved));
    EXPECT_EQ(named("mayor"), mayor);
    EXPECT_FALSE(objects.get(spawned));
    EXPECT_EQ(must(objects.get(named("camp"))).name, "camp");
}

TEST_F(SavedObjects, ASaveWithoutObjectsLeavesThemAlone) {
    const auto saved = must(old.save_edits({.objects = false}));
    const ObjectId spawned = must(objects.spawn({.name = "camp"}));
    must(old.restore_edits(saved));
    EXPECT_TRUE(objects.get(spawned));
}

TEST_F(SavedObjects, KeepWhatAnUpdateChangedInOtherFields) {
    must(objects.set_property(named("mayor"), "gold", 9));
    Sprite style = must(must(objects.get(named("mayor"))).sprite);
    style.tint = red;
    must(objects.restyle(named("mayor"), style));
    World world = must(restored_into(
        replaced(colony_scene, "  - {name: mayor, sprite: pawn, at: [0.5, 0.5], properties: {gold: 5, title: Sir}}",
                 "  - {name: clerk, at: [0.5, 0.5]}\n  - {name: mayor, sprite: hut, at: [9, 9], properties: {gold: 6, "
                 "title: Lord}}")));
    const Object mayor = object_in(world, "mayor");
    EXPECT_EQ(mayor.at, glm::vec3(9, 9, 0));
    EXPECT_EQ(mayor.properties.number("gold"), 9);
    EXPECT_EQ(mayor.properties.text("title"), "Lord");
    EXPECT_EQ(must(mayor.sprite).sprite, must(world.sprite("hut")));
    EXPECT_EQ(must(mayor.sprite).tint, red);
}

TEST_F(SavedObjects, OnesWithoutNamesAreKnownByWhereTheyWereBaked) {
    must(objects.remove(ObjectId{2}));
    must(objects.show(ObjectId{7}, false));
    const std::string moved = replaced(
        replaced(colony_scene, "objects:\n", "objects:\n  - {sprite: hut, at: [7, 7]}\n"), "[6, 6]", "[20, 6]");
    World world = must(restored_into(moved));
    EXPECT_THAT(describe(world), Contains(HasSubstr(": 2.5,0.5,0 shown")));
    EXPECT_THAT(describe(world), Not(Contains(HasSubstr(": 3.5,0.5"))));
    EXPECT_THAT(describe(world), Contains(HasSubstr(": 24,7,2 hidden")));

    const std::string without = replaced(colony_scene, "  - {sprite: pawn, at: [3.5, 0.5]}\n", "");
    must(restored_into(without));
    must(objects.move(ObjectId{1}, {1, 1, 1}));
    EXPECT_THAT(restored_into(replaced(without, "[2.5, 0.5]", "[2, 0]")).error().message, HasSubstr("object at (2.5"));
}

TEST_F(SavedObjects, AnUnnamedLampIsNotTakenForABuildingAtItsPlace) {
    const auto left_after_removing = [&](const std::string& removed, const std::string& updated) {
        const auto scene_with = [](const std::string& keys) {
            return "sprites: {hut: {image: art/pawn.png}}\nobjects: [{at: [2, 2], " + keys + "}]";
        };
        old = world_of(scene_with(removed));
        must(old.objects().remove(ObjectId{0}));
        return must(restored_into(scene_with(updated))).objects().all().size();
    };
    EXPECT_EQ(left_after_removing("lamp: {}", "sprite: hut"), 1);
    EXPECT_EQ(left_after_removing("sprite: hut", "lamp: {}"), 1);
    EXPECT_EQ(left_after_removing("lamp: {}", "lamp: {radius: 2}"), 0);
    EXPECT_EQ(left_after_removing("type: inn", "type: inn, sprite: hut"), 0);
}

TEST_F(SavedObjects, LostNamesAreRefusedRenamedReplacedOrDropped) {
    const SpriteId pawn = must(old.sprite("pawn"));
    must(objects.spawn({.sprite = {.sprite = pawn,
                                   .clip = must(old.pack().clip(pawn, "fall")),
                                   .material = must(old.material("plain"))},
                        .name = "guest"}));
    must(objects.spawn({.prefab = must(old.prefab("farm")), .name = "south"}));
    must(objects.set_property(named("south.house"), "beds", 4));
    must(objects.set_property(named("north.yard.dolly"), "wool", 1));
    const auto before = describe(old);
    for (const auto& [name, kind] : {std::pair<std::string, std::string>("pawn", "sprite"),
                                     {"fall", "clip"},
                                     {"plain", "material"},
                                     {"farm", "prefab"},
                                     {"north", "object"}}) {
        std::string scene = colony_scene;
        for (const char ending : {',', ':', '}'}) {
            const std::string from = fmt::format(" {}{}", name, ending);
            while (scene.find(from) != std::string::npos)
                scene = replaced(scene, from, fmt::format(" other{}", ending));
        }
        EXPECT_THAT(restored_into(scene).error().message, HasSubstr(fmt::format("{} '{}", kind, name)));
        World renamed = must(restored_into(scene + fmt::format("renamed: {{{}s: {{{}: other}}}}", kind, name)));
        EXPECT_EQ(describe(renamed).size(), before.size());
        EXPECT_EQ(
            object_in(renamed, kind == "object" ? "other.yard.dolly" : "north.yard.dolly").properties.number("wool"),
            1);
        EXPECT_EQ(object_in(renamed, "south.house").properties.number("beds"), 4);
        World dropped =
            must(restored_into(scene, {.replace = [](NameKind, std::string_view) { return std::string(); }}));
        EXPECT_EQ(dropped.objects().find("guest").has_value(), kind != "sprite");
        EXPECT_EQ(dropped.objects().find("south").has_value(), kind != "prefab");
    }
}

TEST_F(SavedObjects, ChangingASpawnedPrefabLeavesItsMembersToTheUpdate) {
    const ObjectId farm = must(objects.spawn({.prefab = must(old.prefab("farm")), .name = "south"}));
    must(objects.move(farm, {10, 10, 1}));
    must(objects.restyle(farm, {.sprite = must(old.sprite("pawn")), .layer = 3}));
    World world = must(restored_into(
        replaced(replaced(colony_scene, "    - {sprite: pawn, at: [1, 1, 2]}\n", ""), "at: [3, 0]", "at: [5, 0]")));
    EXPECT_EQ(object_in(world, "south.yard").at, glm::vec3(15, 10, 0));
}

TEST_F(SavedObjects, ARenamedMemberOfAPrefabIsFoundInEveryInstance) {
    must(objects.show(named("north.yard.dolly"), false));
    World world = must(restored_into(replaced(replaced(colony_scene, "dolly", "molly"), "north", "east") +
                                     "renamed: {objects: {dolly: molly, north: east}}"));
    EXPECT_FALSE(object_in(world, "east.yard.molly").visible);
}

TEST_F(SavedObjects, AreFoundAfterTheirParentsNameIsSharedOrTheyAreReordered) {
    const std::string tree = "  - {sprite: hut, at: [9, 9]}\n";
    const std::string nest = "  - {sprite: pawn, at: [9, 9, 2]}\n";
    const std::string namesake = "  - {name: north, prefab: farm, at: [-9, 0]}\n";
    old = world_of(colony_scene + tree + nest);
    objects = old.objects();
    must(objects.show(ObjectId{7}, false));
    must(objects.remove(ObjectId{8}));
    const std::array endings{nest + tree, nest, namesake + tree + nest,
                             replaced(tree, "{", "{name: oak, type: tree, ") + nest};
    for (const std::string& ending : endings) {
        World world = must(restored_into(colony_scene + ending));
        EXPECT_THAT(describe(world), Contains(HasSubstr(": 9,9,2 shown")));
        EXPECT_THAT(describe(world), Not(Contains(HasSubstr(": 9,9,0"))));
        EXPECT_THAT(describe(world), Contains(HasSubstr(": 10,7,2 hidden")));
    }
}

TEST_F(SavedObjects, ThoseOfATiledMapAreKnownByTheirIdsAndKeepTheirSprites) {
    const auto with_chests_at = [&](int first, int second) {
        workspace.write("m.tmx",
                        fmt::format(R"(<map orientation="isometric" width="4" height="4" tilewidth="16" tileheight="8">
<tileset firstgid="1" name="art" tilewidth="8" tileheight="12" tilecount="1" columns="1"><image source="art/pawn.png"/></tileset>
<objectgroup name="things"><object id="7" name="chest" gid="1" x="{}" y="8" width="8" height="12"/>
<object id="9" name="chest" gid="1" x="{}" y="8" width="8" height="12"/></objectgroup></map>)",
                                    first, second));
        return "map: m.tmx";
    };
    old = world_of(with_chests_at(8, 17));
    objects = old.objects();
    must(objects.set_property(ObjectId{0}, "was", must(objects.get(ObjectId{0})).properties["tiled.id"]));
    must(objects.spawn({.sprite = {must(old.sprite("art:0#2"))}, .name = "loot"}));
    World world = must(restored_into(with_chests_at(24, 8)));
    EXPECT_THAT(describe(world),
                Contains(testing::AllOf(HasSubstr("tiled.id=2/false/7/"), HasSubstr("was=2/false/7/"))));
    EXPECT_EQ(must(object_in(world, "loot").sprite).sprite, must(world.sprite("art:0")));
}

TEST_F(SavedObjects, ALongTextTakesRoomForEachObjectThatHasIt) {
    const std::string story(5000, 'x');
    for (const ObjectId id : objects.all()) must(objects.set_property(id, "story", story));
    EXPECT_GT(must(old.save_edits()).size(), objects.size() * story.size());
    World world = must(restored_into(colony_scene));
    EXPECT_EQ(object_in(world, "north").properties.text("story"), story);
}

TEST_F(SavedObjects, AClipThatHadEndedStaysEndedAtAnotherTick) {
    const SpriteId pawn = must(old.sprite("pawn"));
    old.tick(5000);
    must(objects.restyle(named("mayor"),
                         {.sprite = pawn, .clip = must(old.pack().clip(pawn, "fall")), .started = old.ticks()}));
    old.tick(15);
    World world = must(restored_into(colony_scene));
    EXPECT_EQ(must(object_in(world, "mayor").sprite).started, -15);
}

TEST_F(SavedObjects, PastTheBudgetNothingIsRestored) {
    must(objects.spawn({.prefab = must(old.prefab("farm"))}));
    must(old.edit(colony_ground, {0, 0}, {.height = 1}));
    World world = world_of(colony_scene, {.max_spawned_objects = 4});
    EXPECT_EQ(world.restore_edits(must(old.save_edits())).error().code, ErrorCode::budget);
    EXPECT_EQ(must(world.cell(colony_ground, {0, 0})).height, 0);
}

}  // namespace
}  // namespace laige::test
