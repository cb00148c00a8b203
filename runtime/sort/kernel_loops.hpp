#pragma once

#include <array>

#include "kernels.hpp"
#include "laige/compiler.hpp"

namespace laige::sort {

/// The kernels, for vectors of any width. `Lanes::Vector<T>` has T's operators, lane by lane. `Lanes` also has:
///
///     load(from), store(to, v)        at any element of an array
///     exceeds(a, b)                   -1 where a > b, and otherwise 0
///     store_narrowed(to, low, high)   writes two vectors of 32-bit lanes as 16 bits each
///     running_sums(v)                 the sum of each lane and those before it
///     last(v)                         the last lane, in all lanes
///     fold<Combine>(v)                one number from all lanes
template <class Lanes>
class KernelLoops {
public:
    static constexpr Kernels kernels(std::string_view instruction_set) {
        return {.instruction_set = instruction_set,
                .survey = survey,
                .find_slots = find_slots,
                .accumulate_16 = accumulate<std::uint16_t>,
                .accumulate_32 = accumulate<std::uint32_t>,
                .find_places = find_places};
    }

private:
    template <class T>
    using Vector = typename Lanes::template Vector<T>;
    template <class T>
    static constexpr std::size_t width = sizeof(Vector<T>) / sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    using Keys = Vector<DepthKey>;
    using Values = Vector<std::int32_t>;

    template <class V>
    static V least(V a, V b) {
        return a < b ? a : b;
    }

    template <class V>
    static V greatest(V a, V b) {
        return a > b ? a : b;
    }

    template <class V>
    static V either(V a, V b) {
        return a | b;
    }

    static Survey survey(std::span<const DepthKey> keys) {
        // Keys that are read twice change nothing, so the last vector may overlap the one before it.
        const std::size_t last = keys.size() - width<DepthKey>;
        const DepthKey first = keys[0];
        Keys min_key = Lanes::load(&keys[last]);
        Keys max_key = min_key;
        Keys min_depth = min_key & depth_mask;
        Keys max_depth = min_depth;
        Keys varying_bits = min_key ^ first;
        for (std::size_t i = 0; i < last; i += width<DepthKey>) {
            const Keys key = Lanes::load(&keys[i]);
            const Keys depth = key & depth_mask;
            min_key = least(min_key, key);
            max_key = greatest(max_key, key);
            min_depth = least(min_depth, depth);
            max_depth = greatest(max_depth, depth);
            varying_bits |= key ^ first;
        }
        return {.min_key = Lanes::template fold<least<Keys>>(min_key),
                .max_key = Lanes::template fold<greatest<Keys>>(max_key),
                .min_depth = Lanes::template fold<least<Keys>>(min_depth),
                .max_depth = Lanes::template fold<greatest<Keys>>(max_depth),
                .varying_bits = Lanes::template fold<either<Keys>>(varying_bits)};
    }

    static void write_slots(const DepthKey* keys, const KeyCodes& codes, int dropped_bits, std::uint16_t* slots) {
        Keys low = Lanes::load(keys);
        Keys high = Lanes::load(keys + width<DepthKey>);
        codes.encode(low);
        codes.encode(high);
        Lanes::store_narrowed(slots, low >> dropped_bits, high >> dropped_bits);
    }

    static void find_slots(std::span<const DepthKey> keys, KeyCodes codes, int dropped_bits, std::uint16_t* slots) {
        constexpr std::size_t step = 2 * width<DepthKey>;
        const std::size_t last = keys.size() - step;
        for (std::size_t i = 0; i < last; i += step) write_slots(&keys[i], codes, dropped_bits, slots + i);
        write_slots(&keys[last], codes, dropped_bits, slots + last);
    }

    template <class Count>
    static std::uint32_t accumulate(std::span<Count> counts) {
        using Counts = Vector<Count>;
        // Without vectors, the largest is found in a loop of its own, which a compiler can vectorise.
        constexpr bool in_one_pass = (width<Count> > 1);
        Counts largest{};
        if constexpr (!in_one_pass) {
            for (const Count count : counts) largest = greatest(largest, count);
        }
        Counts carried{};
        for (std::size_t i = 0; i < counts.size(); i += width<Count>) {
            const Counts own = Lanes::load(&counts[i]);
            const Counts sums = Lanes::running_sums(own);
            Lanes::store(&counts[i], static_cast<Counts>(sums - own + carried));
            carried = static_cast<Counts>(carried + Lanes::last(sums));
            if constexpr (in_one_pass) largest = greatest(largest, own);
        }
        return Lanes::template fold<greatest<Counts>>(largest);
    }

    static void find_places(std::span<const std::int32_t> values, std::size_t reach, std::uint32_t first_place,
                            std::uint32_t* places) {
        static constexpr std::array<std::uint32_t, kernel_padding> offsets{0, 1, 2,  3,  4,  5,  6,  7,
                                                                           8, 9, 10, 11, 12, 13, 14, 15};
        constexpr std::size_t step = width<std::int32_t>;
        for (std::size_t first = 0; first < values.size(); first += kernel_padding) {
            std::array<Values, kernel_padding / step> moves{};
            for (std::size_t distance = 1; distance <= reach; ++distance) {
                LAIGE_UNROLL(4)
                for (std::size_t i = 0; i < moves.size(); ++i) {
                    const std::int32_t* at = &values[first] + i * step;
                    const Values own = Lanes::load(at);
                    moves[i] += Lanes::exceeds(Lanes::load(at - distance), own) -
                                Lanes::exceeds(own, Lanes::load(at + distance));
                }
            }
            const std::uint32_t place = first_place + static_cast<std::uint32_t>(first);
            LAIGE_UNROLL(4)
            for (std::size_t i = 0; i < moves.size(); ++i)
                Lanes::store(places + first + i * step, Lanes::load(&offsets[i * step]) + place + Keys(moves[i]));
        }
    }
};

}  // namespace laige::sort
