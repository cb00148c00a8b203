#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "frame/quad_pool.hpp"

namespace laige {

/// One layer's run of the drawn instances. The solid ones come first.
struct LayerRun {
    std::uint32_t first = 0;
    std::uint32_t solid_end = 0;
    std::uint32_t end = 0;
    bool tested = false;  ///< Whether heights decide what is hidden.
};

/// Lays a pool's quads out in the order it is given, and cuts that order into batches. It never reorders.
class Batcher {
public:
    Batcher(const PackTables& tables, const QuadPool& pool) : tables_(tables), pool_(pool) {}

    void reserve(std::size_t quads);
    void reset();

    /// Appends the quad at `index` in the pool to the current layer.
    void append(std::uint32_t index) {
        instances_.push_back(pool_.instances[index]);
        sources_.push_back(index);
    }

    /// What the current layer holds so far is solid.
    void mark_solid() { layer_.solid_end = static_cast<std::uint32_t>(instances_.size()); }

    /// `uneven` says that the layer's ground is not one plane at height 0.
    void finish_layer(bool uneven);

    std::span<const Instance> instances() const { return instances_; }
    std::span<const Batch> batches() const { return batches_; }
    std::span<const LayerRun> layers() const { return layers_; }

    /// Each instance's index in the pool.
    std::span<const std::uint32_t> sources() const { return sources_; }

private:
    std::uint16_t texture_of(const Instance& instance) const;
    void add_batches(std::uint32_t first, std::uint32_t end, Pass pass);

    const PackTables& tables_;
    const QuadPool& pool_;
    std::vector<Instance> instances_;
    std::vector<std::uint32_t> sources_;
    std::vector<Batch> batches_;
    std::vector<LayerRun> layers_;
    LayerRun layer_;
};

}  // namespace laige
