#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "laige/compiler.hpp"
#include "laige/fixed.hpp"

// What takes floating point here is always inlined, so that the linker cannot give the library a game's copy of it.
namespace laige {

inline constexpr int max_coordinate = 32767;
inline constexpr int max_height = 2047;
inline constexpr int min_layer = -512;
inline constexpr int max_layer = 511;

/// Cells lie wholly inside the domain.
inline constexpr int min_cell = -max_coordinate;
inline constexpr int max_cell = max_coordinate - 1;

/// Things draw in ascending key order: 10 bits of layer above 22 bits of depth.
using DepthKey = std::uint32_t;

/// Saturates to the domain, and takes NaN to its lower bound. It compares bits, which `-ffast-math` leaves alone.
LAIGE_ALWAYS_INLINE constexpr double clamp_coordinate(double value) {
    constexpr std::uint64_t infinity = 0x7FF0000000000000;
    constexpr auto bound = std::bit_cast<std::uint64_t>(double{max_coordinate});
    const auto bits = std::bit_cast<std::uint64_t>(value);
    if (bits << 1 <= bound << 1) [[likely]]
        return value;
    const bool negative_or_nan = bits > infinity;
    return negative_or_nan ? -max_coordinate : max_coordinate;
}

/// The largest `q` in the domain.
inline constexpr std::int32_t max_row = 2 * 16 * max_coordinate;

/// The nearest whole number, with ties away from zero, to a value that was doubled and truncated.
constexpr std::int32_t round_halves(std::int32_t halves) {
    return (halves + 1 + (halves >> 31)) >> 1;
}

/// The key's `q`: x + y in sixteenths of a tile, rounded to nearest with ties away from zero.
LAIGE_ALWAYS_INLINE constexpr std::int32_t quantise_row(float x, float y) {
    return round_halves(static_cast<std::int32_t>((clamp_coordinate(x) + clamp_coordinate(y)) * 32));
}

constexpr std::int32_t quantise_row(Fixed x, Fixed y) {
    constexpr std::int64_t bound = std::int64_t{max_coordinate} << 16;
    const auto sum = std::clamp<std::int64_t>(x.raw, -bound, bound) + std::clamp<std::int64_t>(y.raw, -bound, bound);
    return static_cast<std::int32_t>((sum + (sum < 0 ? -2048 : 2048)) / 4096);
}

/// `q` must be within `max_row`; `z` and `layer` saturate.
constexpr DepthKey key_of_row(std::int32_t q, int z, int layer) {
    const auto depth = static_cast<DepthKey>(q - 16 * std::clamp(z, -max_height, max_height) + (1 << 21));
    return static_cast<DepthKey>(std::clamp(layer, min_layer, max_layer) - min_layer) << 22 | depth;
}

/// Total and monotone: any input gives a key, and input outside the domain gives the key of its edge.
LAIGE_ALWAYS_INLINE constexpr DepthKey depth_key(float x, float y, int z, int layer) {
    return key_of_row(quantise_row(x, y), z, layer);
}

constexpr DepthKey depth_key(Fixed x, Fixed y, int z, int layer) {
    return key_of_row(quantise_row(x, y), z, layer);
}

constexpr int layer_of(DepthKey key) {
    return static_cast<int>(key >> 22) + min_layer;
}

}  // namespace laige
