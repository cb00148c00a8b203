#include "frame/block_cover.hpp"

#include <algorithm>
#include <cmath>

#include "internal/seams.hpp"

namespace laige {
namespace {

/// A top keeps this many pixels of its skirt, which show through the filtered edges of its neighbours. As many may
/// stick out at its sides, since the baker grows a picture to meet the next.
constexpr int spare = 2;

}  // namespace

std::optional<BlockCover> BlockCover::of(const Pack& pack, const FrameRecord& frame, const Projection& projection) {
    const glm::dvec2 half = projection.tile_size() / 2.0;
    const glm::dvec2 corner = glm::dvec2(FrameView::of(frame).corner) - glm::dvec2(0, frame.top_y);
    const glm::dvec2 end = corner + glm::dvec2(frame.width, frame.height);
    const bool are_diamonds =
        has_whole_axes(projection) && projection.axis_x() == half && projection.axis_y() == glm::dvec2(-half.x, half.y);
    if (!are_diamonds || frame.top_y == FrameRecord::no_walls || frame.top_x != 0 || corner.y > -half.y ||
        std::max(std::abs(corner.x + half.x + spare / 2.0), std::abs(end.x - half.x - spare / 2.0)) > spare / 2.0)
        return std::nullopt;

    const TextureRecord& texture = pack.tables().textures[frame.texture];
    double above = 0;
    double below = 0;
    double solid = end.y;
    for (int x = 0; x < frame.width; ++x) {
        const double edge = half.y * (1 - std::abs(corner.x + x + 0.5) / half.x);
        // What is past the picture's last row is clear too.
        for (int y = 0; y <= frame.height; ++y) {
            const double down = corner.y + y + 0.5;
            const Coverage coverage =
                y < frame.height ? pack.coverage(texture, frame.page, {frame.x + x, frame.y + y}) : Coverage::clear;
            if (coverage != Coverage::opaque && edge > 0 && down >= -edge) solid = std::min(solid, down - edge);
            if (coverage == Coverage::clear) continue;
            above = std::max(above, -edge - down);
            below = std::max(below, down - edge);
        }
    }
    if (solid <= 0) return std::nullopt;

    // A texel goes on for a pixel beyond its middle, and a filter for another.
    const int lowest = frame.top_y + static_cast<int>(half.y) + spare + range / 2;
    const int height = static_cast<int>(2 * half.y + above + 1) + 2 * spare;
    const bool saves = height * height * half.x / half.y < 1.5 * frame.width * frame.height;
    const bool fits = height < range && lowest >= 0 && lowest < range;
    return BlockCover{frame.top_y, static_cast<int>(below) + 2, static_cast<int>(solid) - 1,
                      saves && fits ? (wall_bits + 1) * (height + range * lowest) : 0};
}

}  // namespace laige
