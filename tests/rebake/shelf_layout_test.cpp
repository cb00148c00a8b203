#include "bake/shelf_layout.hpp"

#include <map>
#include <random>
#include <set>

#include <gtest/gtest.h>

namespace laige::test {
namespace {

/// The least and the greatest side of a rectangle, in blocks of four texels.
class Shelves : public testing::TestWithParam<std::pair<int, int>> {
protected:
    Shelves() {
        for (int index = 0; index < 1200; ++index) items.push_back({{side(), side()}, random()});
    }

    int side() {
        return 4 * (GetParam().first + static_cast<int>(random() % (GetParam().second - GetParam().first + 1)));
    }

    /// Each as its rectangles' identities by x.
    std::set<std::map<int, std::uint64_t>> shelves_of(const PageLayout& layout) const {
        std::map<std::pair<std::size_t, int>, std::map<int, std::uint64_t>> by_place;
        for (std::size_t index = 0; const PagePlace& place : layout.places)
            by_place[{place.page, place.corner.y}][place.corner.x] = items[index++].identity;
        std::set<std::map<int, std::uint64_t>> shelves;
        for (const auto& [place, shelf] : by_place) shelves.insert(shelf);
        return shelves;
    }

    std::mt19937_64 random{1};
    std::vector<LayoutItem> items;
};

TEST_P(Shelves, FillPagesWellAndNeverOverlap) {
    const PageLayout layout = lay_out_shelves(items, 2048);
    EXPECT_LE(std::max(layout.page_size.x, layout.page_size.y), 2048);
    double area = 0;
    for (std::size_t one = 0; one < items.size(); ++one) {
        const auto [page, corner] = layout.places[one];
        const glm::ivec2 end = corner + items[one].size;
        ASSERT_TRUE(page < layout.pages && end.x <= layout.page_size.x && end.y <= layout.page_size.y);
        area += items[one].size.x * items[one].size.y;
        for (std::size_t other = 0; other < one; ++other) {
            if (layout.places[other].page != page) continue;
            const glm::ivec2 start = layout.places[other].corner;
            ASSERT_TRUE(start.x >= end.x || start.y >= end.y || start.x + items[other].size.x <= corner.x ||
                        start.y + items[other].size.y <= corner.y);
        }
    }
    EXPECT_GT(area / layout.page_size.x / layout.page_size.y / static_cast<double>(layout.pages), 0.8);
}

TEST_P(Shelves, MostlyOutlastAChangeOfOneRectangle) {
    PageLayout layout = lay_out_shelves(items, 2048);
    for (int turn = 0; turn < 30; ++turn) {
        const auto before = shelves_of(layout);
        const int width = layout.page_size.x;
        const auto place = items.begin() + static_cast<std::ptrdiff_t>(random() % items.size());
        if (turn % 3 == 0) place->size = {side() + 8, side() + 4};
        if (turn % 3 == 1) items.erase(place);
        if (turn % 3 == 2) items.insert(place, {{side(), side()}, random()});
        layout = lay_out_shelves(items, 2048);
        const auto after = shelves_of(layout);
        EXPECT_EQ(layout.page_size.x, width) << turn;
        EXPECT_LT(std::ranges::count_if(after, [&](const auto& shelf) { return !before.contains(shelf); }),
                  after.size() / 5)
            << turn;
    }
}

INSTANTIATE_TEST_SUITE_P(Sizes, Shelves,
                         testing::Values(std::pair(9, 9), std::pair(65, 65), std::pair(6, 24), std::pair(2, 100),
                                         std::pair(50, 200), std::pair(270, 285)));

}  // namespace
}  // namespace laige::test
