#include "frame/quad_pool.hpp"

namespace laige {

void QuadPool::reserve(std::size_t quads) {
    instances.reserve(quads);
    keys.reserve(quads);
    owners.reserve(quads);
}

void QuadPool::reset(glm::ivec2 anchor, const PixelBox& view) {
    anchor_ = anchor;
    view_ = view;
    traits = {};
    truncate(0, 0);
}

bool QuadPool::add(const Instance& instance, DepthKey key, const Owner& owner, float margin) {
    const FrameView& frame = frame_of(instance);
    Placement placement = place(projection_, instance, frame);
    placement.widen(margin);
    const PixelBox box = placement.box();
    if (!box.overlaps(view_)) return false;
    if (measures()) {
        extent = extent ? PixelBox{glm::min(extent->min, box.min), glm::max(extent->max, box.max)} : box;
        return true;
    }
    const bool listed = instance.frame() < art_.frames().size();
    traits.include(
        {listed ? art_.summary(instance.frame()).textures : texture_bit(frame.texture),
         Traits::flags_of(instance) | (owner.material != none<MaterialId> ? Traits::material : 0),
         static_cast<float>(std::min(std::max(placement.origin.x - box.min.x, box.max.x - placement.origin.x), 1e30))});
    push(instance, key, owner);
    return true;
}

void QuadPool::add(Instance instance, const FrameView& frame, DepthKey key, const Owner& owner, float margin) {
    instance.look |= static_cast<std::uint32_t>(art_.frames().size() + extra_frames.size());
    extra_frames.push_back(frame);
    if (!add(instance, key, owner, margin) || measures()) extra_frames.pop_back();
}

void QuadPool::append(const QuadPool& other) {
    instances.insert(instances.end(), other.instances.begin(), other.instances.end());
    keys.insert(keys.end(), other.keys.begin(), other.keys.end());
    owners.insert(owners.end(), other.owners.begin(), other.owners.end());
    traits.include(other.traits);
}

void QuadPool::truncate(std::size_t quads, std::size_t extras) {
    instances.resize(quads);
    keys.resize(quads);
    owners.resize(quads);
    extra_frames.resize(extras);
}

void QuadPool::drop_first(std::size_t quads) {
    const auto has_extra = [&](const Instance& instance) { return instance.frame() >= art_.frames().size(); };
    const auto count = static_cast<std::ptrdiff_t>(quads);
    const auto extras = std::count_if(instances.begin(), instances.begin() + count, has_extra);
    instances.erase(instances.begin(), instances.begin() + count);
    keys.erase(keys.begin(), keys.begin() + count);
    owners.erase(owners.begin(), owners.begin() + count);
    extra_frames.erase(extra_frames.begin(), extra_frames.begin() + extras);
    for (Instance& instance : instances) instance.look -= has_extra(instance) ? static_cast<std::uint32_t>(extras) : 0;
}

}  // namespace laige
