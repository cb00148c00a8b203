#include "gl/atlas_layout.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include <glm/common.hpp>

namespace laige {
namespace {

using ByHeight = std::multimap<int, Strip*, std::greater<>>;

/// Puts the white square and then the strips, tallest first, on shelves from `white`'s row of each layer down. Gives
/// the number of layers.
int shelve(const ByHeight& strips, glm::ivec3 white, glm::ivec2 size) {
    glm::ivec3 next = white + glm::ivec3(size.x, 0, 0);
    int shelf = AtlasLayout::white_side;
    for (const auto& [height, strip] : strips) {
        if (next.x + strip->size.x > size.x) next = {0, next.y + std::exchange(shelf, height), next.z};
        if (next.y + height > size.y) next = {0, white.y, next.z + 1};
        strip->corner = next;
        next.x += strip->size.x;
    }
    return next.z + 1;
}

}  // namespace

AtlasLayout lay_out_atlas(const TextureRecord& record, std::span<Strip* const> strips, int largest_side) {
    const auto pages = static_cast<int>(record.pages.count);
    glm::ivec2 least(std::max<int>(record.width, AtlasLayout::white_side), AtlasLayout::white_side);
    ByHeight by_height;
    for (Strip* strip : strips) {
        least = glm::max(least, strip->size + glm::ivec2(0, AtlasLayout::white_side));
        by_height.emplace(strip->size.y, strip);
    }
    // After a row that repeats the page's last.
    const glm::ivec3 beneath(0, record.height + 1, 0);
    for (int band = least.y; beneath.y + band <= largest_side; band += band / 8 + 1) {
        const glm::ivec2 size(least.x, beneath.y + band);
        if (shelve(by_height, beneath, size) <= pages) return {{size, pages}, beneath};
    }
    const glm::ivec2 size(least.x, std::max<int>(least.y, record.height));
    return {{size, shelve(by_height, {0, 0, pages}, size)}, {0, 0, pages}};
}

}  // namespace laige
