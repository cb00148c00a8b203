#pragma once

#include <array>

#include "gl/texels.hpp"

namespace laige {

struct OutlineCorner {
    glm::vec2 at{};     ///< In texels from the frame's top-left.
    glm::vec2 mitre{};  ///< Where it goes for each texel by which a filter spreads the picture.
};

/// Four corners round all of a picture that is not clear, so that fewer pixels are shaded. They may lie outside its
/// rectangle. The first is opposite the last, along the shorter diagonal. All are zero if the rectangle is as good.
std::array<OutlineCorner, 4> outline_of(const Texels& texels);

}  // namespace laige
