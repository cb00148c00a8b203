#include "bake/page_layout.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <numeric>

#include <glm/common.hpp>
#include <stb_rect_pack.h>

#include "bake/shelf_layout.hpp"

namespace laige {
namespace {

constexpr std::size_t most_packed_tightly = 512;

std::int64_t area(glm::ivec2 size) {
    return std::int64_t{size.x} * size.y;
}

/// Takes the tallest rectangles, and some of the shortest to fill gaps. Offering a page all that are left would make
/// packing quadratic.
std::vector<stbrp_rect> take_candidates(std::deque<int>& waiting, std::span<const glm::ivec2> sizes, int side) {
    std::vector<int> tall;
    std::vector<int> low;
    std::int64_t offered = 0;
    for (; !waiting.empty() && offered < 2 * area({side, side}); waiting.pop_front())
        offered += area(sizes[tall.emplace_back(waiting.front())]);
    for (; !waiting.empty() && offered < 3 * area({side, side}); waiting.pop_back())
        offered += area(sizes[low.emplace_back(waiting.back())]);
    tall.insert(tall.end(), low.rbegin(), low.rend());
    std::vector<stbrp_rect> rects;
    rects.reserve(tall.size());
    for (const int index : tall) rects.push_back({index, sizes[index].x, sizes[index].y, 0, 0, 0});
    return rects;
}

PageLayout lay_out_square(std::span<const glm::ivec2> sizes, std::deque<int> waiting, int side) {
    PageLayout layout;
    layout.places.resize(sizes.size());
    std::vector<stbrp_node> nodes(static_cast<std::size_t>(side));
    for (; !waiting.empty(); ++layout.pages) {
        stbrp_context context;
        stbrp_init_target(&context, side, side, nodes.data(), side);
        std::vector<int> left_over;
        // One at a time, since stb's own sort breaks ties differently from one C library to the next.
        for (stbrp_rect& rect : take_candidates(waiting, sizes, side)) {
            if (stbrp_pack_rects(&context, &rect, 1) == 0) {
                left_over.push_back(rect.id);
                continue;
            }
            layout.places[rect.id] = {layout.pages, {rect.x, rect.y}};
            layout.page_size = glm::max(layout.page_size, {rect.x + rect.w, rect.y + rect.h});
        }
        waiting.insert(waiting.begin(), left_over.begin(), left_over.end());
    }
    return layout;
}

/// On as few pages as `largest_side` allows, which then shrink as far as that count allows.
PageLayout lay_out_tightly(std::span<const glm::ivec2> sizes, int largest_side) {
    std::deque<int> order(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](int index) { return std::pair(sizes[index].y, sizes[index].x); });

    PageLayout best = lay_out_square(sizes, order, largest_side);
    const std::size_t pages = best.pages;
    int too_small = 0;
    for (const glm::ivec2 size : sizes) too_small = std::max({too_small, size.x - 1, size.y - 1});
    for (int enough = largest_side; enough - too_small > 1 + enough / 128;) {
        const int side = std::midpoint(too_small, enough);
        PageLayout tried = lay_out_square(sizes, order, side);
        (tried.pages > pages ? too_small : enough) = side;
        if (tried.pages <= pages && area(tried.page_size) < area(best.page_size)) best = std::move(tried);
    }
    return best;
}

}  // namespace

PageLayout lay_out_pages(std::span<const LayoutItem> items, int largest_side) {
    if (items.size() > most_packed_tightly) return lay_out_shelves(items, largest_side);
    std::vector<glm::ivec2> sizes;
    for (const LayoutItem& item : items) sizes.push_back(item.size);
    return lay_out_tightly(sizes, largest_side);
}

}  // namespace laige
