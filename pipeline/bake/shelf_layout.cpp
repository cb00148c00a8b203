#include "bake/shelf_layout.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "laige/pack_records.hpp"

namespace laige {
namespace {

/// Something to put in a row: a rectangle on a shelf, or a shelf on a page.
struct RowItem {
    std::size_t index;
    int length;
    int height;  ///< The tallest are placed first.
    std::uint64_t identity;
};

struct Row {
    std::vector<RowItem> items;
    int length = 0;
};

/// Fills rows so that a change of one item changes about log n of them. Filled one after another, every later row
/// would change. Here neighbouring runs of items merge in an order that their identities decide, like the nodes of a
/// treap; each merger fills what rows it can, and passes on only the items that are left.
class RowFiller {
public:
    /// A row is chosen from more than `least_choice` items, so that it can be filled well.
    static std::vector<Row> fill(std::span<const RowItem> items, int capacity, std::size_t least_choice) {
        RowFiller filler(capacity, least_choice);
        for (const RowItem& item : items) {
            filler.merge_below(item.identity);
            filler.runs_.push_back({{{item}, item.length}, item.identity});
        }
        filler.merge_below(std::numeric_limits<std::uint64_t>::max());
        while (!filler.runs_.front().left.items.empty()) filler.take_row(filler.runs_.front().left);
        return std::move(filler.rows_);
    }

private:
    struct Run {
        Row left;                ///< Its items that are in no row yet, tallest first.
        std::uint64_t identity;  ///< Of its first item. The lower it is, the sooner it joins the run before.
    };

    RowFiller(int capacity, std::size_t least_choice) : capacity_(capacity), least_choice_(least_choice) {}

    void merge_below(std::uint64_t identity) {
        for (; runs_.size() > 1 && runs_.back().identity <= identity; runs_.pop_back()) {
            const Row& later = runs_.back().left;
            Row& pool = runs_[runs_.size() - 2].left;
            for (const RowItem& item : later.items)
                pool.items.insert(std::ranges::upper_bound(pool.items, item.height, std::greater(), &RowItem::height),
                                  item);
            pool.length += later.length;
            while (pool.length > capacity_ && pool.items.size() > least_choice_) take_row(pool);
        }
    }

    void take_row(Row& pool) {
        Row& row = rows_.emplace_back();
        std::size_t kept = 0;
        for (const RowItem& item : pool.items) {
            if (row.length + item.length <= capacity_) {
                row.items.push_back(item);
                row.length += item.length;
            } else {
                pool.items[kept++] = item;
            }
        }
        pool.items.resize(kept);
        pool.length -= row.length;
    }

    int capacity_;
    std::size_t least_choice_;
    std::vector<Run> runs_;
    std::vector<Row> rows_;
};

int rounded_up(int number, int step) {
    return (number + step - 1) / step * step;
}

/// Narrow, since a rebake compresses whole shelves, and a power of two, so that it seldom changes.
int widest_shelf(std::span<const RowItem> rectangles, int largest_side) {
    constexpr std::uint64_t least_width = 512;
    constexpr std::uint64_t most_on_a_shelf = 16;
    std::uint64_t length = 0;
    std::uint64_t area = 0;
    std::uint64_t widest = least_width;
    for (const RowItem& rectangle : rectangles) {
        length += rectangle.length;
        area += static_cast<std::uint64_t>(rectangle.length) * rectangle.height;
        widest = std::max<std::uint64_t>(widest, rectangle.length);
    }
    const std::uint64_t for_one_texture = area / largest_side / (max_texture_pages / 2);
    const std::uint64_t width = std::max(std::bit_ceil(std::max(widest, for_one_texture)),
                                         std::bit_floor(most_on_a_shelf * length / rectangles.size()));
    return static_cast<int>(std::min<std::uint64_t>(width, largest_side));
}

/// The shelves, and their width. That is what nine in ten need, and not what the longest does, so that one odd
/// rectangle among equal ones does not decide it. Unless most need just the same, it is rounded up, to be steady.
std::pair<std::vector<Row>, int> fill_shelves(std::span<const RowItem> rectangles, int largest_side) {
    constexpr std::size_t least_choice = 8;
    const int most = widest_shelf(rectangles, largest_side);
    std::vector<Row> shelves = RowFiller::fill(rectangles, most, least_choice);
    std::vector<int> lengths;
    lengths.reserve(shelves.size());
    for (const Row& shelf : shelves) lengths.push_back(shelf.length);
    std::ranges::sort(lengths);
    int width = std::max(lengths[lengths.size() * 9 / 10], std::ranges::max(rectangles, {}, &RowItem::length).length);
    if (width != lengths[lengths.size() / 4])
        width = std::min(most, rounded_up(width, rounded_up(most / 16, atlas_block)));
    return {width == most ? std::move(shelves) : RowFiller::fill(rectangles, width, least_choice), width};
}

/// The pages, and their height. Lower pages are taken if they save a thirty-second of the texels.
std::pair<std::vector<Row>, int> stack_shelves(std::span<const RowItem> shelves, int largest_side) {
    constexpr std::size_t least_choice = 16;
    const int tallest = std::ranges::max(shelves, {}, &RowItem::length).length;
    std::pair<std::vector<Row>, int> best;
    for (int sixteenths = 16; sixteenths >= 8; --sixteenths) {
        std::vector<Row> pages =
            RowFiller::fill(shelves, std::max(tallest, largest_side * sixteenths / 16), least_choice);
        const int height = std::ranges::max_element(pages, {}, &Row::length)->length;
        if (best.first.empty() || 32 * pages.size() * height < 31 * best.first.size() * best.second)
            best = {std::move(pages), height};
    }
    return best;
}

}  // namespace

PageLayout lay_out_shelves(std::span<const LayoutItem> items, int largest_side) {
    std::vector<RowItem> rectangles;
    for (const auto& [size, identity] : items) rectangles.push_back({rectangles.size(), size.x, size.y, identity});
    std::ranges::stable_sort(rectangles, std::greater(), &RowItem::height);
    const auto [shelves, width] = fill_shelves(rectangles, largest_side);

    std::vector<RowItem> stacked;
    for (const Row& shelf : shelves) {
        const RowItem& tallest = shelf.items.front();
        stacked.push_back({stacked.size(), tallest.height, tallest.height, tallest.identity});
    }
    // Shuffled, since a page fills best from shelves of mixed heights.
    std::ranges::stable_sort(stacked, {}, [](const RowItem& shelf) { return std::rotl(shelf.identity, 32); });
    const auto [pages, height] = stack_shelves(stacked, largest_side);

    PageLayout layout{{width, height}, pages.size(), std::vector<PagePlace>(items.size())};
    for (std::size_t page = 0; page < pages.size(); ++page) {
        for (glm::ivec2 at{}; const RowItem& shelf : pages[page].items) {
            for (const RowItem& rectangle : shelves[shelf.index].items) {
                layout.places[rectangle.index] = {page, at};
                at.x += rectangle.length;
            }
            at = {0, at.y + shelf.length};
        }
    }
    return layout;
}

}  // namespace laige
