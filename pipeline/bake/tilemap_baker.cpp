#include "bake/tilemap_baker.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include <glm/common.hpp>

namespace laige {
namespace {

/// The patches that reach into each chunk, by y and then x.
std::map<std::pair<int, int>, std::vector<const Patch*>> patches_by_chunk(const TilemapDefinition& tilemap, int shift) {
    std::map<std::pair<int, int>, std::vector<const Patch*>> chunks;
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
    const int side = scene.chunk_size;
    auto& chunks = writer.tables().chunks;
    const auto first_chunk = static_cast<std::uint32_t>(chunks.size());
    int lowest = 0;
    Raster<TableCell> cells({side, side}, {});
    for (const auto& [at, patches] : patches_by_chunk(tilemap, std::countr_zero(static_cast<unsigned>(side)))) {
        const glm::ivec2 corner = glm::ivec2(at.second, at.first) * side;
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) cells[{x, y}] = rule.cell(corner.x + x, corner.y + y, 0, 0);
        }
        for (const Patch* patch : patches) copy_patch(*patch, tilemap.height, rule, corner, cells);
        // An empty cell keeps its height, for a tile that an edit puts there.
        if (std::ranges::all_of(cells.pixels, [](const TableCell& cell) { return cell.tile == 0 && cell.height == 0; }))
            continue;
        writer.add_chunk(at.second, at.first, cells.pixels);
        lowest = std::min<int>(lowest, chunks.back().summary.lowest);
    }
    return {.name = writer.add_text(tilemap.name),
            .properties = {},
            .chunks = {first_chunk, static_cast<std::uint32_t>(chunks.size()) - first_chunk},
            .tint = tilemap.tint,
            .lift = static_cast<float>(tilemap.lift),
            .layer = static_cast<std::int16_t>(tilemap.layer),
            .base = static_cast<std::int16_t>(tilemap.base.value_or(lowest)),
            .kind = tilemap.kind,
            .flags = flags_of(tilemap)};
}

}  // namespace laige
