#include "frame/skyline.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "internal/fresh_memory.hpp"
#include "world/branchless.hpp"

namespace laige {
namespace {

int highest_of(glm::ivec4 heights) {
    return std::max({heights.x, heights.y, heights.z, heights.w});
}

bool is_next(int cells) {
    return cells >= -1 && cells <= 1;
}

}  // namespace

Skyline::Skyline(SceneState& world) : world_(world), slots_(std::size_t{slots_a_side} * slots_a_side) {
    heights_.reserve(detail::ahead_of_use(slots_.size()));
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
        for (int x = first.x; x <= last.x; ++x)
            slots_[slot_of(block_of(x * block_side, y * block_side))].block = no_block;
    }
}

void Skyline::include_ground(Heights& heights, std::uint32_t ground, glm::ivec2 corner) {
    // The heights of each cell's corners, in the order of a slope's, with one more border.
    constexpr int side = stride + 2;
    std::array<glm::ivec4, std::size_t{side} * side> corners{};
    for (int place = 0; place < side * side; ++place) {
        const CellSurface top = world_.terrain.top_surface(ground, corner - 1 + glm::ivec2(place % side, place / side));
        const auto& rises = top.slope.rises;
        corners[place] = top.height + glm::ivec4(rises[0], rises[1], rises[2], rises[3]);
    }
    for (int place = 0; Peaks & peaks : heights) {
        const glm::ivec4* cell = &corners[(place / stride + 1) * side + place % stride + 1];
        ++place;
        const glm::ivec4 own = *cell;
        const glm::ivec4 beside_x(cell[-1][1], cell[1][0], cell[1][3], cell[-1][2]);
        const glm::ivec4 beside_y(cell[-side][3], cell[-side][2], cell[side][1], cell[side][0]);
        const bool has_cliff = highest_of(own - glm::min(beside_x, beside_y)) > 0;
        const auto top = static_cast<std::int16_t>(highest_of(own));
        peaks = peaks.with({top, has_cliff ? top : Peaks().wall});
        if (own != glm::ivec4(top)) peaks.slope = slope;
    }
}

void Skyline::fill(Slot& slot, std::uint32_t block) {
    if (slot.heights == no_index) {
        slot.heights = static_cast<std::uint32_t>(heights_.size());
        heights_.resize(heights_.size() + 1);
    }
    slot.block = block;
    Heights& heights = heights_[slot.heights];
    heights.fill({});
    const glm::ivec2 corner = glm::ivec2(glm::i16vec2(block, block >> 16)) * block_side - 1;
    for (const std::uint32_t ground : world_.terrain.grounds()) include_ground(heights, ground, corner);
    world_.tile_solids.for_each_near(corner, corner + stride - 1, [&](const TileSolids::Tile& tile) {
        const glm::dvec2 foot = glm::dvec2(tile.foot) - glm::dvec2(corner);
        for (const SolidBox& box : tile.boxes) {
            const glm::ivec2 first = glm::max(glm::floor(foot + glm::dvec2(box.low)), 0.0);
            const glm::ivec2 end = glm::min(glm::ceil(foot + glm::dvec2(box.high)), double{stride});
            const auto top = static_cast<std::int16_t>(std::ceil(tile.foot.z + box.high.z));
            for (int y = first.y; y < end.y; ++y) {
                for (int x = first.x; x < end.x; ++x)
                    heights[y * stride + x] = heights[y * stride + x].with({top, top});
            }
        }
    });
}

LAIGE_ALWAYS_INLINE inline const Skyline::Peaks* Skyline::at(std::uint32_t block, int place) {
    Slot& slot = slots_[slot_of(block)];
    if (slot.block != block) [[unlikely]]
        fill(slot, block);
    return heights_.data()[slot.heights].data() + place;
}

Skyline::Peaks Skyline::peaks_after(glm::ivec2 first, glm::ivec2 last) {
    Peaks peaks;
    for (const glm::ivec2 back = glm::sign(first - last); last != first; last += back) peaks = peaks.with(*at(last));
    return peaks;
}

void Skyline::look(std::span<const Instance> cards, const ForEachCard<float>& half_widths, glm::vec2 tiles_per_pixel,
                   glm::ivec2 anchor, ForEachCard<Nearby>& nearby) {
    // Each loop writes these before the next reads them. The second is vector code.
    struct Scratch {
        ForEachCard<float> x, y, z;
        ForEachCard<int> cell_x, cell_y, crossed_x, crossed_y, places, feet;
        ForEachCard<std::uint32_t> bits, blocks;
    };
    Scratch scratch;
    for (std::size_t i = 0; i < cards.size(); ++i)
        std::tie(scratch.x[i], scratch.y[i], scratch.z[i], scratch.bits[i]) =
            std::tie(cards[i].x, cards[i].y, cards[i].z, cards[i].bits);
    const float reach_x = tiles_per_pixel.x;
    const float reach_y = tiles_per_pixel.y;
    for (std::size_t i = 0; i < cards.size(); ++i) {
        const auto from_anchor = static_cast<int>(mask_of((scratch.bits[i] & Instance::absolute) == 0));
        const auto follow = [&](float from, float reach, int origin, int& cell, int& crossed) {
            const float inside = clamped(from, -farthest_, farthest_);
            cell = floor_of(inside) + (origin & from_anchor);
            crossed = floor_of(inside + clamped(reach, -longest_run_, longest_run_)) - floor_of(inside);
        };
        follow(scratch.x[i], reach_x * half_widths[i], anchor.x, scratch.cell_x[i], scratch.crossed_x[i]);
        follow(scratch.y[i], reach_y * half_widths[i], anchor.y, scratch.cell_y[i], scratch.crossed_y[i]);
        scratch.blocks[i] = block_of(scratch.cell_x[i], scratch.cell_y[i]);
        scratch.places[i] = place_of(scratch.cell_x[i], scratch.cell_y[i]);
        scratch.feet[i] = floor_of(clamped(scratch.z[i] + least_wall, -farthest_, farthest_));
    }
    for (std::size_t i = 0; i < cards.size(); ++i) {
        const Peaks* own = at(scratch.blocks[i], scratch.places[i]);
        const Peaks here = *own;
        Peaks along_x;
        Peaks along_y;
        if (is_next(scratch.crossed_x[i]) && is_next(scratch.crossed_y[i])) [[likely]] {
            along_x = own[scratch.crossed_x[i]];
            along_y = own[std::ptrdiff_t{scratch.crossed_y[i]} * stride];
        } else {
            const glm::ivec2 cell(scratch.cell_x[i], scratch.cell_y[i]);
            along_x = peaks_after(cell, cell + glm::ivec2(scratch.crossed_x[i], 0));
            along_y = peaks_after(cell, cell + glm::ivec2(0, scratch.crossed_y[i]));
        }
        const auto if_above = [foot = scratch.feet[i]](int peak, Nearby bit) { return mask_of(peak > foot) & bit; };
        nearby[i] = if_above(here.with(along_x).wall, wall_along(0)) |
                    if_above(here.with(along_y).wall, wall_along(1)) |
                    if_above(here.with(along_x).with(along_y).top, here.slope);
    }
}

}  // namespace laige
