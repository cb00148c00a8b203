#include "world/object_grid.hpp"

#include <algorithm>
#include <bit>

#include <glm/common.hpp>

#include "laige/compiler.hpp"

namespace laige {
namespace {

constexpr int smallest_square_shift = 8;
/// Beyond any view, and within 64 bits.
constexpr double farthest_pixel = 1e15;

LAIGE_ALWAYS_INLINE inline glm::i64vec2 square_of(glm::dvec2 pixel, int size) {
    return glm::i64vec2(glm::clamp(pixel, -farthest_pixel, farthest_pixel)) >>
           std::int64_t{smallest_square_shift + size};
}

}  // namespace

ObjectGrid::ObjectGrid(std::size_t objects, std::size_t planes)
    : buckets_(std::bit_ceil(objects + 1), no_index),
      next_(objects),
      links_(objects),
      counts_(planes),
      placed_(objects),
      extent_{glm::dvec2(farthest_pixel), glm::dvec2(-farthest_pixel)} {}

std::uint32_t ObjectGrid::bucket_of(std::uint32_t plane, int size, glm::i64vec2 square) const {
    const std::uint64_t row = (static_cast<std::uint64_t>(square.y) << 24) + std::uint64_t{plane} * size_count + size;
    // Squares side by side get buckets side by side.
    return static_cast<std::uint32_t>(((row * 0x9E3779B97F4A7C15U >> 32) + square.x) & (buckets_.size() - 1));
}

void ObjectGrid::place(std::uint32_t object, std::uint32_t plane, glm::dvec2 pixel, double reach) {
    // A NaN is as large as can be.
    const auto width = static_cast<std::uint64_t>(reach < farthest_pixel ? 2 * reach : farthest_pixel);
    const int size = std::min(static_cast<int>(std::bit_width(width >> smallest_square_shift)), size_count - 1);
    const std::uint32_t bucket = bucket_of(plane, size, square_of(pixel, size));
    extent_ = {glm::min(extent_.min, pixel), glm::max(extent_.max, pixel)};
    Link& link = links_[object];
    if (link.bucket == bucket && link.size == static_cast<std::uint32_t>(size)) return;
    erase(object, plane);
    link = {bucket, no_index, static_cast<std::uint32_t>(size)};
    next_[object] = std::exchange(buckets_[bucket], object);
    if (next_[object] != no_index) links_[next_[object]].previous = object;
    ++counts_[plane][size];
    ++placed_count_;
    placed_.insert(object);
}

void ObjectGrid::erase(std::uint32_t object, std::uint32_t plane) {
    Link& link = links_[object];
    if (link.bucket == no_index) return;
    (link.previous == no_index ? buckets_[link.bucket] : next_[link.previous]) = next_[object];
    if (next_[object] != no_index) links_[next_[object]].previous = link.previous;
    --counts_[plane][link.size];
    --placed_count_;
    placed_.erase(object);
    link = {};
}

void ObjectGrid::find(std::uint32_t plane, const PixelBox& view, glm::dvec2 stretch, ObjectSet& found) const {
    for (int size = 0; size < size_count; ++size) {
        if (counts_[plane][size] == 0) continue;
        const glm::dvec2 reach = stretch * static_cast<double>(std::int64_t{1} << (smallest_square_shift + size - 1));
        const glm::i64vec2 first = square_of(glm::max(view.min - reach, extent_.min), size);
        const glm::i64vec2 last = square_of(glm::min(view.max + reach, extent_.max), size);
        const glm::dvec2 squares = glm::max(last - first + std::int64_t{1}, std::int64_t{0});
        const glm::dvec2 all = square_of(extent_.max, size) - square_of(extent_.min, size) + std::int64_t{1};
        // Past this, culling them all is quicker than following the lists.
        const bool most = counts_[plane][size] > placed_count_ / 2 && squares.x * squares.y > all.x * all.y * 0.75;
        if (most || size == size_count - 1 || squares.x * squares.y > static_cast<double>(4 * placed_count_)) {
            found.insert_all(placed_);
            return;
        }
        for (std::int64_t y = first.y; y <= last.y && first.x <= last.x; ++y) {
            for (std::int64_t x = first.x; x <= last.x; ++x) {
                for (std::uint32_t object = buckets_[bucket_of(plane, size, {x, y})]; object != no_index;
                     object = next_[object])
                    found.insert(object);
            }
        }
    }
}

}  // namespace laige
