#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

namespace laige {

struct PagePlace {
    std::size_t page = 0;
    glm::ivec2 corner{};
};

/// Pages of one size, as the layers of an array texture must be.
struct PageLayout {
    glm::ivec2 page_size{};
    std::size_t pages = 0;
    std::vector<PagePlace> places;  ///< One for each rectangle.
};

/// Packs rectangles on as few pages as `largest_side` allows, then shrinks the pages as far as that count allows.
/// There must be a rectangle, and each must fit a page.
PageLayout lay_out_pages(std::span<const glm::ivec2> sizes, int largest_side);

}  // namespace laige
