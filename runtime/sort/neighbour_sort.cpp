#include "neighbour_sort.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "laige/compiler.hpp"

namespace laige::sort {
namespace {

/// Keys are placed a block at a time, so that the working arrays stay in the nearest cache.
constexpr std::size_t block_size = 1024;

/// Keeps the order. Most vector sets compare only signed integers.
constexpr std::int32_t to_signed(DepthKey key) {
    return static_cast<std::int32_t>(key ^ 0x8000'0000U);
}

}  // namespace

void sort_neighbours(const Kernels& kernels, std::span<const DepthKey> keys, const std::uint32_t* rough,
                     std::size_t reach, std::uint32_t* order) {
    using Limits = std::numeric_limits<std::int32_t>;
    std::array<std::int32_t, max_reach + block_size + max_reach + kernel_padding> window;
    std::array<std::uint32_t, block_size> places;
    auto* values = window.data() + max_reach;

    std::fill_n(window.data(), max_reach, Limits::min());
    for (std::size_t first = 0; first < keys.size(); first += block_size) {
        if (first > 0) std::copy_n(window.data() + block_size, max_reach, window.data());
        const auto count = std::min(keys.size() - first, block_size);
        const auto known = std::min(keys.size() - first, block_size + reach);
        LAIGE_UNROLL(4)
        for (std::size_t i = 0; i < known; ++i) values[i] = to_signed(keys[rough[first + i]]);
        std::fill(values + known, values + count + reach + kernel_padding, Limits::max());

        kernels.find_places({values, count}, reach, static_cast<std::uint32_t>(first), places.data());
        LAIGE_UNROLL(4)
        for (std::size_t i = 0; i < count; ++i) order[places[i]] = rough[first + i];
    }
}

}  // namespace laige::sort
