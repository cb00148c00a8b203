#include "laige/pack_records.hpp"

#include <algorithm>

namespace laige {
namespace {

template <class Record>
const Record* find_by_frame(const std::vector<Record>& table, std::uint32_t frame) {
    const auto found = std::ranges::lower_bound(table, frame, {}, &Record::frame);
    return found != table.end() && found->frame == frame ? &*found : nullptr;
}

}  // namespace

const ShapeRecord* PackTables::shape_of(std::uint32_t frame) const {
    return find_by_frame(shapes, frame);
}

const TurnRecord* PackTables::turns_of(std::uint32_t frame) const {
    return find_by_frame(turns, frame);
}

TurnedFrame PackTables::at_turn(std::uint32_t frame, int turn) const {
    if (turn == 0) return {frame};
    if (const TurnRecord* record = turns_of(frame)) return record->turns[turn - 1];
    return {frame, turn != 2 && frames[frame].footprint.x != frames[frame].footprint.y};
}

bool PackTables::is_image(ImageId image) const {
    if (index_of(image) >= frames.size()) return false;
    const FrameRecord& frame = frames[index_of(image)];
    return frame.width == textures[frame.texture].width && frame.height == textures[frame.texture].height;
}

}  // namespace laige
