#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "light/casters.hpp"

namespace laige {

/// Equal bytes give equal hashes. A collision is rare enough to ignore.
std::uint64_t hash_of(std::span<const std::byte> bytes);

template <class Value>
std::uint64_t hash_of(const Value& value) {
    return hash_of(std::span<const std::byte>(std::as_bytes(std::span(&value, 1))));
}

/// Casters, by the squares of the ground that they cover.
class CasterGrid {
public:
    /// After a change to these, call `file` before any query.
    std::vector<Caster>& casters() { return casters_; }
    std::span<const Caster> casters() const { return casters_; }

    /// Indexes the casters by squares 2^`shift` cells wide, of which `cells` must be whole ones. Queries find nothing
    /// outside `cells`.
    void file(CellRect cells, int shift);

    /// Calls `visit(caster)` once for each that shares a square with the area, until one returns true.
    bool any_near(const Area& area, const auto& visit) const {
        const Squares squares = squares_of(area.low, area.high);
        for (int y = squares.low.y; y <= squares.high.y; ++y) {
            for (int x = squares.low.x; x <= squares.high.x; ++x) {
                const std::size_t square = index_at(x, y);
                for (std::uint32_t entry = starts_[square]; entry < starts_[square + 1]; ++entry) {
                    const Entry& found = entries_[entry];
                    const bool is_first =
                        (found.starts_row || x == squares.low.x) && (found.starts_column || y == squares.low.y);
                    if (is_first && visit(casters_[found.caster])) return true;
                }
            }
        }
        return false;
    }

    float highest() const { return highest_; }

    /// A hash of all the casters in the squares that the area touches.
    std::uint64_t hash_near(const Area& area) const;

private:
    using Squares = Between<glm::ivec2>;

    struct Entry {
        std::uint32_t caster;
        bool starts_row;     ///< Whether this square is the caster's first along x,
        bool starts_column;  ///< and along y.
    };

    Squares squares_of(glm::dvec2 low, glm::dvec2 high) const {
        const auto square = [this](glm::dvec2 point) { return (cell_under(point) - corner_) >> shift_; };
        return {glm::max(square(low), 0), glm::min(square(high), size_ - 1)};
    }
    std::size_t index_at(int x, int y) const { return static_cast<std::size_t>(y) * size_.x + x; }

    std::vector<Caster> casters_;
    glm::ivec2 corner_{};
    glm::ivec2 size_{};  ///< In squares.
    int shift_ = 0;
    float highest_ = -max_height;
    std::vector<std::uint32_t> starts_;  ///< By square, of its entries, and then their end.
    std::vector<Entry> entries_;
    std::vector<std::uint64_t> hashes_;  ///< By square.
};

}  // namespace laige
