#include "kernels.hpp"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

namespace laige::sort {
namespace {

[[gnu::target("avx2")]] __m256i load(const void* from) {
    return _mm256_loadu_si256(static_cast<const __m256i_u*>(from));
}

[[gnu::target("avx2")]] void store(void* to, __m256i vector) {
    _mm256_storeu_si256(static_cast<__m256i_u*>(to), vector);
}

[[gnu::target("avx2")]] __m256i broadcast(std::uint32_t value) {
    return _mm256_set1_epi32(static_cast<int>(value));
}

[[gnu::target("avx2")]] __m256i swap_halves(__m256i vector) {
    return _mm256_permute2x128_si256(vector, vector, 0x01);
}

// These stay in registers: given a lane array to fill, GCC keeps the loop's accumulator on the stack.
[[gnu::target("avx2")]] std::uint32_t max_lane(__m256i vector) {
    vector = _mm256_max_epu32(vector, swap_halves(vector));
    vector = _mm256_max_epu32(vector, _mm256_srli_si256(vector, 8));
    return _mm256_cvtsi256_si32(_mm256_max_epu32(vector, _mm256_srli_si256(vector, 4)));
}

[[gnu::target("avx2")]] std::uint32_t min_lane(__m256i vector) {
    return ~max_lane(_mm256_xor_si256(vector, broadcast(~0U)));
}

[[gnu::target("avx2")]] std::uint32_t or_lanes(__m256i vector) {
    vector = _mm256_or_si256(vector, swap_halves(vector));
    vector = _mm256_or_si256(vector, _mm256_srli_si256(vector, 8));
    return _mm256_cvtsi256_si32(_mm256_or_si256(vector, _mm256_srli_si256(vector, 4)));
}

[[gnu::target("avx2")]] Survey survey(std::span<const DepthKey> keys) {
    const auto first = broadcast(keys[0]);
    auto min_key = first;
    auto max_key = first;
    auto min_depth = broadcast(keys[0] & depth_mask);
    auto max_depth = min_depth;
    auto varying = _mm256_setzero_si256();

    std::size_t i = 0;
    for (; i + 8 <= keys.size(); i += 8) {
        const auto key = load(&keys[i]);
        const auto depth = _mm256_and_si256(key, broadcast(depth_mask));
        min_key = _mm256_min_epu32(min_key, key);
        max_key = _mm256_max_epu32(max_key, key);
        min_depth = _mm256_min_epu32(min_depth, depth);
        max_depth = _mm256_max_epu32(max_depth, depth);
        varying = _mm256_or_si256(varying, _mm256_xor_si256(first, key));
    }

    Survey found{.min_key = min_lane(min_key),
                 .max_key = max_lane(max_key),
                 .min_depth = min_lane(min_depth),
                 .max_depth = max_lane(max_depth),
                 .varying_bits = or_lanes(varying)};
    for (; i < keys.size(); ++i) found.add(keys[0], keys[i]);
    return found;
}

[[gnu::target("avx2")]] __m256i slots_of(__m256i keys, const KeyCodes& codes, int dropped_bits) {
    const auto layer_start = _mm256_mullo_epi32(_mm256_srli_epi32(keys, depth_bits), broadcast(codes.layer_stride));
    const auto depth = _mm256_srlv_epi32(_mm256_and_si256(keys, broadcast(depth_mask)), broadcast(codes.shared_bits));
    const auto code = _mm256_sub_epi32(_mm256_add_epi32(layer_start, depth), broadcast(codes.base));
    return _mm256_srlv_epi32(code, broadcast(dropped_bits));
}

[[gnu::target("avx2")]] void find_slots(std::span<const DepthKey> keys, KeyCodes codes, int dropped_bits,
                                        std::uint16_t* slots) {
    std::size_t i = 0;
    for (; i + 16 <= keys.size(); i += 16) {
        const auto interleaved = _mm256_packus_epi32(slots_of(load(&keys[i]), codes, dropped_bits),
                                                     slots_of(load(&keys[i + 8]), codes, dropped_bits));
        store(slots + i, _mm256_permute4x64_epi64(interleaved, 0b11'01'10'00));
    }
    for (; i < keys.size(); ++i) slots[i] = static_cast<std::uint16_t>(codes.code(keys[i]) >> dropped_bits);
}

/// The low half of `vector` as the high half, above zeros.
[[gnu::target("avx2")]] __m256i raise_half(__m256i vector) {
    return _mm256_permute2x128_si256(vector, vector, 0x08);
}

[[gnu::target("avx2")]] std::uint32_t accumulate_16(std::span<std::uint16_t> counts) {
    auto carried = _mm256_setzero_si256();
    auto largest = carried;
    for (std::size_t i = 0; i < counts.size(); i += 16) {
        const auto own = load(&counts[i]);
        auto sums = _mm256_add_epi16(own, _mm256_slli_si256(own, 2));
        sums = _mm256_add_epi16(sums, _mm256_slli_si256(sums, 4));
        sums = _mm256_add_epi16(sums, _mm256_slli_si256(sums, 8));
        const auto half_totals = _mm256_shuffle_epi8(sums, _mm256_set1_epi16(0x0F0E));
        sums = _mm256_add_epi16(_mm256_sub_epi16(sums, own), raise_half(half_totals));
        store(&counts[i], _mm256_add_epi16(sums, carried));
        carried = _mm256_add_epi16(carried, _mm256_add_epi16(half_totals, swap_halves(half_totals)));
        largest = _mm256_max_epu16(largest, own);
    }
    return max_lane(_mm256_max_epu16(largest, _mm256_slli_epi32(largest, 16))) >> 16;
}

[[gnu::target("avx2")]] std::uint32_t accumulate_32(std::span<std::uint32_t> counts) {
    auto carried = _mm256_setzero_si256();
    auto largest = carried;
    for (std::size_t i = 0; i < counts.size(); i += 8) {
        const auto own = load(&counts[i]);
        auto sums = _mm256_add_epi32(own, _mm256_slli_si256(own, 4));
        sums = _mm256_add_epi32(sums, _mm256_slli_si256(sums, 8));
        const auto half_totals = _mm256_shuffle_epi32(sums, 0xFF);
        sums = _mm256_add_epi32(_mm256_sub_epi32(sums, own), raise_half(half_totals));
        store(&counts[i], _mm256_add_epi32(sums, carried));
        carried = _mm256_add_epi32(carried, _mm256_add_epi32(half_totals, swap_halves(half_totals)));
        largest = _mm256_max_epu32(largest, own);
    }
    return max_lane(largest);
}

/// A true comparison is -1 in its lane.
[[gnu::target("avx2")]] __m256i moves(const std::int32_t* at, std::size_t distance) {
    const auto own = load(at);
    return _mm256_sub_epi32(_mm256_cmpgt_epi32(load(at - distance), own), _mm256_cmpgt_epi32(own, load(at + distance)));
}

[[gnu::target("avx2")]] void find_places(std::span<const std::int32_t> values, std::size_t reach,
                                         std::uint32_t first_place, std::uint32_t* places) {
    for (std::size_t i = 0; i < values.size(); i += 16) {
        const auto* at = &values[i];
        auto low = _mm256_add_epi32(broadcast(first_place + static_cast<std::uint32_t>(i)),
                                    _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        auto high = _mm256_add_epi32(low, broadcast(8));
        for (std::size_t distance = 1; distance <= reach; ++distance) {
            low = _mm256_add_epi32(low, moves(at, distance));
            high = _mm256_add_epi32(high, moves(at + 8, distance));
        }
        store(places + i, low);
        store(places + i + 8, high);
    }
}

}  // namespace

const Kernels* avx2_kernels() {
    static constexpr Kernels kernels{.instruction_set = "AVX2",
                                     .survey = survey,
                                     .find_slots = find_slots,
                                     .accumulate_16 = accumulate_16,
                                     .accumulate_32 = accumulate_32,
                                     .find_places = find_places};
    __builtin_cpu_init();  // A game may make its sorter in a static constructor.
    return __builtin_cpu_supports("avx2") ? &kernels : nullptr;
}

}  // namespace laige::sort

#else

const laige::sort::Kernels* laige::sort::avx2_kernels() {
    return nullptr;
}

#endif
