#include "gl/atlas_layout.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include <glm/common.hpp>

namespace laige {
namespace {

/// Between two pages' runs, this share of a page's rows is left for the first to grow into.
constexpr int spare_share = 64;

}  // namespace

AtlasLayout::AtlasLayout(const TextureRecord& record, std::span<std::vector<Strip>> pages, int largest_side) {
    const auto page_count = static_cast<int>(pages.size());
    const int spare_rows = record.height / spare_share;
    glm::ivec2 least(std::max<int>(record.width, white_side), white_side);
    std::size_t area = 0;
    for (const std::vector<Strip>& strips : pages) {
        for (const Strip& strip : strips) {
            least = glm::max(least, strip.size + glm::ivec2(0, white_side));
            area += static_cast<std::size_t>(strip.size.x) * strip.size.y;
        }
    }
    // After a row that repeats the page's last.
    white_ = {0, record.height + 1, 0};
    for (int band = std::max(least.y, static_cast<int>(area / least.x / pages.size())); white_.y + band <= largest_side;
         band += band / 16 + 1) {
        size_ = {least.x, white_.y + band, page_count};
        if (shelve_all(pages, spare_rows) <= page_count) return;
    }
    white_ = {0, 0, page_count};
    size_ = {least.x, std::max<int>(least.y, record.height), 0};
    size_.z = shelve_all(pages, spare_rows);
}

/// Puts the strips on shelves, tallest first. Gives the row after the last.
AtlasLayout::Row AtlasLayout::shelve(std::span<Strip> strips, Row first) const {
    std::multimap<int, Strip*, std::greater<>> by_height;
    for (Strip& strip : strips) by_height.emplace(strip.size.y, &strip);
    glm::ivec3 next(size_.x, first.second, first.first);
    int shelf = 0;
    for (const auto& [height, strip] : by_height) {
        if (next.x + strip->size.x > size_.x) next = {0, next.y + std::exchange(shelf, height), next.z};
        if (next.y + height > size_.y) next = {0, white_.y, next.z + 1};
        strip->corner = next;
        next.x += strip->size.x;
    }
    return {next.z, next.y + shelf};
}

/// Gives the number of layers.
int AtlasLayout::shelve_all(std::span<std::vector<Strip>> pages, int spare_rows) {
    runs_.clear();
    unused_ = {white_.z, white_.y + white_side};
    for (std::vector<Strip>& strips : pages) {
        if (!runs_.empty()) runs_.back().end.second = unused_.second = std::min(unused_.second + spare_rows, size_.y);
        runs_.push_back({unused_, shelve(strips, unused_)});
        unused_ = runs_.back().end;
    }
    return unused_.first + 1;
}

bool AtlasLayout::replace(std::size_t page, std::span<Strip> strips) {
    const auto fits_a_layer = [&](const Strip& strip) {
        return strip.size.x <= size_.x && strip.size.y <= size_.y - white_.y;
    };
    if (page >= runs_.size() || !std::ranges::all_of(strips, fits_a_layer)) return false;
    Run& run = runs_[page];
    if (shelve(strips, run.begin) <= run.end) return true;
    const Row begin = run.end == unused_ ? run.begin : unused_;
    const Row end = shelve(strips, begin);
    if (end.first >= size_.z) return false;
    run = {begin, unused_ = end};
    return true;
}

}  // namespace laige
