#include "bake/tilemap_baker.hpp"

#include <algorithm>
#include <bit>

namespace laige {
namespace {

std::vector<TableCell> table_of(const TilemapDefinition& tilemap, const KeyRule& rule, glm::ivec2 corner, int side) {
    std::vector<TableCell> cells;
    cells.reserve(static_cast<std::size_t>(side) * side);
    for (int y = corner.y; y < corner.y + side; ++y) {
        for (int x = corner.x; x < corner.x + side; ++x) {
            const glm::ivec2 entry = glm::ivec2(x, y) - tilemap.origin;
            const bool inside = tilemap.tiles.contains(entry);
            const bool has_height = inside && tilemap.heights && tilemap.heights->contains(entry);
            cells.push_back(
                rule.cell(x, y, inside ? tilemap.tiles[entry] : 0, has_height ? (*tilemap.heights)[entry] : 0));
        }
    }
    return cells;
}

}  // namespace

void bake_tilemap(const TilemapDefinition& tilemap, const Scene& scene, PackWriter& writer) {
    const KeyRule rule{scene.projection, scene.depth, tilemap.layer};
    const int shift = std::countr_zero(static_cast<unsigned>(scene.chunk_size));
    const glm::ivec2 first = tilemap.origin >> shift;
    const glm::ivec2 last = (tilemap.origin + tilemap.tiles.size - 1) >> shift;
    auto& chunks = writer.tables().chunks;
    const auto first_chunk = static_cast<std::uint32_t>(chunks.size());
    int lowest = 0;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const auto cells = table_of(tilemap, rule, glm::ivec2(x, y) * scene.chunk_size, scene.chunk_size);
            // An empty cell keeps its height, for a tile that an edit puts there.
            if (std::ranges::all_of(cells, [](const TableCell& cell) { return cell.tile == 0 && cell.height == 0; }))
                continue;
            writer.add_chunk(x, y, cells);
            lowest = std::min<int>(lowest, chunks.back().summary.lowest);
        }
    }
    const bool follows = tilemap.kind != TilemapKind::ground && !tilemap.heights;
    writer.tables().tilemaps.push_back(
        {.name = writer.add_text(tilemap.name),
         .chunks = {first_chunk, static_cast<std::uint32_t>(chunks.size()) - first_chunk},
         .tint = tilemap.tint,
         .layer = static_cast<std::int16_t>(tilemap.layer),
         .base = static_cast<std::int16_t>(tilemap.base.value_or(lowest)),
         .kind = tilemap.kind,
         .flags = follows ? TilemapRecord::follows_ground : std::uint8_t{0}});
}

}  // namespace laige
