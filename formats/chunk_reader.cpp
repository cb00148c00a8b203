#include <cstdlib>
#include <new>

#include <zstd.h>

#include "container.hpp"
#include "pack_data.hpp"
#include "wire.hpp"

namespace laige {

struct ChunkReader::State {
    Pack pack;
    SceneRecord scene;
    Projection projection;
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    std::vector<std::byte> plain = std::vector<std::byte>(scene.chunk_cells() * container::block_bytes_per_cell(true));
    std::vector<std::byte> compressed = std::vector<std::byte>(ZSTD_COMPRESSBOUND(plain.size()));

    bool cells_valid(const TilemapRecord& tilemap, const ChunkRecord& chunk, std::span<const TableCell> cells) const {
        const KeyRule rule{projection, scene.depth, tilemap.layer};
        const int side = 1 << scene.chunk_shift;
        const int highest = tilemap.follows() ? 0 : max_height;
        const TableCell* cell = cells.data();
        for (int y = chunk.y * side; y < (chunk.y + 1) * side; ++y) {
            for (int x = chunk.x * side; x < (chunk.x + 1) * side; ++x, ++cell) {
                const bool in_domain = std::min(x, y) >= min_cell && std::max(x, y) <= max_cell;
                if (cell->tile > (in_domain ? scene.tiles.count : 0) || std::abs(cell->height) > highest) return false;
                if (*cell != rule.cell(x, y, cell->tile, cell->height)) return false;
            }
        }
        return summarise(cells) == chunk.summary;
    }
};

ChunkReader::ChunkReader(Pack pack, const SceneRecord& scene)
    : state_(new State{std::move(pack), scene, scene.projection().value()}) {
    if (!state_->context) throw std::bad_alloc();
}

ChunkReader::ChunkReader(ChunkReader&& other) noexcept = default;
ChunkReader& ChunkReader::operator=(ChunkReader&& other) noexcept = default;
ChunkReader::~ChunkReader() = default;

Result<> ChunkReader::read(const TilemapRecord& tilemap, const ChunkRecord& chunk, std::span<TableCell> cells,
                           std::span<Slope> slopes) {
    const Pack::Data& data = *state_->pack.data_;
    const auto fault = [&](const char* what) {
        return data.blame(damaged("the block of chunk (" + std::to_string(chunk.x) + ", " + std::to_string(chunk.y) +
                                  ") of tilemap '" + std::string(data.tables.text(tilemap.name)) + "' " + what));
    };
    const auto block = std::span(state_->compressed).first(chunk.block.size);
    if (auto read = data.source->read(data.blocks_offset + chunk.block.offset, block); !read)
        return data.blame(read.error());
    if (container::checksum(block) != chunk.checksum)
        return fault(data.source->is_stale() ? "was overwritten while the pack was open" : "fails its checksum");

    const bool sloped = tilemap.highest_rise > 0;
    const auto plain = std::span(state_->plain).first(cells.size() * container::block_bytes_per_cell(sloped));
    if (ZSTD_decompressDCtx(state_->context.get(), plain.data(), plain.size(), block.data(), block.size()) !=
        plain.size())
        return fault("does not decode");
    const std::byte* at = plain.data();
    container::for_each_block_value(cells, sloped ? slopes : std::span<Slope>(),
                                    [&](auto& value) { wire::load(at, value); });
    const auto is_too_high = [&](std::byte rise) { return rise > std::byte{tilemap.highest_rise}; };
    if (!state_->cells_valid(tilemap, chunk, cells) ||
        std::ranges::any_of(plain.subspan(cells.size() * container::block_bytes_per_cell(false)), is_too_high))
        return fault("holds an invalid cell");
    return {};
}

}  // namespace laige
