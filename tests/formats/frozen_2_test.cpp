// Format 2's files in frozen/ are never regenerated or edited. If a test here fails, mend the reader.

#include <gmock/gmock.h>

#include "laige/files.hpp"
#include "support/pictures.hpp"
#include "support/unlit_shares.hpp"

namespace laige::test {
namespace {

class FrozenFormat2 : public testing::Test {
protected:
    static std::string path_of(const std::string& name) { return LAIGE_SOURCE_DIR "/tests/formats/frozen/" + name; }

    static Object named(World& world, std::string_view name) {
        return must(world.objects().get(must(world.objects().find(name))));
    }

    static void expect_cells(World& world) {
        const TilemapId land = must(world.tilemap("land"));
        const auto cell = [&](glm::ivec2 at) { return must(world.cell(land, at)); };
        EXPECT_EQ(must(world.tint(land)), (Colour{250, 240, 230, 220}));
        EXPECT_EQ(cell({0, 0}).tile, must(world.tile("sand")));
        EXPECT_EQ(cell({0, 0}).height, -3);
        EXPECT_EQ(cell({0, 0}).tint, (Colour{1, 2, 3, 4}));
        EXPECT_EQ(cell({0, 0}).slope, Slope(0, 1, 2, 0));
        EXPECT_EQ(cell({1, 0}).tile, no_tile);
        for (int index = 0; index < 64; ++index)
            EXPECT_EQ(cell({-40 + index % 8, 16 + index / 8}).height, index % 8 < 4 ? 1 + index % 8 : 9);
    }

    static void expect_style(World& world) {
        using testing::FieldsAre;
        const Sprite owl = must(named(world, "owl").sprite);
        EXPECT_EQ(owl.sprite, must(world.sprite("pawn")));
        EXPECT_EQ(owl.clip, must(world.pack().clip(owl.sprite, "bow")));
        EXPECT_EQ(owl.material, must(world.material("dim")));
        EXPECT_THAT(std::tie(owl.frame, owl.started, owl.layer, owl.rotation), FieldsAre(3, -5, -2, 0.5));
        EXPECT_THAT(std::tie(owl.direction, owl.scale), FieldsAre(glm::vec2(0, -1), glm::vec2(2, 3)));
        EXPECT_THAT(std::tie(owl.flip_x, owl.flip_y, owl.pickable, owl.hidden_in_fog),
                    FieldsAre(true, true, false, true));
        EXPECT_THAT(std::tie(owl.tint, owl.silhouette), FieldsAre(Colour{9, 8, 7, 6}, Colour{5, 4, 3, 2}));
        EXPECT_THAT(std::tie(owl.blend, owl.facing, owl.key), FieldsAre(Blend::screen, Facing::ground, 12345U));
        EXPECT_THAT(must(owl.part), FieldsAre(1, 2, 3, 4));
    }

    static void expect_edits_restore(World& world) {
        const std::string saved = must(read_file(path_of("edits-2.bin"), 10'000));
        must(world.restore_edits(std::as_bytes(std::span(saved))));
        expect_cells(world);
        expect_style(world);
        const Object wolf = named(world, "wolf");
        EXPECT_EQ(wolf.at, glm::vec3(1.5, -2, 3));
        EXPECT_FALSE(wolf.visible);
        EXPECT_FALSE(wolf.properties.has("tame"));
        EXPECT_EQ(wolf.properties["wild"], Property(true));
        EXPECT_EQ(wolf.properties["age"], Property(std::int64_t{-7}));
        EXPECT_EQ(wolf.properties["speed"], Property(0.25));
        EXPECT_EQ(wolf.properties.text("cry"), "åuu");
        EXPECT_TRUE(world.objects().of_type("rock").empty());
        EXPECT_EQ(named(world, "base").type, "home");
        EXPECT_EQ(named(world, "base.fire").at, glm::vec3(6, 6, 0));
        EXPECT_EQ(must(named(world, "base.tent").sprite).layer, 1);
        EXPECT_FALSE(named(world, "base.tent").visible);
    }

    Pack pack = with_light(must(Pack::open(path_of("pack-2.bin"))));
    World night = must(World::create(pack, {.scene = "night"}));
    World colony = must(World::create(pack, {.scene = "colony"}));
};

TEST_F(FrozenFormat2, ThePackVerifiesAndUsesEveryTable) {
    must(pack.verify_all());
    EXPECT_EQ(pack.sections().size(), 44U);
    for (const SectionInfo& section : pack.sections()) EXPECT_GT(section.size, 0U) << section.tag;
}

TEST_F(FrozenFormat2, JoinsFontsPrefabsRenamesAndShapes) {
    using testing::FieldsAre;
    const PackTables& tables = pack.tables();
    const SceneRecord& scene = colony.scene();
    EXPECT_THAT(std::tie(scene.relief, scene.camera.settings.turn, scene.camera.settings.cut), FieldsAre(2, 3, 4.5));
    EXPECT_EQ(must(colony.cell(must(colony.tilemap("hill")), {1, 0})).slope, Slope(0, 2, 3, 0));
    const JoinRecord& join = tables.joins.at(scene.joins.first);
    EXPECT_EQ(join.heights, JoinHeights::same_or_higher);
    EXPECT_EQ(tables.variants.at(tables.join_cases.at(join.cases.first + join.case_of[255]).first).share, 49151);
    const FontRecord& font = tables.fonts.at(scene.fonts.first);
    EXPECT_THAT(std::tie(font.ascent, font.line_height), FieldsAre(5, 7));
    EXPECT_THAT(tables.kernings.at(font.kernings.first), FieldsAre(U'A', U'A', -1));
    EXPECT_EQ(tables.text(tables.renames.at(scene.renames.first).name), "path");
    must(colony.objects().spawn({.prefab = must(colony.prefab("farm")), .at = {5, 5}, .name = "new"}));
    EXPECT_EQ(named(colony, "new.gate").at, glm::vec3(7, 6, 0));
    const std::uint32_t wall = UnlitShares(pack).look(tables.tiles.at(scene.tiles.first + 3)).picture;
    const auto turned = std::ranges::find(tables.shapes, tables.at_turn(wall, 1).frame, &ShapeRecord::frame);
    ASSERT_NE(turned, tables.shapes.end());
    EXPECT_THAT(tables.boxes.at(turned->boxes.first), FieldsAre(glm::vec3(0.25, -0.5, 0), glm::vec3(0.5, 0.5, 2)));
    const HeightMapRecord& map = tables.height_maps[turned->height_map];
    EXPECT_NEAR(map.lowest + map.unit * std::ranges::max(pack.height_levels(turned->height_map)), 2, 0.01);
}

TEST_F(FrozenFormat2, LightLampsAndFog) {
    using testing::FieldsAre;
    const Lighting light = night.lighting();
    EXPECT_EQ(light.ambient(), (Colour{0x40, 0x40, 0x80}));
    EXPECT_THAT(light.sun(), FieldsAre(glm::vec3(-1, 0.5, 2), Colour{0x40, 0x20, 0}));
    std::vector<std::uint8_t> fog(8);
    must(light.read_fog({{-1, 0}, {4, 2}}, fog));
    EXPECT_THAT(fog, testing::ElementsAre(0, 255, 128, 200, 7, 255, 255, 200));
    const PackTables& tables = pack.tables();
    const auto objects = slice(tables.objects, night.scene().objects);
    EXPECT_THAT(tables.lamps.at(objects.back().lamp),
                FieldsAre(glm::vec3(0), 6, Colour{0xff, 0xd0, 0x90}, 1.5, 0.25, 0, false));
    EXPECT_EQ(tables.lamps.at(tables.tiles[night.scene().tiles.first + 2].lamp).at, glm::vec3(0.25, 0.75, 2));
    EXPECT_TRUE(must(named(night, "wolf").sprite).hidden_in_fog);
    const UnlitShares shares(pack);
    const std::uint32_t hut = shares.cel(index_of(must(night.sprite("hut"))));
    EXPECT_THAT((std::vector{shares.at(hut, {7, 5}), shares.at(hut, {8, 6}), shares.at(hut, {8, 5})}),
                testing::ElementsAre(255, 100, 0));
}

// The turf is (40, 160, 60), under an ambient and a sun that make (128, 96, 128).
TEST_F(FrozenFormat2, ThePicture) {
    night.lighting().fill_fog(fog_seen);
    const Image image = draw(night, {{0, 0}, 1, {64, 64}});
    for (const auto& [pixel, colour] : {std::pair(glm::ivec2(0, 4), glm::ivec3(20, 60, 30)), {{8, 8}, {220, 200, 0}}}) {
        const Colour got = image[pixel + 32];
        const glm::ivec3 miss = glm::abs(glm::ivec3(got.r, got.g, got.b) - colour);
        EXPECT_LE(std::max({miss.x, miss.y, miss.z}), 2) << got;
    }
}

TEST_F(FrozenFormat2, TheEditsRestoreOnThePack) {
    expect_edits_restore(night);
}

TEST_F(FrozenFormat2, TheEditsRestoreOnAFreshBakeOfTheSource) {
    const auto bytes = Workspace().bake_files({path_of("night.yaml")});
    World world = must(World::create(must(Pack::from_memory(bytes))));
    expect_edits_restore(world);
}

}  // namespace
}  // namespace laige::test
