#pragma once

#include <cstddef>
#include <cstdint>

#include <glm/vec2.hpp>

namespace laige {

/// A frame's premultiplied texels, where they lie on a decoded page.
struct Texels {
    const std::uint8_t* first;
    std::size_t page_width;
    glm::ivec2 size;

    const std::uint8_t* at(int x, int y) const { return first + 4 * (y * page_width + x); }
};

}  // namespace laige
