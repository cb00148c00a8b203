#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels.hpp"
#include "scratch.hpp"

namespace laige::sort {

/// Sorts in one counting pass: with a slot for each code where codes are few, and otherwise by their high bits, after
/// which the few keys that share a slot are ordered as neighbours.
class CountingSort {
public:
    CountingSort(std::size_t capacity, const Kernels& kernels);

    /// Declines, leaving `order` alone, if too many keys crowd into a slot that has several codes.
    [[nodiscard]] bool sort(std::span<const DepthKey> keys, const KeyCodes& codes, std::uint32_t* order);

private:
    template <class Count>
    bool sort_with(Count* counts, std::span<const DepthKey> keys, const KeyCodes& codes, std::uint32_t* order);

    const Kernels* kernels_;
    Scratch<std::uint16_t> slots_;
    Scratch<std::uint16_t> counts_16_;
    Scratch<std::uint32_t> counts_32_;
    Scratch<std::uint32_t> rough_order_;
};

}  // namespace laige::sort
