#include "tiled/key_pinner.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace laige::tiled {
namespace {

/// The boxes that reach into one square of the picture, from the highest key down.
using Bucket = std::multimap<DepthKey, const PaintedBox*, std::greater<>>;

/// Past this many in one bucket, a box is taken to overlap. That keeps a heap of objects from taking quadratic time.
constexpr int most_compared = 256;

bool overlap(const PaintedBox& a, const PaintedBox& b) {
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

/// With the root mean square of their diagonals for a side, the boxes average a few buckets each, whatever their sizes.
double bucket_side_for(std::span<const PaintedBox> boxes) {
    double sum = 0;
    for (const PaintedBox& box : boxes) sum += glm::dot(box.high - box.low, box.high - box.low);
    return std::max(1.0, std::sqrt(sum / static_cast<double>(boxes.size())));
}

DepthKey key_over(const Bucket& bucket, const PaintedBox& box, DepthKey least) {
    for (int compared = 0; const auto& [key, earlier] : bucket) {
        if (key <= least) break;
        if (overlap(box, *earlier) || ++compared > most_compared) return key;
    }
    return least;
}

}  // namespace

std::vector<DepthKey> keys_for_painting_order(std::span<const PaintedBox> boxes) {
    std::vector<DepthKey> keys;
    if (boxes.empty()) return keys;
    const double side = bucket_side_for(boxes);
    std::map<std::pair<std::int64_t, std::int64_t>, Bucket> buckets;
    std::vector<Bucket*> reached;
    for (const PaintedBox& box : boxes) {
        const glm::vec<2, std::int64_t> first = glm::floor(box.low / side);
        const glm::vec<2, std::int64_t> last = glm::floor(box.high / side);
        reached.clear();
        for (std::int64_t y = first.y; y <= last.y; ++y) {
            for (std::int64_t x = first.x; x <= last.x; ++x) reached.push_back(&buckets[{y, x}]);
        }
        DepthKey key = box.key;
        for (const Bucket* bucket : reached) key = key_over(*bucket, box, key);
        for (Bucket* bucket : reached) bucket->emplace(key, &box);
        keys.push_back(key);
    }
    return keys;
}

}  // namespace laige::tiled
