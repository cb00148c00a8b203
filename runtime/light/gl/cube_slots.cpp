#include "light/gl/cube_slots.hpp"

#include <algorithm>
#include <bit>

namespace laige {
namespace {

/// At a lamp's radius a texel is then at most a tenth of a tile wide.
constexpr float texels_per_tile_of_radius = 20;

/// A cube is kept for this many frames after its last use, so that views drawn by turns keep their own.
constexpr std::uint64_t frames_kept = 4;

int side_of(const PlacedLamp& lamp, int longest) {
    const auto wanted = std::bit_ceil(static_cast<unsigned>(std::ceil(lamp.radius * texels_per_tile_of_radius)));
    return std::min(std::max(static_cast<int>(wanted), 2 * CubeSlots::least_side), longest);
}

int slots_per_shelf(int side) {
    return CubeSlots::room.x / (3 * side);
}

int rows_needed(std::span<const PlacedLamp> lamps, int longest) {
    int rows = 0;
    for (int side = CubeSlots::least_side; side <= longest; side *= 2) {
        const auto count = static_cast<int>(std::ranges::count_if(
            lamps, [&](const PlacedLamp& lamp) { return lamp.shadows && side_of(lamp, longest) == side; }));
        rows += (count + slots_per_shelf(side) - 1) / slots_per_shelf(side) * 2 * side;
    }
    return rows;
}

}  // namespace

std::uint32_t CubeSlots::find_kept(std::uint64_t hash, int side, std::uint32_t likely) const {
    const auto holds_it = [&](const Slot& slot) { return slot.hash == hash && slot.side == side; };
    if (likely < slots_.size() && holds_it(slots_[likely])) return likely;
    const auto found = std::ranges::find_if(slots_, holds_it);
    return found == slots_.end() ? no_index : static_cast<std::uint32_t>(found - slots_.begin());
}

std::uint32_t CubeSlots::find_free(int side) {
    const auto age_of = [&](const Slot& slot) { return slot.side == side ? frame_ - slot.used_in : 0; };
    const auto oldest = std::ranges::max_element(slots_, {}, age_of);
    const std::uint64_t age = oldest == slots_.end() ? 0 : age_of(*oldest);
    const bool has_room = rows_ + 2 * side <= room.y;
    if (age > (has_room ? frames_kept : 0)) return static_cast<std::uint32_t>(oldest - slots_.begin());
    if (!has_room) return no_index;
    const auto first = static_cast<std::uint32_t>(slots_.size());
    for (int place = 0; place < slots_per_shelf(side); ++place) slots_.push_back({{3 * side * place, rows_}, side});
    rows_ += 2 * side;
    return first;
}

bool CubeSlots::try_to_assign(std::span<const PlacedLamp> lamps, int longest) {
    for (std::size_t index = 0; index < lamps.size(); ++index) {
        const PlacedLamp& lamp = lamps[index];
        of_lamp_[index] = lamp.shadows ? find_kept(lamp.hash, side_of(lamp, longest), of_lamp_[index]) : no_index;
        if (Slot* slot = slot_of(index)) slot->used_in = frame_;
    }
    for (std::size_t index = 0; index < lamps.size(); ++index) {
        if (!lamps[index].shadows || of_lamp_[index] != no_index) continue;
        of_lamp_[index] = find_free(side_of(lamps[index], longest));
        Slot* slot = slot_of(index);
        if (!slot) return false;
        *slot = {slot->corner, slot->side, lamps[index].hash, frame_};
    }
    return true;
}

void CubeSlots::assign(std::span<const PlacedLamp> lamps) {
    // A slot that was never used is then older than any that is kept.
    frame_ = std::max(frame_, frames_kept) + 1;
    of_lamp_.resize(lamps.size(), no_index);
    int longest = longest_side;
    while (longest > least_side && rows_needed(lamps, longest) > room.y) longest /= 2;
    if (try_to_assign(lamps, longest)) return;
    slots_.clear();
    rows_ = 0;
    try_to_assign(lamps, longest);
}

void CubeSlots::forget_drawings() {
    for (Slot& slot : slots_) slot.is_drawn = false;
}

}  // namespace laige
