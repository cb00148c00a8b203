#include "counting_sort.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "laige/compiler.hpp"
#include "neighbour_sort.hpp"

namespace laige::sort {
namespace {

constexpr std::size_t max_slots = 1 << 16;

/// Counts of half the width halve the table that is cleared, summed and kept in cache.
constexpr std::size_t max_keys_for_16_bits = std::numeric_limits<std::uint16_t>::max();

/// This many empty slots cost about as much as ordering one key among its neighbours.
constexpr std::size_t max_slots_per_key = 16;

constexpr std::size_t slot_limit(std::size_t key_count) {
    return std::min(key_count, max_slots / max_slots_per_key) * max_slots_per_key;
}

/// None if every code can have a slot; otherwise enough to leave at most four slots a key.
int bits_to_drop(std::uint32_t max_code, std::size_t key_count) {
    if (max_code < slot_limit(key_count)) return 0;
    const std::size_t slot_count = std::min(2 * key_count, max_slots - 1);
    return static_cast<int>(std::bit_width(max_code)) - static_cast<int>(std::bit_width(slot_count));
}

std::uint32_t accumulate(const Kernels& kernels, std::span<std::uint16_t> counts) {
    return kernels.accumulate_16(counts);
}

std::uint32_t accumulate(const Kernels& kernels, std::span<std::uint32_t> counts) {
    return kernels.accumulate_32(counts);
}

/// Also brings `order` into cache: fetching it in sequence here is far cheaper than at random in the scatter.
template <class Count>
void tally(std::span<const std::uint16_t> slots, Count* counts, const std::uint32_t* order) {
    constexpr std::size_t indices_per_cache_line = 16;
    std::size_t i = 0;
    for (; i + indices_per_cache_line <= slots.size(); i += indices_per_cache_line) {
        LAIGE_PREFETCH_TO_WRITE(order + i);
        LAIGE_UNROLL(16)
        for (std::size_t j = 0; j < indices_per_cache_line; ++j) ++counts[slots[i + j]];
    }
    for (; i < slots.size(); ++i) ++counts[slots[i]];
}

template <class Count>
// NOLINTNEXTLINE(readability-non-const-parameter): the check misses a write whose index has a dependent type.
void scatter(std::span<const std::uint16_t> slots, Count* next, std::uint32_t* order) {
    const auto count = static_cast<std::uint32_t>(slots.size());
    LAIGE_UNROLL(8)
    for (std::uint32_t i = 0; i < count; ++i) order[next[slots[i]]++] = i;
}

}  // namespace

CountingSort::CountingSort(std::size_t capacity, const Kernels& kernels)
    : kernels_(&kernels),
      slots_(capacity),
      counts_16_(slot_limit(capacity) + kernel_padding),
      counts_32_(capacity > max_keys_for_16_bits ? max_slots + kernel_padding : 0),
      rough_order_(capacity) {}

bool CountingSort::sort(std::span<const DepthKey> keys, const KeyCodes& codes, std::uint32_t* order) {
    return keys.size() <= max_keys_for_16_bits ? sort_with(counts_16_.data(), keys, codes, order)
                                               : sort_with(counts_32_.data(), keys, codes, order);
}

template <class Count>
bool CountingSort::sort_with(Count* counts, std::span<const DepthKey> keys, const KeyCodes& codes,
                             std::uint32_t* order) {
    const int dropped_bits = bits_to_drop(codes.max_code, keys.size());
    const std::size_t slot_count = (codes.max_code >> dropped_bits) + 1;
    const bool exact = dropped_bits == 0;
    // Even random keys at this density overfill some slot, so counting them would be wasted.
    if (!exact && keys.size() > slot_count * (max_reach / 2)) return false;

    const std::span slots(slots_.data(), keys.size());
    auto* by_slot = exact ? order : rough_order_.data();
    kernels_->find_slots(keys, codes, dropped_bits, slots.data());
    std::fill_n(counts, slot_count + kernel_padding, Count{0});
    tally(slots, counts, by_slot);
    const std::size_t reach = accumulate(*kernels_, std::span(counts, slot_count)) - 1;
    if (!exact && reach > max_reach) return false;

    scatter(slots, counts, by_slot);
    if (!exact) sort_neighbours(*kernels_, keys, by_slot, reach, order);
    return true;
}

}  // namespace laige::sort
