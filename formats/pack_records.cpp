#include "laige/pack_records.hpp"

#include <algorithm>

namespace laige {

bool PackTables::is_image(ImageId image) const {
    if (index_of(image) >= frames.size()) return false;
    const FrameRecord& frame = frames[index_of(image)];
    return frame.width == textures[frame.texture].width && frame.height == textures[frame.texture].height;
}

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
