#include "frame/batcher.hpp"

#include <algorithm>

namespace laige {

void Batcher::reserve(std::size_t quads) {
    constexpr std::size_t layer_count = max_layer - min_layer + 1;
    instances_.reserve(quads);
    sources_.reserve(quads);
    layers_.reserve(layer_count);
    // With several textures, each quad could start a batch in each pass.
    batches_.reserve(2 * (tables_.textures.size() > 1 ? quads : layer_count));
}

void Batcher::reset() {
    instances_.clear();
    sources_.clear();
    batches_.clear();
    layers_.clear();
    layer_ = {};
}

void Batcher::finish_layer(bool uneven) {
    layer_.end = static_cast<std::uint32_t>(instances_.size());
    if (layer_.end == layer_.first) return;
    const auto sunken = [](const Instance& instance) { return instance.z < 0; };
    layer_.tested = layer_.solid_end > layer_.first &&
                    (uneven || std::any_of(instances_.begin() + layer_.solid_end, instances_.end(), sunken));
    if (layer_.tested) {
        const std::size_t first_batch = batches_.size();
        add_batches(layer_.first, layer_.solid_end, Pass::height);
        batches_[first_batch].clears_height = true;
    }
    add_batches(layer_.first, layer_.end, layer_.tested ? Pass::tested_colour : Pass::colour);
    layers_.push_back(layer_);
    layer_ = {layer_.end, layer_.end, layer_.end, false};
}

std::uint16_t Batcher::texture_of(const Instance& instance) const {
    const std::size_t baked = tables_.frames.size();
    const std::uint32_t frame = instance.frame();
    return (frame < baked ? tables_.frames[frame] : pool_.extra_frames[frame - baked]).texture;
}

void Batcher::add_batches(std::uint32_t first, std::uint32_t end, Pass pass) {
    while (first < end) {
        const std::uint16_t texture = texture_of(instances_[first]);
        std::uint32_t last = tables_.textures.size() == 1 ? end : first + 1;
        while (last < end && texture_of(instances_[last]) == texture) ++last;
        if (!batches_.empty() && batches_.back().pass == pass && batches_.back().texture == texture) {
            batches_.back().count += last - first;
        } else {
            batches_.push_back({first, last - first, texture, pass});
        }
        first = last;
    }
}

}  // namespace laige
