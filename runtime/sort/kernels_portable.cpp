#include <algorithm>
#include <array>

#include "kernels.hpp"

namespace laige::sort {
namespace {

Survey survey(std::span<const DepthKey> keys) {
    Survey found;
    for (const auto key : keys) found.add(keys[0], key);
    return found;
}

void find_slots(std::span<const DepthKey> keys, KeyCodes codes, int dropped_bits, std::uint16_t* slots) {
    for (const auto key : keys) *slots++ = static_cast<std::uint16_t>(codes.code(key) >> dropped_bits);
}

template <class Count>
std::uint32_t accumulate(std::span<Count> counts) {
    Count largest = 0;
    for (const auto count : counts) largest = std::max(largest, count);
    std::uint32_t sum = 0;
    for (auto& count : counts) {
        const auto start = static_cast<Count>(sum);
        sum += count;
        count = start;
    }
    return largest;
}

void find_places(std::span<const std::int32_t> values, std::size_t reach, std::uint32_t first_place,
                 std::uint32_t* places) {
    // Blocks of a fixed length let the compiler use whatever vectors the target always has.
    for (std::size_t first = 0; first < values.size(); first += kernel_padding) {
        const auto* own = values.data() + first;
        std::array<std::int32_t, kernel_padding> moves{};
        for (std::size_t distance = 1; distance <= reach; ++distance) {
            const auto* before = own - distance;
            const auto* after = own + distance;
#pragma GCC unroll 4
            for (std::size_t i = 0; i < kernel_padding; ++i) {
                moves[i] += static_cast<int>(after[i] < own[i]) - static_cast<int>(before[i] > own[i]);
            }
        }
        for (std::size_t i = 0; i < kernel_padding; ++i) {
            places[first + i] = first_place + static_cast<std::uint32_t>(first + i) + moves[i];
        }
    }
}

}  // namespace

const Kernels& portable_kernels() {
    static constexpr Kernels kernels{.instruction_set = "portable",
                                     .survey = survey,
                                     .find_slots = find_slots,
                                     .accumulate_16 = accumulate<std::uint16_t>,
                                     .accumulate_32 = accumulate<std::uint32_t>,
                                     .find_places = find_places};
    return kernels;
}

}  // namespace laige::sort
