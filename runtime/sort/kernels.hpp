#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "key_codes.hpp"

namespace laige::sort {

/// Kernels may round the length of counts, values and places up to a multiple of this. They need at least this many
/// keys.
inline constexpr std::size_t kernel_padding = 16;

/// The loops that gain from vector instructions. Every set gives the same results.
struct Kernels {
    std::string_view instruction_set;

    Survey (*survey)(std::span<const DepthKey> keys);

    /// Writes each key's code without its `dropped_bits` lowest bits. The rest must fit a slot.
    void (*find_slots)(std::span<const DepthKey> keys, KeyCodes codes, int dropped_bits, std::uint16_t* slots);

    /// Replaces each count with the sum of those before it, and returns the largest. The padding must be zero.
    std::uint32_t (*accumulate_16)(std::span<std::uint16_t> counts);
    std::uint32_t (*accumulate_32)(std::span<std::uint32_t> counts);

    /// Writes each value's place in the stable order, counted from `first_place`, given that values more than
    /// `reach` apart are in order. Reads `reach` values beyond each end as well.
    void (*find_places)(std::span<const std::int32_t> values, std::size_t reach, std::uint32_t first_place,
                        std::uint32_t* places);
};

const Kernels& portable_kernels();

/// Null if the build has none, or this processor does not run them.
const Kernels* vector_kernels();

}  // namespace laige::sort
