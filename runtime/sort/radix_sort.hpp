#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "key_codes.hpp"
#include "scratch.hpp"

namespace laige::sort {

/// Sorts any keys in two to four LSD passes over their codes.
class RadixSort {
public:
    explicit RadixSort(std::size_t capacity);

    void sort(std::span<const DepthKey> keys, const KeyCodes& codes, std::uint32_t* order);

private:
    template <int Passes>
    void sort_in(std::span<const DepthKey> keys, KeyCodes codes, int digit_bits, std::uint32_t* order);

    Scratch<std::uint32_t> counts_;
    Scratch<std::uint64_t> front_;  ///< Codes above their indices.
    Scratch<std::uint64_t> back_;
};

}  // namespace laige::sort
