#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "frame/batcher.hpp"
#include "laige/sorter.hpp"
#include "world/scene_state.hpp"

namespace laige {

/// A tilemap or a parallax image that draws by itself, and its quads' place in the pool.
struct Stratum {
    int layer = 0;
    Section section = Section::ground;
    std::size_t first = 0;
    std::size_t count = 0;
    bool sorts = true;    ///< Whether its quads go by key, and not as they were declared.
    bool uneven = false;  ///< Whether it is ground that is not one plane at height 0.
};

/// Puts a pool's quads in drawing order: layer by layer, section by section, and by key.
class Assembler {
public:
    Assembler(const QuadPool& pool, Batcher& batcher, DepthRule rule, std::size_t capacity)
        : pool_(pool), batcher_(batcher), rule_(rule), stratum_sorter_(capacity), mixed_sorter_(capacity) {}

    /// `strata` are by layer and section. The pool's quads from `first_mixed` on are sorted together.
    void assemble(std::span<const Stratum> strata, std::size_t first_mixed, const HiddenLayers& hidden);

private:
    void append(const Stratum& stratum);
    void append_mixed(std::span<const std::uint32_t> order, std::uint32_t first, Section section);

    const QuadPool& pool_;
    Batcher& batcher_;
    DepthRule rule_;
    Sorter stratum_sorter_;
    Sorter mixed_sorter_;
};

}  // namespace laige
