#include "laige/pack_records.hpp"

#include <algorithm>

namespace laige {

ChunkSummary summarise(std::span<const TableCell> cells) {
    ChunkSummary summary;
    for (const TableCell& cell : cells) {
        if (cell.tile == 0) continue;
        summary.lowest = std::min(summary.lowest, cell.height);
        summary.highest = std::max(summary.highest, cell.height);
        ++summary.filled;
        if (cell.height != 0) ++summary.raised;
    }
    return summary;
}

}  // namespace laige
