#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "laige/pack.hpp"

// Section TALY: for each quarter of each chunk, how many cells have each tile, and the sum of their heights. A far view
// is drawn from these without decoding the chunks.
namespace laige {

/// Steps through unsigned LEB128 numbers. Past the end, or in a number of more than 28 bits, it fails and gives 0.
class NumberReader {
public:
    explicit NumberReader(std::span<const std::byte> bytes) : left_(bytes) {}

    std::uint32_t next() {
        std::uint32_t number = 0;
        for (int shift = 0; shift < 28 && !left_.empty(); shift += 7) {
            const auto byte = static_cast<std::uint32_t>(left_.front());
            left_ = left_.subspan(1);
            number |= (byte & 0x7F) << shift;
            if (byte < 0x80) return number;
        }
        failed_ = true;
        return 0;
    }

    bool has_failed() const { return failed_; }
    std::size_t left() const { return left_.size(); }

private:
    std::span<const std::byte> left_;
    bool failed_ = false;
};

class ChunkTallies {
public:
    /// Reads and verifies them. They are empty for a pack without the section.
    static Result<ChunkTallies> read(const Pack& pack);

    bool empty() const { return starts_.empty(); }

    /// For one of the pack's chunks, calls `count(quarter, tile, cells)` for each tile, numbered as a cell stores it,
    /// and `raise(quarter, steps)` with the sum of the heights of those cells. Quarters go by y, then x.
    void visit(std::size_t chunk, const auto& count, const auto& raise) const {
        NumberReader numbers{std::span(bytes_).subspan(starts_[chunk])};
        visit_next(numbers, count, raise);
    }

private:
    static void visit_next(NumberReader& numbers, const auto& count, const auto& raise) {
        for (int quarter = 0; quarter < 4; ++quarter) {
            std::int64_t filled = 0;
            for (std::uint32_t kinds = numbers.next(); kinds > 0 && !numbers.has_failed(); --kinds) {
                const std::uint32_t tile = numbers.next();
                const std::uint32_t cells = numbers.next();
                count(quarter, tile, cells);
                filled += cells;
            }
            // Heights count from the lowest that there can be.
            raise(quarter, numbers.next() - filled * max_height);
        }
    }

    bool index(const PackTables& tables);

    std::vector<std::byte> bytes_;
    std::vector<std::size_t> starts_;  ///< By chunk.
};

}  // namespace laige
