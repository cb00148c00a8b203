#include "bake/tilemap_baker.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include <glm/common.hpp>

#include "parallel.hpp"

namespace laige {
namespace {

/// The patches that reach into each chunk, by y and then x.
using ChunkPatches = std::map<std::pair<int, int>, std::vector<const Patch*>>;

ChunkPatches patches_by_chunk(const TilemapDefinition& tilemap, int shift) {
    ChunkPatches chunks;
    for (const Patch& patch : tilemap.patches) {
        const glm::ivec2 first = patch.origin >> shift;
        const glm::ivec2 last = (patch.origin + patch.tiles.size - 1) >> shift;
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) chunks[{y, x}].push_back(&patch);
        }
    }
    return chunks;
}

void copy_patch(const Patch& patch, int usual_height, const KeyRule& rule, glm::ivec2 corner,
                Raster<TableCell>& cells) {
    const glm::ivec2 first = glm::max(corner, patch.origin);
    const glm::ivec2 end = glm::min(corner + cells.size, patch.origin + patch.tiles.size);
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const glm::ivec2 entry = glm::ivec2(x, y) - patch.origin;
            TableCell& cell = cells[glm::ivec2(x, y) - corner];
            if (cell.tile == 0 || patch.tiles[entry] != 0)
                cell = rule.cell(x, y, patch.tiles[entry],
                                 patch.heights.contains(entry) ? patch.heights[entry] : usual_height);
        }
    }
}

Raster<TableCell> table_of(std::span<const Patch* const> patches, int usual_height, const KeyRule& rule,
                           glm::ivec2 chunk, int side) {
    Raster<TableCell> cells({side, side}, {});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) cells[{x, y}] = rule.cell(chunk.x * side + x, chunk.y * side + y, 0, 0);
    }
    for (const Patch* patch : patches) copy_patch(*patch, usual_height, rule, chunk * side, cells);
    return cells;
}

std::uint8_t flags_of(const TilemapDefinition& tilemap) {
    const auto flag = [](bool set, std::uint8_t bit) { return set ? bit : 0; };
    return static_cast<std::uint8_t>(flag(tilemap.follows_ground, TilemapRecord::follows_ground) |
                                     flag(tilemap.descending_x, TilemapRecord::descending_x) |
                                     flag(tilemap.descending_y, TilemapRecord::descending_y) |
                                     flag(!tilemap.visible, TilemapRecord::hidden));
}

}  // namespace

TilemapRecord bake_tilemap(const TilemapDefinition& tilemap, const Scene& scene, PackWriter& writer) {
    const KeyRule rule{scene.projection, scene.depth, tilemap.layer};
    const auto by_chunk = patches_by_chunk(tilemap, std::countr_zero(static_cast<unsigned>(scene.chunk_size)));
    const std::vector<ChunkPatches::value_type> places(by_chunk.begin(), by_chunk.end());
    std::vector<std::optional<EncodedChunk>> encoded(places.size());
    std::vector<PackEncoder> encoders(core_count());
    for_each_in_parallel(places.size(), [&](std::size_t index, std::size_t worker) {
        const auto& [place, patches] = places[index];
        const glm::ivec2 at(place.second, place.first);
        const Raster<TableCell> cells = table_of(patches, tilemap.height, rule, at, scene.chunk_size);
        // An empty cell keeps its height, for a tile that an edit puts there.
        if (std::ranges::any_of(cells.pixels, [](const TableCell& cell) { return cell.tile != 0 || cell.height != 0; }))
            encoded[index] = encoders[worker].chunk(at, cells.pixels);
    });

    const auto& chunks = writer.tables().chunks;
    const auto first_chunk = static_cast<std::uint32_t>(chunks.size());
    int lowest = 0;
    for (const std::optional<EncodedChunk>& chunk : encoded) {
        if (!chunk) continue;
        writer.add(*chunk);
        lowest = std::min<int>(lowest, chunk->summary.lowest);
    }
    return {.name = writer.add_text(tilemap.name),
            .properties = {},
            .chunks = {first_chunk, static_cast<std::uint32_t>(chunks.size()) - first_chunk},
            .tint = tilemap.tint,
            .lift = static_cast<float>(tilemap.lift),
            .layer = static_cast<std::int16_t>(tilemap.layer),
            .base = static_cast<std::int16_t>(tilemap.base.value_or(lowest)),
            .kind = tilemap.kind,
            .flags = flags_of(tilemap),
            .height_without_ground = static_cast<std::int16_t>(tilemap.height_without_ground)};
}

}  // namespace laige
