#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hwy/contrib/sort/vqsort.h>

#include "laige/depth_key.hpp"

namespace laige::cli {

/// The sorts that laige's is measured against. Each takes exactly `count` keys and gives their stable order, which
/// lasts until the next call. They share the buffers made here.
class SortPeers {
public:
    explicit SortPeers(std::size_t count);

    /// Allocates only past the largest count so far.
    void resize(std::size_t count);

    /// One pass for all four histograms, then four 8-bit LSD passes.
    std::span<const std::uint32_t> radix_4x8(std::span<const DepthKey> keys);

    /// Allocates its own merge buffer, as it does for any caller.
    std::span<const std::uint32_t> std_stable_sort(std::span<const DepthKey> keys);

    /// Not stable by itself: the index in each value's low half breaks ties.
    std::span<const std::uint32_t> vqsort(std::span<const DepthKey> keys);

    /// The instruction set that Highway chooses on this processor.
    static const char* vqsort_instruction_set();

private:
    void pack(std::span<const DepthKey> keys);
    std::span<const std::uint32_t> unpack();

    std::vector<std::uint64_t> packed_;
    std::vector<std::uint64_t> spare_;
    std::vector<std::uint32_t> order_;
    hwy::Sorter highway_;
};

}  // namespace laige::cli
