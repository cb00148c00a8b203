#include "gl/mipmaps.hpp"

#include <algorithm>
#include <bit>

#include <glm/common.hpp>

namespace laige {
namespace {

/// 0 for the top, 1 for the right wall and 2 for the left; -1 near an edge between them.
int face_at(const BlockGeometry& block, int x, int y) {
    const glm::dvec2 below = block.below_edges(glm::dvec2(x, y) + 0.5);
    const double deepest = std::max(below.x, below.y);
    if (deepest <= -face_edge_doubt) return 0;
    if (deepest < face_edge_doubt || std::abs(below.x - below.y) < face_edge_doubt) return -1;
    return below.x > below.y ? 1 : 2;
}

/// In place, since each sum is written at or before the first of those that it reads.
void halve(glm::vec4* sums, glm::ivec2 size) {
    glm::vec4* to = sums;
    for (int y = 0; y < size.y; y += 2) {
        for (int x = 0; x < size.x; x += 2) {
            glm::vec4 sum{};
            for (int row = y; row < std::min(y + 2, size.y); ++row) {
                const glm::vec4* pair = sums + static_cast<std::size_t>(row) * size.x + x;
                sum += x + 1 < size.x ? pair[0] + pair[1] : pair[0];
            }
            *to++ = sum;
        }
    }
}

void write_level(const glm::vec4* sums, glm::ivec2 picture, int level, bool opaque, std::uint8_t* corner, int stride) {
    const glm::ivec2 size = MipmapLayout::size_at(picture, level);
    for (int y = -1; y <= size.y; ++y) {
        for (int x = -1; x <= size.x; ++x) {
            const glm::ivec2 at = glm::clamp(glm::ivec2(x, y), glm::ivec2(0), size - 1);
            const glm::vec4 sum = sums[static_cast<std::size_t>(at.y) * size.x + at.x];
            const glm::vec2 covered = glm::min(picture - (at << level), 1 << level);
            const glm::vec4 mean = sum * (opaque && sum.a > 0 ? 255 / sum.a : 1 / (covered.x * covered.y));
            std::uint8_t* texel = corner + 4 * (std::ptrdiff_t{y} * stride + x);
            for (int channel = 0; channel < 4; ++channel)
                texel[channel] = static_cast<std::uint8_t>(std::min(mean[channel] + 0.5F, 255.0F));
        }
    }
}

}  // namespace

MipmapLayout::MipmapLayout(glm::ivec2 picture)
    : levels(std::max(1, static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(picture.x, picture.y) - 1))))) {
    // The first on the left, and the rest in a column beside it.
    glm::ivec2 next{};
    for (int level = 1; level <= levels; ++level) {
        const glm::ivec2 end = next + size_at(picture, level) + 2;
        corners[level - 1] = next + 1;
        size = glm::max(size, end);
        next = level == 1 ? glm::ivec2(end.x, 0) : glm::ivec2(next.x, end.y);
    }
}

void MipmapMaker::sum_first_level(const Texels& texels, const std::optional<BlockGeometry>& block) {
    const glm::ivec2 half = MipmapLayout::size_at(texels.size, 1);
    const std::size_t area = static_cast<std::size_t>(half.x) * half.y;
    sums_.assign(area * (block ? 3 : 1), {});
    for (int y = 0; y < texels.size.y; ++y) {
        glm::vec4* row = &sums_[static_cast<std::size_t>(y / 2) * half.x];
        for (int x = 0; x < texels.size.x; ++x) {
            const std::uint8_t* texel = texels.at(x, y);
            const int face = block && texel[3] != 0 ? face_at(*block, x, y) : 0;
            if (face >= 0) row[face * area + x / 2] += glm::vec4(texel[0], texel[1], texel[2], texel[3]);
        }
    }
}

const std::uint8_t* MipmapMaker::make(const Texels& texels, const std::optional<BlockGeometry>& block) {
    const MipmapLayout layout(texels.size);
    const std::size_t faces = block ? 3 : 1;
    const std::size_t strip_size = std::size_t{4} * layout.size.x * layout.size.y;
    strip_.assign(faces * strip_size, 0);
    sum_first_level(texels, block);
    for (std::size_t face = 0; face < faces; ++face) {
        glm::vec4* sums = &sums_[face * sums_.size() / faces];
        for (int level = 1; level <= layout.levels; ++level) {
            const glm::ivec2 corner = layout.corners[level - 1];
            std::uint8_t* first = &strip_[face * strip_size + std::size_t{4} * (corner.y * layout.size.x + corner.x)];
            write_level(sums, texels.size, level, block.has_value(), first, layout.size.x);
            halve(sums, MipmapLayout::size_at(texels.size, level));
        }
    }
    return strip_.data();
}

}  // namespace laige
