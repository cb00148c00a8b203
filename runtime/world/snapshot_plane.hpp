#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <glm/vec2.hpp>

namespace laige {

/// A number for each cell of the world, 0 unless it is set. It is kept in squares, which planes can share.
class SnapshotPlane {
public:
    using Cells = std::shared_ptr<std::uint32_t[]>;  // NOLINT(modernize-avoid-c-arrays): sized at run time

    struct Square {
        glm::ivec2 at{};
        std::uint64_t revision = 0;
        Cells cells;  ///< Null if the plane has no such square.
    };

    explicit SnapshotPlane(int shift) : shift_(shift) {}

    int side() const { return 1 << shift_; }
    std::size_t place_of(glm::ivec2 cell) const {
        return static_cast<std::size_t>((cell.y & (side() - 1)) << shift_ | (cell.x & (side() - 1)));
    }

    std::uint32_t operator[](glm::ivec2 cell) const {
        const Square& square = find(cell >> shift_);
        return square.cells ? square.cells.get()[place_of(cell)] : 0;
    }

    const Square& find(glm::ivec2 at) const { return slots_[slot_of(at)]; }

    /// Its squares, in no order and among null ones.
    std::span<const Square> slots() const { return slots_; }

    Cells empty_cells() const {
        // NOLINTNEXTLINE(modernize-avoid-c-arrays): sized at run time
        return std::make_shared<std::uint32_t[]>(std::size_t{1} << 2 * shift_);
    }

    /// The plane must not have it yet.
    const Square& add(Square square) {
        if (2 * ++count_ >= slots_.size()) {
            for (Square& old : std::exchange(slots_, std::vector<Square>(4 * slots_.size()))) {
                if (old.cells) slots_[slot_of(old.at)] = std::move(old);
            }
        }
        const std::size_t slot = slot_of(square.at);
        return slots_[slot] = std::move(square);
    }

private:
    std::size_t slot_of(glm::ivec2 at) const {
        const std::uint64_t bits = (at.y & 0xFFFFU) << 16 | (at.x & 0xFFFFU);
        for (std::size_t slot = bits * 0x9E3779B97F4A7C15U >> 32;; ++slot) {
            slot &= slots_.size() - 1;
            if (!slots_[slot].cells || slots_[slot].at == at) return slot;
        }
    }

    int shift_;
    std::vector<Square> slots_ = std::vector<Square>(1);  ///< Open addressing, less than half full.
    std::size_t count_ = 0;
};

}  // namespace laige
