#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <glm/vec4.hpp>

#include "frame/heights.hpp"
#include "gl/texels.hpp"

namespace laige {

/// Art may miss the edges between a block's faces by this many pixels.
inline constexpr double face_edge_doubt = 1.2;

/// Where the faces are in a block's picture.
struct BlockGeometry {
    BlockGeometry(const HeightModel& heights, glm::dvec2 middle)
        : top(middle),
          per_texel(heights.drop_per_pixel * heights.projection.step()),
          at_top(heights.drops({}, {1, 1}) * heights.projection.step()) {}

    /// How many texels a point is below the upper edges of the right wall and the left.
    glm::dvec2 below_edges(glm::dvec2 point) const { return per_texel * (point - top) + at_top; }

    friend bool operator==(const BlockGeometry&, const BlockGeometry&) = default;

    glm::dvec2 top;  ///< Its middle, in texels from the frame's top-left.
    glm::dmat2 per_texel;
    glm::dvec2 at_top;
};

/// Where one picture's mipmaps lie in a strip of texels. Each has its edge repeated round it, so no filter reaches
/// another picture, however small it gets.
struct MipmapLayout {
    explicit MipmapLayout(glm::ivec2 picture);

    static glm::ivec2 size_at(glm::ivec2 picture, int level) { return (picture + (1 << level) - 1) >> level; }

    int levels = 0;                        ///< Beside the picture itself, down to one texel.
    std::array<glm::ivec2, 15> corners{};  ///< From level 1.
    glm::ivec2 size{};
};

/// Makes strips of mipmaps, in a buffer that it uses again.
class MipmapMaker {
public:
    /// A block's neighbours hide its walls, which must then lend no colour to its top. So it gets a strip for each of
    /// its top, right wall and left wall, one below another, which is opaque wherever that face has any texel.
    const std::uint8_t* make(const Texels& texels, const std::optional<BlockGeometry>& block);

private:
    void sum_first_level(const Texels& texels, const std::optional<BlockGeometry>& block);

    std::vector<glm::vec4> sums_;
    std::vector<std::uint8_t> strip_;
};

}  // namespace laige
