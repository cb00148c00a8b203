// The files in frozen/ are never regenerated or edited: they stand for the packs and saves that players already have.
// If a test here fails, mend the reader. A new format gets new files beside these.

#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "laige/files.hpp"
#include "support/pictures.hpp"

namespace laige::test {
namespace {

class Frozen : public testing::Test {
protected:
    static std::string path_of(const std::string& name) { return LAIGE_SOURCE_DIR "/tests/formats/frozen/" + name; }

    static Object object_named(World& world, std::string_view name) {
        return must(world.objects().get(must(world.objects().find(name))));
    }

    /// Such as "turf 2", for a tile and a height.
    static std::string cell_at(World& world, std::string_view tilemap, glm::ivec2 at) {
        const Cell cell = must(world.cell(must(world.tilemap(tilemap)), at));
        return std::string(cell.tile == no_tile ? "." : world.name(cell.tile)) + " " + std::to_string(cell.height);
    }

    struct Spot {
        const char* what;
        glm::ivec2 pixel;  ///< Of the projection.
        glm::ivec3 colour;
    };

    static void expect_spots(World& world, std::initializer_list<Spot> spots) {
        const Image image = draw(world, {{0, 0}, 1, {400, 600}});
        for (const Spot& spot : spots) {
            const Colour got = image[spot.pixel + glm::ivec2(200, 300)];
            const glm::ivec3 miss = glm::ivec3(got.r, got.g, got.b) - spot.colour;
            EXPECT_LE(std::max({std::abs(miss.x), std::abs(miss.y), std::abs(miss.z)}), 2)
                << spot.what << " is " << got;
        }
    }

    static void expect_edits_restore(World& world) {
        const std::string saved = must(read_file(path_of("edits-1.bin"), 1000));
        must(world.restore_edits(std::as_bytes(std::span(saved))));
        EXPECT_EQ(cell_at(world, "land", {0, 0}), "rock 0");
        EXPECT_EQ(cell_at(world, "land", {1, 1}), "turf 3");
        EXPECT_EQ(cell_at(world, "land", {2, 0}), ". 1");
        EXPECT_EQ(cell_at(world, "land", {-30, 17}), "sand -4");
        EXPECT_EQ(cell_at(world, "trail", {1, 1}), "pond 3");
        EXPECT_EQ(cell_at(world, "land", {-1, 0}), "pond 0");
        EXPECT_EQ(must(world.cell(TilemapId{0}, {-1, 0})).tint, (Colour{255, 128, 64, 200}));
        EXPECT_EQ(cell_at(world, "land", {2, 1}), "turf 2");
        EXPECT_EQ(must(world.cell(TilemapId{0}, {2, 1})).tint, Colour{});
    }

    Pack pack = must(Pack::open(path_of("pack-1.bin")));
    World field = must(World::create(pack));
    World cave = must(World::create(pack, {.scene = "cave"}));
};

TEST_F(Frozen, ThePackVerifiesAndUsesEveryTable) {
    must(pack.verify_all());
    EXPECT_EQ(pack.sections().size(), 25U);
    for (const SectionInfo& section : pack.sections()) EXPECT_GT(section.size, 0U) << section.tag;
}

TEST_F(Frozen, Cells) {
    EXPECT_EQ(cell_at(field, "land", {-1, 0}), "pond 0");
    EXPECT_EQ(cell_at(field, "land", {2, 0}), "rock 1");
    EXPECT_EQ(cell_at(field, "land", {-1, 1}), "sand -1");
    EXPECT_EQ(cell_at(field, "land", {0, 1}), ". 0");
    EXPECT_EQ(cell_at(field, "trail", {0, 0}), "sand 0");
    EXPECT_EQ(cell_at(field, "far", {-20, -9}), "rock 3");
    EXPECT_EQ(must(field.height_at(must(field.tilemap("lake")), {-0.5, 1.5})), -0.5F);
    EXPECT_EQ(must(field.layer("far")), -7);
    EXPECT_EQ(cell_at(cave, "floor", {15, -1}), "ice 0");
    EXPECT_EQ(cell_at(cave, "floor", {15, 0}), "ore -3");
    EXPECT_EQ(must(cave.cell(TilemapId{0}, {16, -1})).key, (513U << 22) + (1U << 21) + 16 * 16 - 16 * 2);
}

TEST_F(Frozen, Properties) {
    const Properties scene = field.properties();
    EXPECT_EQ(scene.size(), 5U);
    EXPECT_EQ(scene.text("title"), "Fjärran");
    EXPECT_EQ(scene["level"], Property(std::int64_t{-3}));
    EXPECT_EQ(scene["gravity"], Property(9.5));
    EXPECT_EQ(scene["night"], Property(true));
    EXPECT_EQ(scene["boss"], Property());
    EXPECT_EQ(field.properties(must(field.tile("turf"))).number("cost"), 2);
    EXPECT_EQ(field.properties(must(field.tilemap("land"))).text("soil"), "clay");
    EXPECT_EQ(object_named(field, "hero").properties.number("health"), 10);
    EXPECT_EQ(object_named(cave, "door").properties.text("to"), "field");
}

TEST_F(Frozen, Objects) {
    EXPECT_EQ(field.objects().size(), 9U);
    EXPECT_EQ(object_named(field, "hero").type, "player");
    const Object house = object_named(field, "north.house");
    EXPECT_EQ(house.parent, must(field.objects().find("north")));
    EXPECT_EQ(house.at, glm::vec3(1, 5, 0.5));
    EXPECT_EQ(house.footprint, glm::vec2(1, 1));
    EXPECT_EQ(object_named(cave, "door.post").at, glm::vec3(1, 3, 5));
    EXPECT_EQ(object_named(field, "bog").outline, Outline::ellipse);
    EXPECT_EQ(object_named(field, "bog").size, glm::vec2(3, 2));
    const Object fence = object_named(field, "fence");
    EXPECT_EQ(fence.outline, Outline::polyline);
    ASSERT_EQ(fence.points.size(), 3U);
    EXPECT_EQ(fence.at + fence.points[2].at, glm::vec3(9, 11, 0));
    field.tick(30);  // 7.5 tiles: to the end of a path of 5, and halfway back
    EXPECT_EQ(object_named(field, "guard").at, glm::vec3(11.5, 2, 0));
}

TEST_F(Frozen, Appearance) {
    EXPECT_FALSE(object_named(field, "ghost").visible);
    const Sprite ghost = must(object_named(field, "ghost").sprite);
    EXPECT_EQ(ghost.sprite, must(pack.sprite("pawn")));
    EXPECT_EQ(ghost.clip, must(pack.clip(ghost.sprite, "walk")));
    EXPECT_EQ(ghost.direction, glm::vec2(0, -1));
    EXPECT_EQ(ghost.started, -5);
    EXPECT_EQ(ghost.layer, 3);
    EXPECT_EQ(ghost.tint, (Colour{0x80, 0xc0, 0xff, 0x40}));
    EXPECT_EQ(ghost.blend, Blend::additive);
    EXPECT_EQ(ghost.scale, glm::vec2(2, 3));
    EXPECT_FLOAT_EQ(ghost.rotation, std::numbers::pi_v<float> / 2);
    EXPECT_EQ(ghost.facing, Facing::ground);
    EXPECT_TRUE(ghost.flip_x);
    EXPECT_FALSE(ghost.flip_y);
    EXPECT_EQ(ghost.key, (515U << 22) + (1U << 21) + 3 * 16);
    const Sprite statue = must(object_named(field, "statue").sprite);
    EXPECT_EQ(statue.frame, 3U);
    EXPECT_EQ(statue.material, must(field.material("paint")));
    EXPECT_EQ(pack.tables().materials[index_of(statue.material)].margin, 2);
}

TEST_F(Frozen, Parallax) {
    const Parallax sky = must(field.definition(must(field.parallax("sky"))));
    EXPECT_EQ(sky.layer, -9);
    EXPECT_EQ(sky.factor, glm::dvec2(0.5, 0.25));
    EXPECT_EQ(sky.center, glm::dvec2(1, 2));
    EXPECT_EQ(sky.offset, glm::dvec2(-30, -40));
    EXPECT_EQ(sky.scale, 2);
    EXPECT_TRUE(sky.repeat_x && !sky.repeat_y);
    EXPECT_EQ(sky.uv, glm::dvec2(0.125, 0.375));
    EXPECT_EQ(sky.scroll, glm::dvec2(0.0625, 0.03125));
    EXPECT_EQ(sky.tint, (Colour{0xf0, 0xe0, 0xd0, 0xc0}));
    EXPECT_EQ(sky.blend, Blend::additive);
    const Parallax mist = must(field.definition(must(field.parallax("mist"))));
    EXPECT_EQ(mist.size, glm::dvec2(6, 7));
    EXPECT_FALSE(mist.visible);
    EXPECT_EQ(must(field.definition(must(field.parallax("hills")))).tilemap, must(field.tilemap("far")));
    EXPECT_EQ(must(cave.definition(must(cave.parallax("deep")))).tilemap, must(cave.tilemap("floor")));
}

TEST_F(Frozen, Emitters) {
    using testing::FieldsAre;
    EXPECT_THAT(field.scene().particles, FieldsAre(100, 7, 4, ParticleMath::fixed));
    const Emitter sparks = field.particles().emitters()[index_of(must(field.emitter("sparks")))];
    EXPECT_EQ(sparks.sprite, must(field.sprite("spark")));
    EXPECT_EQ(sparks.at, glm::dvec3(20, 21, 3));
    EXPECT_EQ(sparks.spread, glm::dvec2(0.5, 0.25));
    EXPECT_EQ(sparks.velocity.low, glm::dvec3(-0.125, -0.25, 0.0625));
    EXPECT_EQ(sparks.velocity.high, glm::dvec3(0.125, 0.5, 0.75));
    EXPECT_THAT(sparks.life, FieldsAre(30, 40));
    EXPECT_THAT(sparks.size, FieldsAre(0.5, 1.5));
    EXPECT_EQ(sparks.rate, 0.5);
    EXPECT_THAT(std::tie(sparks.burst, sparks.burst_at, sparks.burst_every), FieldsAre(6, 2, 9));
    EXPECT_EQ(sparks.fade_ticks, 11);
    EXPECT_EQ(sparks.layer, 2);
    EXPECT_EQ(sparks.tint, (Colour{0xff, 0x80, 0x40, 0x20}));
    EXPECT_EQ(sparks.blend, Blend::additive);
    const Emitter smoke = field.particles().emitters()[index_of(must(field.emitter("smoke")))];
    EXPECT_TRUE(smoke.on_ground && !smoke.enabled);
    EXPECT_EQ(field.particles().size(), 6U + 2U);  // the warm-up's burst, and four ticks at half a particle
}

TEST_F(Frozen, Camera) {
    EXPECT_EQ(field.scene().tick_rate, 50);
    const SceneCamera& camera = field.scene().camera;
    EXPECT_EQ(camera.settings.center, glm::dvec2(1.5, 0.5));
    EXPECT_EQ(camera.follow, must(field.objects().find("statue")));
    EXPECT_EQ(camera.shake_pixels, 3);
    EXPECT_EQ(camera.shake_ticks, 12U);
    const CameraSettings& settings = field.camera().settings();
    EXPECT_EQ(settings.zoom, 2);
    EXPECT_THAT(settings.zoom_range, testing::FieldsAre(0.5, 8));
    EXPECT_EQ(settings.bounds.low, glm::dvec2(-4, -5));
    EXPECT_EQ(settings.bounds.high, glm::dvec2(30, 40));
    EXPECT_EQ(settings.smoothing, 0.75);
    EXPECT_EQ(settings.snap, 0.125);
    EXPECT_EQ(cave.scene().camera.follow, must(cave.objects().find("digger")));
}

// In the field, (x, y, z) is at the pixel (8x - 8y, 4x + 4y - 6z). In the cave it is at (10x - 6y, 4x + 4y - 4z).
TEST_F(Frozen, ThePicture) {
    expect_spots(field, {{"the background", {-100, 100}, {16, 32, 48}},
                         {"the top of (2, 1)", {8, 4}, {40, 160, 60}},
                         {"its left wall", {4, 14}, {150, 100, 50}},
                         {"its right wall", {12, 14}, {90, 60, 30}},
                         {"the rock's top", {19, 6}, {130, 130, 140}},
                         {"the trail: sand times its tint", {-3, 3}, {220, 100, 0}},
                         {"the lake: half pond and half sand", {-16, 8}, {110, 100, 100}},
                         {"the house's roof", {-32, 15}, {130, 130, 140}},
                         {"the guard, upside down", {80, 42}, {200, 40, 40}},
                         {"the statue: ink times amount", {32, 15}, {0, 128, 32}},
                         // The sky's corner is at (80, -280) + (8 / 2, -12 / 4), and it adds to the background.
                         {"the sky's left half", {86, -280}, {87, 131, 202}},
                         {"its right half, a repeat away", {93 - 16, -280}, {193, 164, 140}}});
    expect_spots(cave, {{"the background", {0, 0}, {48, 16, 8}},
                        {"the ice", {157, 60}, {0, 200, 200}},
                        {"the raised ore", {168, 56}, {220, 200, 0}},
                        {"the digger", {170, 97}, {240, 140, 20}}});
}

TEST_F(Frozen, Clips) {
    const auto expect_at = [&](std::int64_t tick, glm::ivec3 pond, glm::ivec3 hero) {
        SCOPED_TRACE(tick);
        field.tick(static_cast<std::uint32_t>(tick - field.ticks()));
        expect_spots(field, {{"the pond", {-8, 0}, pond}, {"the hero", {-2, 10}, hero}});
    };
    expect_at(1, {0, 0, 200}, {240, 140, 20});
    expect_at(2, {0, 0, 200}, {160, 40, 200});
    expect_at(3, {0, 200, 200}, {160, 40, 200});
    expect_at(9, {0, 0, 200}, {160, 40, 200});  // the pond has looped, and the bow holds
}

// The town has what the first pack lacks: a view from above, cells declared backwards, eight directions, a texture of
// two pages, and a page of two zstd frames. Its roofs are 16 pixels square, on the bottom-left corners of cells of 8.
TEST_F(Frozen, TheTown) {
    const Pack second = must(Pack::open(path_of("pack-1-town.bin")));
    must(second.verify_all());
    World town = must(World::create(second));
    expect_spots(town, {{"all four roofs, of which (0, 0) is the last", {12, 4}, {200, 0, 0}},
                        {"(1, 0) over (1, 1)", {20, 4}, {0, 120, 0}},
                        {"(0, 1) over (1, 1)", {12, 12}, {0, 0, 200}},
                        {"(1, 1)", {20, 12}, {200, 200, 0}},
                        {"the plain's first rows", {100, 10}, {90, 60, 30}},
                        {"its last rows", {100, 290}, {30, 60, 90}}});
    for (std::uint8_t eighth = 0; eighth < 8; ++eighth) {
        const float angle = static_cast<float>(eighth) * std::numbers::pi_v<float> / 4;
        Frame& frame = town.begin_frame({{9, 9}, 1, {2, 2}});
        frame.add({.sprite = SpriteId{0}, .at = {9, 9, 0}, .direction = {std::cos(angle), std::sin(angle)}});
        const auto level = static_cast<std::uint8_t>(30 * eighth);
        EXPECT_EQ(draw(town, frame).pixels.front(), (Colour{level, 200, static_cast<std::uint8_t>(255 - level), 255}));
    }
}

TEST_F(Frozen, TheEditsRestoreOnThePack) {
    expect_edits_restore(field);
}

TEST_F(Frozen, TheEditsRestoreOnAFreshBakeOfTheSource) {
    const auto bytes = Workspace().bake_files({path_of("field.yaml"), path_of("cave.yaml")});
    World world = must(World::create(must(Pack::from_memory(bytes))));
    expect_edits_restore(world);
}

}  // namespace
}  // namespace laige::test
