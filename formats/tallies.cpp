#include "internal/tallies.hpp"

#include <array>

#include "pack_data.hpp"

namespace laige {

Result<ChunkTallies> ChunkTallies::read(const Pack& pack) {
    const Pack::Data& data = *pack.data_;
    ChunkTallies tallies;
    if (!data.tallies) return tallies;
    auto bytes = read_section(*data.source, *data.tallies);
    if (!bytes) return data.blame(bytes.error());
    tallies.bytes_ = std::move(*bytes);
    if (!tallies.index(data.tables)) return data.blame(damaged("section TALY holds an invalid record"));
    return tallies;
}

bool ChunkTallies::index(const PackTables& tables) {
    NumberReader numbers(bytes_);
    starts_.reserve(tables.chunks.size());
    for (const SceneRecord& scene : tables.scenes) {
        for (const TilemapRecord& tilemap : slice(tables.tilemaps, scene.tilemaps)) {
            for (const ChunkRecord& chunk : slice(tables.chunks, tilemap.chunks)) {
                starts_.push_back(bytes_.size() - numbers.left());
                std::array<std::int64_t, 4> filled{};
                bool valid = true;
                const auto count = [&](int quarter, std::uint32_t tile, std::uint32_t cells) {
                    valid = valid && tile >= 1 && tile <= scene.tiles.count && cells >= 1;
                    filled[quarter] += cells;
                };
                const auto raise = [&](int quarter, std::int64_t steps) {
                    valid = valid && steps >= filled[quarter] * chunk.summary.lowest &&
                            steps <= filled[quarter] * chunk.summary.highest;
                };
                visit_next(numbers, count, raise);
                if (!valid || numbers.has_failed() ||
                    filled[0] + filled[1] + filled[2] + filled[3] != chunk.summary.filled)
                    return false;
            }
        }
    }
    return numbers.left() == 0;
}

}  // namespace laige
