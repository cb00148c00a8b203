#include "gl/atlas_regions.hpp"

#include <array>
#include <climits>
#include <map>

namespace laige {
namespace {

/// A pack may lay any number of frames over the same texels. Past this many times a page's area, they get no mipmaps.
constexpr std::size_t most_overlap = 8;

/// Of each frame that is a block's picture, and keeps its outline sharp wherever it is drawn.
std::vector<std::optional<BlockGeometry>> find_blocks(const PackTables& tables) {
    std::vector<std::optional<BlockGeometry>> blocks(tables.frames.size());
    const auto note = [&](const HeightModel& heights, std::uint32_t index) {
        if (index == no_index || tables.frames[index].top_y == FrameRecord::no_walls) return;
        const FrameRecord& frame = tables.frames[index];
        blocks[index].emplace(heights, glm::vec2(frame.top_x, frame.top_y) - FrameView::of(frame).corner);
    };
    for (const SceneRecord& scene : tables.scenes) {
        const HeightModel heights(scene.projection().value());
        for (const auto tiles : {slice(tables.tiles, scene.tiles), slice(tables.variant_art, scene.variant_art)}) {
            for (const TileRecord& tile : tiles) {
                for (const StepRecord& step : slice(tables.tile_steps, tile.steps)) {
                    const LookRecord& look = tables.looks[step.shows];
                    if (look.covers_cell) note(heights, look.picture);
                    if (look.ground_picture != look.picture) note(heights, look.ground_picture);
                }
            }
        }
    }
    return blocks;
}

}  // namespace

AtlasRegions::AtlasRegions(const PackTables& tables) : by_page(tables.pages.size()), of_frame(tables.frames.size()) {
    const auto blocks = find_blocks(tables);
    std::multimap<std::array<int, 7>, std::uint32_t> frames;
    for (std::uint32_t index = 0; const FrameRecord& frame : tables.frames) {
        const std::optional<BlockGeometry>& block = blocks[index];
        const glm::ivec2 top = block ? glm::ivec2(block->top * 2.0) : glm::ivec2(INT_MIN);
        const auto page = static_cast<int>(tables.textures[frame.texture].pages.first + frame.page);
        frames.insert({{page, frame.x, frame.y, frame.width, frame.height, top.x, top.y}, index++});
    }
    std::vector<std::size_t> areas(by_page.size());
    for (const std::array<int, 7>* last = nullptr; const auto& [key, index] : frames) {
        const FrameRecord& frame = tables.frames[index];
        std::vector<AtlasRegion>& regions = by_page[key[0]];
        if (last == nullptr || *last != key) {
            const std::size_t area = areas[key[0]] += std::size_t{frame.width} * frame.height;
            regions.push_back({{frame.x, frame.y},
                               {frame.width, frame.height},
                               blocks[index],
                               area <= most_overlap * tables.textures[frame.texture].page_texels()});
        }
        of_frame[index] = static_cast<std::uint32_t>(regions.size() - 1);
        last = &key;
    }
}

}  // namespace laige
