#include "radix_sort.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace laige::sort {
namespace {

constexpr int max_passes = 4;

/// Wide digits can save a pass, but repay their longer tables only over many keys.
constexpr int narrow_digit_bits = 8;
constexpr int wide_digit_bits = 10;
constexpr std::size_t min_keys_for_wide_digits = 1024;

constexpr std::size_t table_stride = 1 << wide_digit_bits;

constexpr int divide_rounding_up(int dividend, int divisor) {
    return (dividend + divisor - 1) / divisor;
}

}  // namespace

RadixSort::RadixSort(std::size_t capacity) : counts_(max_passes * table_stride), front_(capacity), back_(capacity) {}

void RadixSort::sort(std::span<const DepthKey> keys, const KeyCodes& codes, std::uint32_t* order) {
    const auto bits = static_cast<int>(std::bit_width(codes.max_code));
    const int passes =
        divide_rounding_up(bits, keys.size() < min_keys_for_wide_digits ? narrow_digit_bits : wide_digit_bits);
    if (passes <= 2) {
        sort_in<2>(keys, codes, divide_rounding_up(bits, 2), order);
    } else if (passes == 3) {
        sort_in<3>(keys, codes, divide_rounding_up(bits, 3), order);
    } else {
        sort_in<max_passes>(keys, codes, narrow_digit_bits, order);
    }
}

template <int Passes>
void RadixSort::sort_in(std::span<const DepthKey> keys, KeyCodes codes, int digit_bits, std::uint32_t* order) {
    const std::size_t count = keys.size();
    const std::size_t radix = std::size_t{1} << digit_bits;
    const std::size_t mask = radix - 1;
    const auto table = [counts = counts_.data()](int pass) { return counts + pass * table_stride; };

    // `order` holds the codes until the last pass.
    for (std::size_t i = 0; i < count; ++i) order[i] = codes.code(keys[i]);
    for (int pass = 0; pass < Passes; ++pass) std::fill_n(table(pass), radix, 0U);
    for (std::size_t i = 0; i < count; ++i) {
        auto digits = order[i];
        for (int pass = 0; pass < Passes; ++pass, digits >>= digit_bits) ++table(pass)[digits & mask];
    }
    for (int pass = 0; pass < Passes; ++pass) std::exclusive_scan(table(pass), table(pass) + radix, table(pass), 0U);

    auto* from = front_.data();
    auto* to = back_.data();
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t code = order[i];
        from[table(0)[code & mask]++] = code << 32 | i;
    }
    for (int pass = 1; pass < Passes - 1; ++pass, std::swap(from, to)) {
        const int shift = 32 + pass * digit_bits;
        for (const auto value : std::span(from, count)) to[table(pass)[value >> shift & mask]++] = value;
    }
    const int shift = 32 + (Passes - 1) * digit_bits;
    for (const auto value : std::span(from, count)) {
        order[table(Passes - 1)[value >> shift]++] = static_cast<std::uint32_t>(value);
    }
}

}  // namespace laige::sort
