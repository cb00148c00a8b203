#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "container.hpp"
#include "internal/saved_edits.hpp"
#include "support/model.hpp"
#include "support/stage.hpp"
#include "wire.hpp"

namespace laige::test {
namespace {

constexpr TilemapId soil{0};
constexpr TilemapId trail{1};

const std::string scene_with_trail =
    replaced(small_scene, "objects:", "  - {name: trail, kind: overlay, cells: [slab]}\nobjects:");

void edit_at_random(World& world, Maker& maker, int count) {
    for (; count > 0; --count) {
        const glm::ivec2 at(maker.between(-20, 20), maker.between(-20, 20));
        const auto tile = static_cast<TileId>(maker.between(-1, 1));
        const Colour tint = maker.between(0, 2) == 0 ? red : white;
        if (maker.between(0, 3) == 0) {
            must(world.edit(trail, at, {.tile = tile, .tint = tint}));
        } else {
            must(world.edit(soil, at, {.tile = tile, .height = maker.between(-3, 3), .tint = tint}));
        }
    }
}

std::vector<Cell> cells_near_origin(World& world) {
    std::vector<Cell> cells;
    for (const TilemapId tilemap : {soil, trail}) {
        for (int i = 0; i < 41 * 41; ++i) cells.push_back(must(world.cell(tilemap, {i % 41 - 20, i / 41 - 20})));
    }
    return cells;
}

RC_GTEST_PROP(SavedEdits, ReplaceWhateverEditsAWorldHas, (unsigned seed)) {
    static SmallWorkspace workspace;
    static const Pack pack = workspace.bake("depth: screen_row\n" + scene_with_trail);
    Maker maker(seed);
    World saving = must(World::create(pack));
    World loading = must(World::create(pack, {.cached_chunks = 1}));
    edit_at_random(saving, maker, maker.between(0, 80));
    edit_at_random(loading, maker, maker.between(0, 80));
    const auto saved = must(saving.save_edits());
    must(loading.restore_edits(saved));
    RC_ASSERT(cells_near_origin(loading) == cells_near_origin(saving));
    RC_ASSERT(must(loading.save_edits()) == saved);
}

class SavedEditsTest : public Stage {
protected:
    std::vector<std::byte> save_of(const std::string& scene) {
        World world = world_of(scene);
        must(world.edit(soil, {0, 0}, {.tile = TileId{1}, .height = 3}));
        must(world.edit(soil, {-40, 0}, {.tile = TileId{0}}));
        return must(world.save_edits());
    }

    /// Also expects that the refusal left an earlier edit, and made no other.
    static Error refusal(World& world, std::span<const std::byte> bytes) {
        must(world.edit(soil, {1, 0}, {.height = 7}));
        const auto before = must(world.save_edits());
        const Result<> restored = world.restore_edits(bytes);
        EXPECT_EQ(must(world.save_edits()), before);
        if (restored) throw std::runtime_error("the edits were accepted");
        return restored.error();
    }
};

TEST_F(SavedEditsTest, ThePictureFollowsARestore) {
    World world = world_of(replaced(small_scene, "objects:", "x-objects:"));
    const Camera camera{{1, 1}, 1, {200, 200}};
    const auto untouched = must(world.save_edits());
    const Image before = draw(world, camera);
    must(world.edit(soil, {0, 0}, {.tile = TileId{1}, .height = 3}));
    const auto raised = must(world.save_edits());
    EXPECT_EQ(colour_at(world, 0, 16 - 3 * 16), grey);
    must(world.restore_edits(untouched));
    EXPECT_EQ(draw(world, camera).pixels, before.pixels);
    must(world.restore_edits(raised));
    EXPECT_EQ(draw(world, camera).pixels[(100 - 32 + 16 - 48) * 200 + 100], grey);
}

TEST_F(SavedEditsTest, AnEditThatIsUndoneIsNotSaved) {
    World world = world_of(small_scene);
    const auto untouched = must(world.save_edits());
    must(world.edit(soil, {1, 1}, {.height = 9}));
    EXPECT_NE(must(world.save_edits()), untouched);
    must(world.edit(soil, {1, 1}, {.height = 2}));
    EXPECT_EQ(must(world.save_edits()), untouched);
}

/// What `save_of` did.
void expect_restored(World& world, const std::string& tilemap = "ground", const std::string& slab = "slab") {
    const TilemapId ground = must(world.tilemap(tilemap));
    EXPECT_EQ(world.name(must(world.cell(ground, {0, 0})).tile), slab);
    EXPECT_EQ(must(world.cell(ground, {0, 0})).height, 3);
    EXPECT_EQ(world.name(must(world.cell(ground, {-40, 0})).tile), "turf");
}

TEST_F(SavedEditsTest, OutliveUpdatesOfTheMap) {
    const auto saved = save_of(replaced(scene_with_trail, "sprites:", "  spare: {top: art/turf.png}\nsprites:"));
    const std::vector<std::pair<std::string, std::string>> updates{
        {"turf turf slab", "turf slab turf"},
        {"0 2 1", "0 1 2"},
        {"tiles:\n", "tiles:\n  moss: {top: art/turf.png}\n"},
        {"  turf: {top: art/turf.png}\n  slab: {top: art/slab.png}",
         "  slab: {top: art/slab.png}\n  turf: {top: art/turf.png}"},
        {"tilemaps:\n", "tilemaps:\n  - {name: fog, kind: overlay}\n"},
        {"    cells:", "    origin: [16, 0]\n    cells:"},
        {"version: 1", "chunk_size: 8"},
        {"version: 1", "chunk_size: 64"},
    };
    for (const auto& [from, to] : updates) {
        SCOPED_TRACE(to);
        World world = world_of(replaced(small_scene, from, to));
        must(world.restore_edits(saved));
        expect_restored(world);
    }
}

TEST_F(SavedEditsTest, HoldOnlyTheFieldsThatThePlayerChanged) {
    World old = world_of(small_scene);
    must(old.edit(soil, {0, 0}, {.height = 5}));
    must(old.edit(soil, {1, 0}, {.tile = must(old.tile("slab"))}));
    World world = world_of(replaced(replaced(small_scene, "turf turf slab", "slab turf turf"), "0 0 1", "1 7 4"));
    must(world.restore_edits(must(old.save_edits())));
    std::vector<std::pair<std::string_view, int>> row;
    for (int x = 0; x < 3; ++x) {
        const Cell cell = must(world.cell(soil, {x, 0}));
        row.emplace_back(world.name(cell.tile), cell.height);
    }
    EXPECT_EQ(row, (decltype(row){{"slab", 5}, {"slab", 7}, {"turf", 4}}));
}

const std::string scene_with_other_names = R"(
tiles: {turf: {top: art/turf.png}, stone: {top: art/slab.png}}
tilemaps: [{name: floor, cells: turf turf}]
)";

TEST_F(SavedEditsTest, FollowWhatTheSceneRenamed) {
    const auto saved = save_of(small_scene);
    World world =
        world_of(scene_with_other_names + "renamed: {tiles: {slab: rock, rock: stone}, tilemaps: {ground: floor}}");
    must(world.restore_edits(saved));
    expect_restored(world, "floor", "stone");
}

TEST_F(SavedEditsTest, ARenameMustLeadFromALostNameToOneThatIsThere) {
    EXPECT_THAT(workspace.errors_of(scene_with_other_names + "renamed: {tiles: {slab: rock}}"),
                testing::HasSubstr("no 'rock' among its tiles"));
    EXPECT_THAT(workspace.errors_of(scene_with_other_names + "renamed: {tiles: {a: b, b: a}}"),
                testing::HasSubstr("among its tiles"));
    EXPECT_THAT(workspace.errors_of(scene_with_other_names + "renamed: {tiles: {turf: stone}}"),
                testing::HasSubstr("still has 'turf'"));
}

TEST_F(SavedEditsTest, ALostNameIsRefusedByName) {
    const auto saved = save_of(small_scene);
    World world = world_of(scene_with_other_names);
    EXPECT_THAT(refusal(world, saved).message, testing::HasSubstr("tilemap 'ground'"));
    world = world_of(scene_with_other_names + "renamed: {tilemaps: {ground: floor}}");
    EXPECT_THAT(refusal(world, saved).message, testing::HasSubstr("tile 'slab'"));
    EXPECT_EQ(refusal(world, saved).code, ErrorCode::not_found);
}

TEST_F(SavedEditsTest, AGameMayReplaceOrDropALostName) {
    const auto saved = save_of(small_scene);
    for (const auto& [replacement, want] : {std::pair("stone", "stone"), std::pair("", "turf"), std::pair(".", "")}) {
        World world = world_of(scene_with_other_names);
        std::vector<std::string> asked;
        const auto replace = [&, tile = replacement](NameKind kind, std::string_view name) {
            asked.emplace_back(name);
            return std::optional<std::string>(kind == NameKind::tile ? tile : "floor");
        };
        must(world.restore_edits(saved, {.replace = replace}));
        expect_restored(world, "floor", want);
        EXPECT_THAT(asked, testing::ElementsAre("ground", "slab"));
    }
}

TEST_F(SavedEditsTest, TintsAndTilemapsCanBeLeftOut) {
    World world = world_of(scene_with_trail);
    must(world.edit(soil, {0, 0}, {.height = 4, .tint = red}));
    must(world.edit(trail, {0, 0}, {.tile = no_tile}));
    must(world.set_tint(soil, green));
    const auto whole = must(world.save_edits());
    must(world.restore_edits(must(world.save_edits({.tints = false, .without_tilemaps = std::array{trail}}))));
    EXPECT_EQ(must(world.cell(soil, {0, 0})).height, 4);
    EXPECT_EQ(must(world.cell(soil, {0, 0})).tint, white);
    EXPECT_EQ(must(world.tint(soil)), white);
    EXPECT_EQ(world.name(must(world.cell(trail, {0, 0})).tile), "slab");
    must(world.restore_edits(whole));
    EXPECT_EQ(must(world.cell(soil, {0, 0})).tint, red);
    EXPECT_EQ(must(world.tint(soil)), green);
    EXPECT_EQ(must(world.cell(trail, {0, 0})).tile, no_tile);
}

TEST_F(SavedEditsTest, CellsAtTheCornersOfTheWorldComeBack) {
    World world = world_of(small_scene);
    const std::array<glm::ivec2, 3> corners{{{min_cell, min_cell}, {max_cell, max_cell}, {min_cell, max_cell}}};
    for (const glm::ivec2 at : corners)
        must(world.edit(soil, at, {.tile = TileId{1}, .height = -max_height, .tint = Colour{0, 0, 0, 0}}));
    World loading = world_of("chunk_size: 64\n" + small_scene);
    must(loading.restore_edits(must(world.save_edits())));
    for (const glm::ivec2 at : corners) {
        EXPECT_EQ(must(loading.cell(soil, at)), must(world.cell(soil, at)));
        EXPECT_EQ(must(loading.cell(soil, at)).key, key_of_row((at.x + at.y + 1) * 16, 0, 0));
    }
}

TEST_F(SavedEditsTest, AMillionCellsOfPatchesAndPlateausTakeUnderTwoMegabytes) {
    constexpr int side = 1000;
    World world = world_of(small_scene);
    Maker maker(1);
    std::vector<TileId> tiles;
    std::vector<int> heights;
    for (int cell = 0; cell < side * side; ++cell) {
        const int x = cell % side + maker.between(0, 1);
        const int y = cell / side + maker.between(0, 1);
        tiles.emplace_back((x / 5 * 7 + y / 4 * 3) % 2);
        heights.push_back((x / 9 * 5 + y / 7 * 11) % 6);
    }
    must(world.write_cells(soil, {{0, 0}, {side, side}}, {.tiles = tiles, .heights = heights}));
    const auto saved = must(world.save_edits());
    EXPECT_LT(saved.size(), 2'000'000U);
    World loading = world_of(small_scene);
    must(loading.restore_edits(saved));
    std::vector<TileId> got_tiles(tiles.size());
    std::vector<int> got_heights(tiles.size());
    must(loading.read_cells(soil, {{0, 0}, {side, side}}, {.tiles = got_tiles, .heights = got_heights}));
    EXPECT_TRUE(got_tiles == tiles && got_heights == heights);
}

RC_GTEST_PROP(SavedEdits, RunsGiveBackTheirNumbers, (unsigned seed)) {
    Maker maker(seed);
    const auto width = static_cast<std::size_t>(maker.between(1, 9));
    std::vector<std::uint32_t> numbers(width * maker.between(1, 9));
    const int most = maker.between(0, 4);
    for (std::uint32_t& number : numbers) number = maker.between(0, most) * 0x3FFFFFFFU;
    std::vector<std::uint32_t> again(numbers.size());
    RC_ASSERT(saved::decode_runs(saved::encode_runs(numbers, width), width, again));
    RC_ASSERT(again == numbers);
}

TEST_F(SavedEditsTest, AreRefusedByAnotherSceneOfThePack) {
    workspace.write("one.yaml", small_scene);
    workspace.write("two.yaml", small_scene);
    const auto bytes = workspace.bake_files({"one.yaml", "two.yaml"});
    const Pack pack = must(Pack::from_memory(bytes));
    World two = must(World::create(pack, {.scene = "two"}));
    EXPECT_EQ(refusal(two, must(must(World::create(pack)).save_edits())).code, ErrorCode::invalid);
}

TEST_F(SavedEditsTest, OutliveNewArtAndObjects) {
    const auto saved = save_of(small_scene);
    workspace.write("art/turf.png", Image({16, 16}, red));
    World world = world_of("filter: linear\n" + replaced(small_scene, "[0.5, 0.5]", "[2.5, 0.5]"));
    must(world.restore_edits(saved));
    EXPECT_EQ(must(world.cell(soil, {0, 0})).height, 3);
}

TEST_F(SavedEditsTest, EveryPrefixAndEveryChangedByteIsRefused) {
    const auto saved = save_of(small_scene);
    World world = world_of(small_scene);
    for (std::size_t at = 0; at < saved.size(); ++at) {
        EXPECT_EQ(refusal(world, std::span(saved).first(at)).code, ErrorCode::damaged);
        auto changed = saved;
        changed[at] ^= std::byte{4};
        EXPECT_EQ(refusal(world, changed).code, at >= 8 && at < 12 ? ErrorCode::unsupported : ErrorCode::damaged);
    }
}

std::vector<std::byte> in_format_1(const World& world, std::span<const saved::Cell> cells) {
    std::vector<std::byte> bytes;
    wire::append(bytes, container::letters("\x89LEDIT\r\n"));
    wire::append(bytes, std::uint32_t{1});
    wire::append(bytes, world.scene().map_digest);
    wire::append(bytes, std::uint64_t{cells.size()});
    for (const saved::Cell& cell : cells) wire::append(bytes, cell);
    wire::append(bytes, container::checksum(bytes));
    return bytes;
}

TEST_F(SavedEditsTest, Format1CellsThatTheSceneCannotHoldAreRefused) {
    World world = world_of(scene_with_trail);
    const saved::Cell fine{soil, 0, 0, 1, 1, white};
    must(world.restore_edits(in_format_1(world, {&fine, 1})));
    for (const saved::Cell& cell : std::vector<saved::Cell>{fine,
                                                            {TilemapId{2}, 0, 0, 1, 0, white},
                                                            {soil, 32767, 0, 1, 0, white},
                                                            {soil, 1, 0, 3, 0, white},
                                                            {soil, 1, 0, 1, 2048, white},
                                                            {trail, 0, 0, 1, 1, white}})
        EXPECT_EQ(refusal(world, in_format_1(world, std::vector{fine, cell})).code, ErrorCode::damaged);
    World other = world_of(small_scene);
    EXPECT_EQ(refusal(other, in_format_1(world, {&fine, 1})).code, ErrorCode::invalid);
}

TEST_F(SavedEditsTest, BlocksThatTheSceneCannotHoldAreRefused) {
    World world = world_of(small_scene);
    const auto plane = [](std::uint32_t number) { return saved::encode_runs({&number, 1}, 1); };
    const auto bytes_of = [](const saved::Block& block) {
        return saved::encode({{"scene", "ground", "turf"}, {}, {saved::Name{2}}, {{saved::Name{1}, {}, {block}}}, {}});
    };
    must(world.restore_edits(bytes_of({{0, 1}, {1, 1}, plane(2), plane(4095), {}})));
    EXPECT_EQ(must(world.cell(soil, {0, 1})).height, max_height);
    for (const saved::Block& block : std::vector<saved::Block>{{{0, 0}, {1, 1}, plane(3), {}, {}},
                                                               {{0, 0}, {1, 1}, {}, plane(4096), {}},
                                                               {{0, 0}, {2, 1}, plane(2), {}, {}},
                                                               {{0, 0}, {65, 1}, {}, {}, {}},
                                                               {{min_cell - 1, 0}, {1, 1}, plane(2), {}, {}}})
        EXPECT_EQ(refusal(world, bytes_of(block)).code, ErrorCode::damaged);
}

TEST_F(SavedEditsTest, PastTheBudgetNothingIsRestored) {
    World world = world_of(small_scene, {.max_edited_chunks = 1});
    EXPECT_EQ(refusal(world, save_of(small_scene)).code, ErrorCode::budget);
}

}  // namespace
}  // namespace laige::test
