#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "internal/fresh_memory.hpp"

namespace laige {

/// A value for each cell of some chunks. They are left uninitialised, so that room which is never used is never paged
/// in. Where such room is not free, each chunk is allocated at its first use.
template <class T>
class ChunkPool {
public:
    ChunkPool() = default;
    ChunkPool(std::size_t chunks, std::size_t chunk_cells)
        : chunk_cells_(chunk_cells),
          block_chunks_(std::max<std::size_t>(detail::ahead_of_use(chunks), 1)),
          blocks_(chunks / block_chunks_) {
        if (detail::ahead_of_use(chunks) > 0) cells_of(0);
    }

    /// They never move.
    T* cells_of(std::size_t chunk) {
        auto& block = blocks_[chunk / block_chunks_];
        if (!block) block = std::make_unique_for_overwrite<Array>(block_chunks_ * chunk_cells_);
        return &block[chunk % block_chunks_ * chunk_cells_];
    }

private:
    using Array = T[];  // NOLINT(modernize-avoid-c-arrays): sized at run time

    std::size_t chunk_cells_ = 0;
    std::size_t block_chunks_ = 1;
    std::vector<std::unique_ptr<Array>> blocks_;
};

}  // namespace laige
