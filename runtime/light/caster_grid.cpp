#include "light/caster_grid.hpp"

#include <functional>
#include <numeric>
#include <string_view>

namespace laige {

std::uint64_t hash_of(std::span<const std::byte> bytes) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

void CasterGrid::file(CellRect cells, int shift) {
    corner_ = cells.corner;
    size_ = casters_.empty() ? glm::ivec2(0) : cells.size >> shift;
    shift_ = shift;
    const auto for_each_square = [this](const Caster& caster, const auto& visit) {
        // A far edge that is on a square's border is not in the next.
        const Squares squares = squares_of(caster.low, glm::max(glm::ceil(caster.high) - 1.0F, caster.low));
        for (int y = squares.low.y; y <= squares.high.y; ++y) {
            for (int x = squares.low.x; x <= squares.high.x; ++x)
                visit(index_at(x, y), x == squares.low.x, y == squares.low.y);
        }
    };
    hashes_.assign(index_at(0, size_.y), 0);
    starts_.assign(hashes_.size() + 1, 0);
    highest_ = -max_height;
    for (const Caster& caster : casters_) {
        highest_ = std::max(highest_, caster.highest());
        for_each_square(caster, [&, hash = hash_of(caster)](std::size_t square, bool /*row*/, bool /*column*/) {
            ++starts_[square];
            hashes_[square] += hash;
        });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    for (std::uint32_t index = 0; index < casters_.size(); ++index) {
        for_each_square(casters_[index], [&](std::size_t square, bool starts_row, bool starts_column) {
            entries_[--starts_[square]] = {index, starts_row, starts_column};
        });
    }
}

std::uint64_t CasterGrid::hash_near(const Area& area) const {
    const Squares squares = squares_of(area.low, area.high);
    std::uint64_t hash = 0;
    for (int y = squares.low.y; y <= squares.high.y; ++y) {
        for (int x = squares.low.x; x <= squares.high.x; ++x) hash += hashes_[index_at(x, y)];
    }
    return hash;
}

}  // namespace laige
