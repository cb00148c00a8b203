#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "frame/quad_pool.hpp"

namespace laige {

/// The parts of a layer, in the order in which they draw.
enum class Section : std::uint8_t { backdrop, ground, overlay, buildings, cards, water };

/// One layer's run of the drawn instances.
struct LayerRun {
    std::array<std::uint32_t, index_of(Section::water) + 2> starts{};
    bool tested = false;  ///< Whether heights decide what is hidden.

    std::uint32_t begin(Section section) const { return starts[index_of(section)]; }
    std::uint32_t end(Section section) const { return starts[index_of(section) + 1]; }
    bool has(Section section) const { return begin(section) < end(section); }
};

/// Lays a pool's quads out in the order it is given, and cuts that order into batches. It never reorders.
class Batcher {
public:
    Batcher(const PackTables& tables, const QuadPool& pool)
        : pool_(pool), uniform_(tables.textures.size() <= 1 && tables.materials.empty()) {}

    void reserve(std::size_t quads);
    void reset();

    /// Appends the quad at `index` in the pool to the current section.
    void append(std::uint32_t index) {
        instances_.push_back(pool_.instances[index]);
        sources_.push_back(index);
    }

    /// Each section is finished in turn, even if it is empty.
    void finish(Section section) {
        layer_.starts[index_of(section) + 1] = static_cast<std::uint32_t>(instances_.size());
    }

    /// `uneven` says that the layer's ground is not one plane at height 0.
    void finish_layer(bool uneven);

    std::span<const Instance> instances() const { return instances_; }
    std::span<const Batch> batches() const { return batches_; }
    std::span<const LayerRun> layers() const { return layers_; }

    /// Each instance's index in the pool.
    std::span<const std::uint32_t> sources() const { return sources_; }

private:
    bool needs_heights(bool uneven) const;
    void add_batches(Section first, Section last, Pass pass);

    const QuadPool& pool_;
    bool uniform_;  ///< Whether all quads are sure to share one texture and no material.
    std::vector<Instance> instances_;
    std::vector<std::uint32_t> sources_;
    std::vector<Batch> batches_;
    std::vector<LayerRun> layers_;
    LayerRun layer_;
    std::size_t first_mergeable_ = 0;  ///< Batches before this one may not grow.
};

}  // namespace laige
