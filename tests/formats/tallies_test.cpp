#include "internal/tallies.hpp"

#include <map>
#include <random>

#include <gmock/gmock.h>

#include "laige/pack_writer.hpp"
#include "support/stage.hpp"

namespace laige::test {
namespace {

class Tallies : public Stage {
protected:
    static constexpr int side = 24;

    /// Tiles 0 to 3 and heights of -2047 to 2047, at random, with chunks of 8 cells.
    std::vector<std::byte> random_field() {
        std::mt19937 random(1);
        std::string cells;
        std::string heights;
        for (int i = 0; i < side * side; ++i) {
            field.emplace_back(random() % 4, static_cast<int>(random() % 4095) - 2047);
            const char gap = i % side == side - 1 ? '\n' : ' ';
            cells += {".abc"[field.back().first], gap};
            heights += std::to_string(field.back().second) + gap;
        }
        workspace.write("cells.txt", cells);
        workspace.write("heights.txt", heights);
        return workspace.bytes_of(R"(
chunk_size: 8
tiles: {a: {top: art/turf.png}, b: {top: art/slab.png}, c: {top: art/pawn.png}}
tilemaps: [{cells: {file: cells.txt}, heights: {file: heights.txt}}])");
    }

    /// The pack written again, with each chunk's tallies changed.
    static std::vector<std::byte> rewritten(const Pack& pack,
                                            const std::function<void(std::vector<std::byte>&)>& change) {
        const PackTables& tables = pack.tables();
        PackWriter writer;
        writer.tables() = tables;
        writer.tables().pages.clear();
        writer.tables().chunks.clear();
        must(pack.decode_pages(tables.textures[0], [&](std::uint32_t /*page*/, std::span<const std::uint8_t> rgba) {
            writer.add(PackEncoder().page(rgba, std::vector(rgba.size() / 4, Coverage::opaque)));
        }));
        ChunkReader reader(pack, tables.scenes[0]);
        std::vector<TableCell> cells(tables.scenes[0].chunk_cells());
        for (const ChunkRecord& record : tables.chunks) {
            must(reader.read(tables.tilemaps[0], record, cells));
            EncodedChunk chunk = PackEncoder().chunk({record.x, record.y}, cells);
            change(chunk.tallies);
            writer.add(chunk);
        }
        return writer.finish();
    }

    /// With no quads reserved, even this world is too large to draw tile by tile.
    static World far_world(const std::vector<std::byte>& bytes) {
        return must(World::create(must(Pack::from_memory(bytes)), {.reserved_tile_quads = 0}));
    }

    static constexpr Camera far{{12, 12}, 1.0 / 40, {80, 400}};
    std::vector<std::pair<std::uint32_t, int>> field;
};

TEST_F(Tallies, CountEachQuartersTilesAndHeights) {
    const auto bytes = random_field();
    const Pack pack = must(Pack::from_memory(bytes));
    // By the quarter's place and the tile, with the heights under tile 0.
    std::map<std::array<int, 3>, std::int64_t> want;
    std::map<std::array<int, 3>, std::int64_t> got;
    for (int i = 0; i < side * side; ++i) {
        const auto [tile, height] = field[i];
        want[{i % side / 4, i / side / 4, static_cast<int>(tile)}] += tile != 0 ? 1 : 0;
        want[{i % side / 4, i / side / 4, 0}] += tile != 0 ? height : 0;
    }
    const ChunkTallies tallies = must(ChunkTallies::read(pack));
    for (std::size_t index = 0; const ChunkRecord& chunk : pack.tables().chunks) {
        const auto at = [&](int quarter, std::uint32_t tile) -> std::int64_t& {
            return got[{2 * chunk.x + quarter % 2, 2 * chunk.y + quarter / 2, static_cast<int>(tile)}];
        };
        tallies.visit(
            index++, [&](int quarter, std::uint32_t tile, std::uint32_t cells) { at(quarter, tile) += cells; },
            [&](int quarter, std::int64_t steps) { at(quarter, 0) += steps; });
    }
    EXPECT_EQ(got, want);
}

TEST_F(Tallies, SpareAFarViewFromDecodingAndChangeNoPixel) {
    const auto bytes = random_field();
    const auto without = rewritten(must(Pack::from_memory(bytes)), [](auto& tallies) { tallies.clear(); });
    World tallied = far_world(bytes);
    World untallied = far_world(without);
    EXPECT_EQ(must(tallied.begin_frame(far).build()).stats.decoded_chunks, 0U);
    EXPECT_EQ(must(untallied.begin_frame(far).build()).stats.decoded_chunks, 9U);
    const Image picture = draw(tallied, far);
    EXPECT_LT(count_of(picture, transparent), 80 * 400 - 2000);
    EXPECT_TRUE(same(picture, draw(untallied, far), workspace));
}

TEST_F(Tallies, ThatMakeNoSenseAreRefusedByName) {
    const auto bytes = random_field();
    const Pack pack = must(Pack::from_memory(bytes));
    std::mt19937 random(2);
    int refused = 0;
    for (int round = 0; round < 200; ++round) {
        const auto changed = rewritten(pack, [&](std::vector<std::byte>& tallies) {
            if (random() % 8 == 0) tallies[random() % tallies.size()] = static_cast<std::byte>(random());
            if (random() % 64 == 0) tallies.pop_back();
        });
        World world = far_world(changed);
        const auto list = world.begin_frame(far).build();
        EXPECT_EQ(list.has_value(), world.pack().verify_all().has_value());
        if (list) continue;
        EXPECT_THAT(list.error().message, testing::HasSubstr("TALY"));
        ++refused;
    }
    EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace laige::test
