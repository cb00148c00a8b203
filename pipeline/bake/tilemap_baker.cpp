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

/// One chunk's table. It has slopes if its tilemap has any.
struct ChunkCells {
    Raster<TableCell> cells;
    Raster<Slope> slopes;

    /// An empty cell keeps its height and its slope, for a tile that an edit puts there.
    bool is_blank() const {
        return std::ranges::all_of(cells.pixels,
                                   [](const TableCell& cell) { return cell.tile == 0 && cell.height == 0; }) &&
               std::ranges::all_of(slopes.pixels, &Slope::is_level);
    }
};

void copy_patch(const Patch& patch, int usual_height, const KeyRule& rule, glm::ivec2 corner, ChunkCells& chunk) {
    const glm::ivec2 first = glm::max(corner, patch.origin);
    const glm::ivec2 end = glm::min(corner + chunk.cells.size, patch.origin + patch.tiles.size);
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const glm::ivec2 entry = glm::ivec2(x, y) - patch.origin;
            const glm::ivec2 within = glm::ivec2(x, y) - corner;
            TableCell& cell = chunk.cells[within];
            if (cell.tile != 0 && patch.tiles[entry] == 0) continue;
            cell = rule.cell(x, y, patch.tiles[entry],
                             patch.heights.contains(entry) ? patch.heights[entry] : usual_height);
            if (!chunk.slopes.pixels.empty())
                chunk.slopes[within] = Slope::from_digits(patch.slopes.contains(entry) ? patch.slopes[entry] : 0);
        }
    }
}

ChunkCells table_of(std::span<const Patch* const> patches, int usual_height, const KeyRule& rule, glm::ivec2 at,
                    int side, bool sloped) {
    ChunkCells chunk{{{side, side}, {}}, {glm::ivec2(sloped ? side : 0), {}}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) chunk.cells[{x, y}] = rule.cell(at.x * side + x, at.y * side + y, 0, 0);
    }
    for (const Patch* patch : patches) copy_patch(*patch, usual_height, rule, at * side, chunk);
    return chunk;
}

int highest_rise_of(const TilemapDefinition& tilemap) {
    int highest = 0;
    for (const Patch& patch : tilemap.patches) {
        for (const int digits : patch.slopes.pixels) highest = std::max(highest, Slope::from_digits(digits).highest());
    }
    return highest;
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
    const int highest_rise = highest_rise_of(tilemap);
    std::vector<PackEncoder> encoders(core_count());
    for_each_in_parallel(places.size(), [&](std::size_t index, std::size_t worker) {
        const auto& [place, patches] = places[index];
        const glm::ivec2 at(place.second, place.first);
        const ChunkCells chunk = table_of(patches, tilemap.height, rule, at, scene.chunk_size, highest_rise > 0);
        if (!chunk.is_blank()) encoded[index] = encoders[worker].chunk(at, chunk.cells.pixels, chunk.slopes.pixels);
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
            .height_without_ground = static_cast<std::int16_t>(tilemap.height_without_ground),
            .highest_rise = static_cast<std::uint8_t>(highest_rise)};
}

}  // namespace laige
