#include "frame/batcher.hpp"

#include <algorithm>

namespace laige {

void Batcher::reserve(std::size_t quads) {
    constexpr std::size_t layer_count = max_layer - min_layer + 1;
    constexpr std::size_t passes_in_a_layer = 5;
    instances_.reserve(quads);
    sources_.reserve(quads);
    layers_.reserve(layer_count);
    // At worst each quad starts a batch, in both of its passes.
    batches_.reserve(uniform_ ? passes_in_a_layer * layer_count : 2 * quads);
}

void Batcher::reset() {
    instances_.clear();
    sources_.clear();
    batches_.clear();
    layers_.clear();
    layer_ = {};
    first_mergeable_ = 0;
}

bool Batcher::needs_heights(bool uneven) const {
    if (layer_.has(Section::buildings) || layer_.has(Section::water)) return true;
    const auto sunken = [](const Instance& instance) { return instance.z < 0; };
    return layer_.has(Section::ground) &&
           (uneven || std::any_of(instances_.begin() + layer_.end(Section::ground), instances_.end(), sunken));
}

void Batcher::finish_layer(bool uneven) {
    const std::uint32_t end = layer_.end(Section::water);
    if (end == layer_.begin(Section::backdrop)) return;
    layer_.tested = needs_heights(uneven);
    if (layer_.tested) {
        first_mergeable_ = batches_.size();
        add_batches(Section::ground, Section::ground, Pass::height);
        add_batches(Section::buildings, Section::buildings, Pass::height);
        add_batches(Section::backdrop, Section::cards, Pass::tested_colour);
        if (layer_.has(Section::water)) add_batches(Section::cards, Section::cards, Pass::card_height);
        add_batches(Section::water, Section::water, Pass::tested_colour);
        batches_[first_mergeable_].clears_height = true;
    } else {
        add_batches(Section::backdrop, Section::water, Pass::colour);
    }
    layers_.push_back(layer_);
    layer_.starts.fill(end);
}

void Batcher::add_batches(Section first, Section last, Pass pass) {
    const bool writes_height = pass == Pass::height || pass == Pass::card_height;
    const std::uint32_t end = layer_.end(last);
    for (std::uint32_t next = layer_.begin(first); next < end;) {
        const Batch run{next, uniform_ ? end - next : 1,
                        writes_height ? none<MaterialId> : pool_.owners[sources_[next]].material,
                        pool_.frame_of(instances_[next]).texture, pass};
        Batch* open = batches_.size() > first_mergeable_ ? &batches_.back() : nullptr;
        if (open && open->first + open->count == next && open->pass == pass && open->texture == run.texture &&
            open->material == run.material) {
            open->count += run.count;
        } else {
            batches_.push_back(run);
        }
        next += run.count;
    }
}

}  // namespace laige
