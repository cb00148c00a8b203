#include "laige/pack.hpp"

#include <cstring>
#include <fstream>
#include <functional>

#include <gmock/gmock.h>
#include <xxhash.h>

#include "laige/pack_writer.hpp"
#include "laige/world.hpp"
#include "support/small_scene.hpp"

namespace laige::test {
namespace {

using Bytes = std::vector<std::byte>;
using testing::HasSubstr;

/// The first error in opening and verifying, or nothing.
std::string verdict(std::span<const std::byte> bytes) {
    const auto verified = Pack::from_memory(bytes).and_then([](const Pack& pack) { return pack.verify_all(); });
    return verified ? "" : verified.error().message;
}

// The container as docs/pack-format.md gives it, read on a little-endian machine.
template <class T>
T peek(const Bytes& bytes, std::size_t at) {
    T value{};
    std::memcpy(&value, &bytes.at(at), sizeof value);
    return value;
}

template <class T>
void poke(Bytes& bytes, std::size_t at, T value) {
    std::memcpy(&bytes.at(at), &value, sizeof value);
}

std::size_t entry_of(const Bytes& bytes, std::string_view tag) {
    std::size_t entry = 32;
    while (std::memcmp(&bytes.at(entry), tag.data(), tag.size()) != 0) entry += 32;
    return entry;
}

void repair_index_checksum(Bytes& bytes) {
    poke(bytes, 24, std::uint64_t{0});
    poke(bytes, 24, XXH3_64bits(bytes.data(), 32 + std::size_t{32} * peek<std::uint32_t>(bytes, 12)));
}

void repair_checksums(Bytes& bytes) {
    for (std::size_t entry = 32; entry < entry_of(bytes, "BLKS"); entry += 32) {
        const auto size = (peek<std::uint64_t>(bytes, entry + 16) + 15) / 16 * 16;
        poke(bytes, entry + 24, XXH3_64bits(bytes.data() + peek<std::uint64_t>(bytes, entry + 8), size));
    }
    repair_index_checksum(bytes);
}

class PackTest : public testing::Test {
protected:
    SmallWorkspace workspace;
    // Something in every table.
    Bytes bytes =
        workspace.bytes_of(replaced(small_scene, "pivot: [4, 12]", "grid: [4, 6], ticks: 2, footprint: [1, 1]") + R"(
  - {prefab: pair, at: [1, 1], path: {points: [[2, 2]]}, properties: {a: b}}
prefabs: {pair: [{sprite: pawn, material: plain, parallax: sky}]}
materials: {plain: {code: "vec4 material(vec4 c) { return c; }", parameters: {a: 1}}}
parallax: [{name: sky, image: art/turf.png, repeat: true}]
emitters: [{sprite: pawn, at: [0, 0], burst: 2}]
particles: {capacity: 4}
camera: {follow: pawn})");
};

TEST_F(PackTest, EveryTruncationIsRefused) {
    ASSERT_EQ(verdict(bytes), "");
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        // A copy, so that a sanitizer sees any read past the end.
        const Bytes prefix(bytes.data(), bytes.data() + size);
        EXPECT_FALSE(Pack::from_memory(prefix)) << size;
    }
    bytes.emplace_back();
    EXPECT_FALSE(Pack::from_memory(bytes));
}

TEST_F(PackTest, EveryChangedByteIsRefused) {
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        Bytes changed = bytes;
        changed[at] ^= static_cast<std::byte>(1 << at % 8);
        EXPECT_NE(verdict(changed), "") << at;
    }
}

TEST_F(PackTest, WhatPassesWithRepairedChecksumsIsSafeToUse) {
    const auto first = peek<std::uint64_t>(bytes, entry_of(bytes, "TEXS") + 8);
    const auto end = peek<std::uint64_t>(bytes, entry_of(bytes, "BLKS") + 8);
    int refused = 0;
    int built = 0;
    for (std::size_t trial = first * 3; trial < end * 3; ++trial) {
        Bytes changed = bytes;
        changed[trial / 3] ^= std::array{std::byte{0x01}, std::byte{0x80}, std::byte{0xFF}}[trial % 3];
        repair_checksums(changed);
        const auto pack = Pack::from_memory(changed);
        refused += pack ? 0 : 1;
        if (!pack) continue;
        World world = must(World::create(*pack, {.max_sprites = 1, .max_edited_chunks = 1, .reserved_tile_quads = 64}));
        world.tick(2);
        Frame& frame = world.begin_frame({{1, 1}, 1, {160, 160}}, 0.5);
        built += frame.build() ? 1 : 0;
        for (int at = 0; at < 160; at += 8) frame.pick({80, at});
    }
    EXPECT_GT(refused, 500);
    EXPECT_GT(built, 100);
}

TEST_F(PackTest, ANewerVersionIsRefusedByName) {
    poke(bytes, 8, std::uint32_t{7});
    EXPECT_THAT(verdict(bytes), HasSubstr("format version 7"));
}

TEST_F(PackTest, AnUnknownSectionIsSkippedOnlyIfOptional) {
    bytes = workspace.bytes_of(small_scene);
    const std::size_t entry = entry_of(bytes, "TALY");
    poke(bytes, entry + 4, std::uint16_t{0});
    poke(bytes, entry, std::array{'N', 'E', 'X', 'T'});
    repair_index_checksum(bytes);
    EXPECT_THAT(verdict(bytes), HasSubstr("needs section NEXT"));
    poke(bytes, entry + 4, std::uint16_t{1});
    repair_index_checksum(bytes);
    EXPECT_EQ(verdict(bytes), "");
}

TEST_F(PackTest, LongerRecordsAreRefusedSinceTheyMayChangeThePicture) {
    // The one tilemap's record takes in its section's padding.
    const std::size_t entry = entry_of(bytes, "TMAP");
    poke(bytes, entry + 6, std::uint16_t{48});
    poke(bytes, entry + 16, std::uint64_t{48});
    repair_index_checksum(bytes);
    EXPECT_THAT(verdict(bytes), HasSubstr("needs section TMAP as a newer laige writes it"));
}

TEST_F(PackTest, ADamagedBlockFailsOnFirstUseAndChangesNothing) {
    bytes = workspace.bytes_of(small_scene);
    bytes.back() ^= std::byte{1};
    World world = must(World::create(must(Pack::from_memory(bytes))));
    EXPECT_TRUE(world.begin_frame({{500, 500}, 1, {64, 64}}).build());
    const auto list = world.begin_frame({{1, 1}, 1, {64, 64}}).build();
    ASSERT_FALSE(list);
    EXPECT_EQ(list.error().code, ErrorCode::damaged);
    EXPECT_THAT(list.error().message, HasSubstr("chunk (0, 0) of tilemap 'ground'"));
    EXPECT_FALSE(world.edit(TilemapId{0}, {0, 0}, {.height = 1}));
    EXPECT_FALSE(world.cell(TilemapId{0}, {0, 0}));
}

TEST_F(PackTest, AFileReplacedOrCutWhileOpenDoesNoHarm) {
    const std::string whole(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    workspace.write("pack.bin", whole);
    const Pack replaced_pack = must(Pack::open(workspace / "pack.bin"));
    workspace.write("pack.bin", whole);
    const Pack cut_pack = must(Pack::open(workspace / "pack.bin"));
    std::ofstream(workspace / "pack.bin", std::ios::trunc).close();
    EXPECT_TRUE(replaced_pack.verify_all());
    const auto verified = cut_pack.verify_all();
    ASSERT_FALSE(verified);
    EXPECT_THAT(verified.error().message, HasSubstr("pack.bin: the pack was cut short"));
}

TEST_F(PackTest, AFileOverwrittenInPlaceNeverGivesTheOtherPacksCells) {
    const auto text_of = [](const Bytes& pack) {
        return std::string(reinterpret_cast<const char*>(pack.data()), pack.size());
    };
    const std::string scene =
        replaced(small_scene, "objects:", "  - {name: far, origin: [99, 99], cells: turf}\nobjects:");
    workspace.write("pack.bin", text_of(workspace.bytes_of(scene)));
    World world = must(World::create(must(Pack::open(workspace / "pack.bin"))));
    ASSERT_EQ(must(world.cell(TilemapId{0}, {1, 1})).height, 2);

    // As `cp` does it. The spaces keep the file from being shorter than the first.
    const std::string other = text_of(workspace.bytes_of(replaced(scene, "cells: turf}", "cells: slab}")));
    std::ofstream(workspace / "pack.bin", std::ios::binary) << other << std::string(64, ' ');
    EXPECT_TRUE(world.pack().is_stale());
    EXPECT_TRUE(world.begin_frame({{1, 1}, 1, {64, 64}}).build()) << "what was read before still draws";
    const auto list = world.begin_frame({{99, 99}, 1, {64, 64}}).build();
    ASSERT_FALSE(list);
    EXPECT_THAT(list.error().message, HasSubstr("'far' was overwritten while the pack was open"));
    EXPECT_FALSE(world.cell(TilemapId{1}, {99, 99}));
}

/// The verdict on a pack of one chunk, after `change` to its tables and cells.
std::string verdict_after(const std::function<void(PackTables&, std::vector<TableCell>&)>& change) {
    PackWriter writer;
    PackTables& tables = writer.tables();
    writer.add(PackEncoder().page(std::vector<std::uint8_t>(16, 255), std::vector(4, Coverage::opaque)));
    tables.textures = {{{0, 1}, 2, 2}};
    tables.frames = {{.width = 2, .height = 2}};
    tables.looks = {{.top = 0}};
    tables.tile_steps = {{1, 0}};
    tables.tiles = {{{}, {}, {0, 1}}};
    tables.tilemaps.emplace_back().chunks = {0, 1};
    SceneRecord& scene = tables.scenes.emplace_back();
    scene.tiles = scene.tilemaps = {0, 1};
    scene.axis_x = {32, 16};
    scene.axis_y = {-32, 16};
    scene.step = 16;
    std::vector<TableCell> cells(256);
    for (int i = 0; i < 256; ++i) cells[i] = KeyRule().cell(i % 16, i / 16, 1, 0);
    change(tables, cells);
    writer.add(PackEncoder().chunk({0, 0}, cells));
    return verdict(writer.finish());
}

TEST(PackMeaning, ASmallPackCannotAskForMuchTimeOrMemory) {
    const auto with_warm_up = [](std::uint32_t ticks) {
        return verdict_after([&](auto& t, auto&) { t.scenes[0].particles = {.capacity = 1 << 20, .warm_up = ticks}; });
    };
    EXPECT_EQ(with_warm_up(64), "");
    EXPECT_THAT(with_warm_up(65), HasSubstr("SCEN"));
    EXPECT_THAT(Workspace().errors_of("particles: {capacity: 1048576, warm_up: 65}"), HasSubstr("is at most 64"));

    const auto share_a_blob = [](PackTables& tables, auto&) {
        tables.pages = std::vector(256, tables.pages[0]);
        tables.textures[0].pages.count = 256;
    };
    EXPECT_THAT(verdict_after(share_a_blob), HasSubstr("section PAGE"));

    // A zstd frame that claims a size, and holds one empty block.
    const auto claim = [](std::uint32_t size) {
        Bytes frame(12);
        poke(frame, 0, std::uint32_t{0xFD2FB528});
        poke(frame, 4, std::uint8_t{0xA0});
        poke(frame, 5, size);
        poke(frame, 9, std::uint8_t{1});
        return frame;
    };
    PackWriter writer;
    writer.add(EncodedPage{claim(1 << 30), claim(1 << 26)});
    writer.tables().textures = {{{0, 1}, 16384, 16384}};
    EXPECT_THAT(verdict(writer.finish()), HasSubstr("section PAGE"));
}

TEST(PackMeaning, EachFaultNamesItsPlace) {
    EXPECT_EQ(verdict_after([](auto&, auto&) {}), "");
    EXPECT_THAT(verdict_after([](auto& t, auto&) { t.textures[0].filter = Filter{9}; }), HasSubstr("TEXS"));
    EXPECT_THAT(verdict_after([](auto& t, auto&) { t.textures[0].width = 16384; }), HasSubstr("PAGE"));
    EXPECT_THAT(verdict_after([](auto& t, auto&) { t.frames[0].x = 1; }), HasSubstr("FRAM"));
    EXPECT_THAT(verdict_after([](auto& t, auto&) { t.frames[0].pivot_x = NAN; }), HasSubstr("FRAM"));
    EXPECT_THAT(verdict_after([](auto& t, auto&) { t.looks[0].left = 0; }), HasSubstr("LOOK"));
    EXPECT_THAT(verdict_after([](auto& t, auto&) { t.tile_steps[0].end = 0; }), HasSubstr("TILE"));
    EXPECT_THAT(verdict_after([](auto& t, auto&) { t.tilemaps[0].name = {0, 1}; }), HasSubstr("TMAP"));
    EXPECT_THAT(verdict_after([](auto& t, auto&) { t.scenes[0].axis_x = {-32, 16}; }), HasSubstr("SCEN"));
    EXPECT_THAT(verdict_after([](auto&, auto& cells) { cells[3].tile = 2; }), HasSubstr("invalid cell"));
    EXPECT_THAT(verdict_after([](auto&, auto& cells) { ++cells[3].key; }), HasSubstr("invalid cell"));
}

TEST_F(PackTest, ANameIsRefusedIfScenesGiveItDifferentClips) {
    const std::string scene =
        "sprites: {s: {image: art/pawn.png, grid: [4, 6], clips: {walk: {frames: [0, 1], ticks: 2}}}}";
    const auto is_found_beside = [&](const std::string& other) {
        workspace.write("one.yaml", scene);
        workspace.write("other.yaml", other);
        bytes = workspace.bake_files({"one.yaml", "other.yaml"});
        return must(Pack::from_memory(bytes)).sprite("s").has_value();
    };
    EXPECT_TRUE(is_found_beside(scene));
    EXPECT_FALSE(is_found_beside(replaced(scene, "walk", "run")));
    EXPECT_FALSE(is_found_beside(replaced(scene, "[0, 1]", "[0, 1, 2]")));
    EXPECT_FALSE(is_found_beside(replaced(scene, "ticks: 2", "ticks: 3")));
    EXPECT_FALSE(is_found_beside(replaced(scene, "ticks: 2", "ticks: 2, mode: once")));
}

TEST_F(PackTest, AChunkWithoutTilesStoresZeroHeightsAndTheOldRangeStillOpens) {
    using Heights = std::array<std::int16_t, 2>;
    bytes = workspace.bytes_of("tiles: {t: {top: art/turf.png}}\ntilemaps: [{cells: . ., heights: 3 4}]");
    const std::size_t heights = peek<std::uint64_t>(bytes, entry_of(bytes, "CHNK") + 8) + 4;
    EXPECT_EQ(peek<Heights>(bytes, heights), (Heights{0, 0}));
    for (const Heights stored : {Heights{0, 0}, Heights{2047, -2047}}) {
        poke(bytes, heights, stored);
        repair_checksums(bytes);
        ASSERT_EQ(verdict(bytes), "");
        const ChunkSummary read = must(Pack::from_memory(bytes)).tables().chunks[0].summary;
        EXPECT_GT(read.lowest, read.highest);
    }
    poke(bytes, heights, Heights{3, 4});
    repair_checksums(bytes);
    EXPECT_THAT(verdict(bytes), HasSubstr("invalid cell"));
}

TEST_F(PackTest, TheReaderAndTheVerifierAgreeOnRanges) {
    for (const auto& [side, valid] : {std::pair(0.03125F, false), {0.0625F, true}, {4094.0F, true}, {4095.0F, false}}) {
        const std::string scene = "sprites: {s: {image: art/pawn.png, footprint: [" + std::to_string(side) + ", 1]}}";
        EXPECT_EQ(workspace.errors_of(scene).empty(), valid) << side;
        const auto change = [footprint = glm::vec3(side, 1, 1)](auto& t, auto&) { t.frames[0].footprint = footprint; };
        EXPECT_EQ(verdict_after(change).empty(), valid) << side;
    }
    EXPECT_THAT(workspace.errors_of(small_scene + "emitters: [{sprite: pawn, at: [0, 0], rate: 1, spread: 40000}]"),
                HasSubstr("'spread' must be a number from 0 to 4096"));
    EXPECT_EQ(check(Emitter{.spread = {4097, 0}}).error().message, "'spread' must be from 0 to 4096");
}

}  // namespace
}  // namespace laige::test
