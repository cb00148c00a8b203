#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

namespace laige {

struct LayoutItem {
    glm::ivec2 size{};
    std::uint64_t identity = 0;  ///< A hash that stays the same from bake to bake.
};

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

/// A few rectangles are packed as tightly as can be, and many on shelves, which keep rebakes short. There must be a
/// rectangle, and each must fit a page.
PageLayout lay_out_pages(std::span<const LayoutItem> items, int largest_side);

}  // namespace laige
