#include "frame/skyline.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace laige {

Skyline::Skyline(SceneState& world) : world_(world), slots_(std::size_t{slots_a_side} * slots_a_side) {
    heights_.reserve(slots_.size());
}

void Skyline::reset() {
    for (Slot& slot : slots_) slot.block = no_block;
}

void Skyline::forget(const Chunk& chunk) {
    if ((chunk.changes & Chunk::reshaped) == 0 && world_.tile_solids.empty()) return;
    // Tiles that stand on this ground reach as far.
    const int border = 1 + world_.tile_solids.overhang();
    const int side = 1 << world_.scene.chunk_shift;
    const glm::ivec2 first = (chunk.at * side - border) >> block_shift;
    const glm::ivec2 last = ((chunk.at + 1) * side - 1 + border) >> block_shift;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) slots_[slot_of({x, y})].block = no_block;
    }
}

void Skyline::fill(Slot& slot, glm::ivec2 block) {
    if (slot.heights == no_index) {
        slot.heights = static_cast<std::uint32_t>(heights_.size());
        heights_.resize(heights_.size() + 1);
    }
    slot.block = block;
    Heights& heights = heights_[slot.heights];
    heights.fill(INT16_MIN);
    const glm::ivec2 corner = block * block_side - 1;
    const auto raise = [&](glm::ivec2 within, int top) {
        std::int16_t& height = heights[within.y * stride + within.x];
        height = static_cast<std::int16_t>(std::max<int>(height, top));
    };
    Terrain& terrain = world_.terrain;
    for (const std::uint32_t ground : terrain.grounds()) {
        const bool sloped = terrain.highest_rise(ground) > 0;
        for (glm::ivec2 within{}; within.y < stride; ++within.y) {
            for (within.x = 0; within.x < stride; ++within.x) {
                if (const std::optional<int> top = terrain.top(ground, corner + within))
                    raise(within, *top + (sloped ? terrain.surface(ground, corner + within).slope.highest() : 0));
            }
        }
    }
    world_.tile_solids.for_each_near(corner, corner + stride - 1, [&](const TileSolids::Tile& tile) {
        const glm::dvec2 foot = glm::dvec2(tile.foot) - glm::dvec2(corner);
        for (const SolidBox& box : tile.boxes) {
            const glm::ivec2 first = glm::max(glm::floor(foot + glm::dvec2(box.low)), 0.0);
            const glm::ivec2 end = glm::min(glm::ceil(foot + glm::dvec2(box.high)), double{stride});
            for (int y = first.y; y < end.y; ++y) {
                for (int x = first.x; x < end.x; ++x)
                    raise({x, y}, static_cast<int>(std::ceil(tile.foot.z + box.high.z)));
            }
        }
    });
}

}  // namespace laige
