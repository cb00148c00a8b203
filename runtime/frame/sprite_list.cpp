#include "frame/sprite_list.hpp"

#include <algorithm>
#include <utility>

#include "frame/cutter.hpp"
#include "frame/geometry.hpp"

namespace laige {
namespace {

constexpr std::uint32_t needs_part = SpriteQueue::has_part | SpriteQueue::has_silhouette;

}  // namespace

LAIGE_COLD SpriteList::SpriteList(SceneState& world, std::size_t capacity, std::size_t fixed_parts,
                                  std::size_t more_parts)
    : world_(world), fixed_parts_(fixed_parts) {
    [capacity](auto&... columns) { (columns.reserve(capacity), ...); }(instances_, keys_, states_, boxes_, ids_,
                                                                       ordinals_);
    parts_.reserve(fixed_parts + capacity + more_parts);
    parts_.resize(fixed_parts);
}

void SpriteList::begin(const Viewpoint& view) {
    view_ = view;
    shift_ = {};
    sprite_view_ = {world_, view, shift_};
    totals_ = {.parts = fixed_parts_};
}

void SpriteList::make_room(std::size_t more) {
    const std::size_t size = totals_.size + more;
    if (size <= keys_.size()) return;
    [size](auto&... columns) { (columns.resize(size), ...); }(instances_, keys_, states_, boxes_, ids_, ordinals_);
    parts_.resize(std::max(parts_.size(), fixed_parts_ + size));
}

void SpriteList::add_parts(const SpriteQueue& queue, std::size_t count) {
    const auto& frames = world_.tables.frames;
    std::size_t next = totals_.parts;
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint32_t flags = queue.flags[index];
        if ((flags & needs_part) == 0 || outcome_.in_view[index] == 0) continue;
        Instance& instance = instances_[totals_.size + index];
        const auto part = (flags & SpriteQueue::has_part) == 0
                              ? part_of(instance)
                              : laige::part_of(frames[instance.frame()], instance.frame(), queue.part[index]);
        if (!part) {
            outcome_.in_view[index] = 0;
            --outcome_.in_view_count;
            continue;
        }
        parts_[next] = *part;
        if ((flags & SpriteQueue::has_silhouette) != 0 && instance.shape() == Shape::card) {
            parts_[next].silhouette = queue.silhouette[index];
            totals_.traits.flags |= Traits::silhouette;
        }
        instance.bits = (instance.bits & ~Instance::frame_mask) | static_cast<std::uint32_t>(frames.size() + next++);
    }
    totals_.parts = next;
}

void SpriteList::hide_from_picks(const SpriteQueue& queue, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
        if ((queue.flags[index] & SpriteQueue::unpickable) != 0) boxes_[totals_.size + index] = box_of_nothing;
    }
}

std::uint32_t SpriteList::add_part(const FramePart& part) {
    if (totals_.parts == parts_.size()) parts_.resize(totals_.parts + 1);
    parts_[totals_.parts] = part;
    return static_cast<std::uint32_t>(world_.tables.frames.size() + totals_.parts++);
}

void SpriteList::give_part(Instance& quad, const FramePart& part) {
    if (world_.tables.frames.size() + totals_.parts < Instance::frame_mask)
        quad.bits = (quad.bits & ~Instance::frame_mask) | add_part(part);
}

void SpriteList::cut(std::size_t count) {
    const Cutter cutter(view_);
    for (std::size_t index = 0; index < count; ++index) {
        Instance& instance = instances_[totals_.size + index];
        if (outcome_.in_view[index] == 0 || !cutter.takes(instance)) continue;
        cutter.fade(instance);
        if (cutter.hides_from_picks()) boxes_[totals_.size + index] = box_of_nothing;
        if (cutter.leaves_nothing()) {
            outcome_.in_view[index] = 0;
            --outcome_.in_view_count;
        } else {
            totals_.traits.flags |= Traits::faded;
        }
    }
}

/// Of the `count` quads after the list's end, moves those in view up to it.
void SpriteList::close_gaps(std::size_t count) {
    std::array<std::uint8_t, SpriteQueue::capacity + 1> kept{};
    std::size_t size = 0;
    for (std::size_t index = 0; index < count; ++index) {
        kept[size] = static_cast<std::uint8_t>(index);
        size += outcome_.in_view[index];
    }
    [&](auto*... columns) {
        for (std::size_t to = 0; to < size; ++to) ((columns[to] = columns[kept[to]]), ...);
    }(&instances_[totals_.size], &keys_[totals_.size], &states_[totals_.size], &boxes_[totals_.size],
      &ids_[totals_.size], &ordinals_[totals_.size]);
}

void SpriteList::take(SpriteQueue& queue, glm::dvec2 shift) {
    if (queue.size == 0) return;
    if (std::exchange(shift_, shift) != shift) sprite_view_ = {world_, view_, shift};
    make_room(SpriteQueue::capacity);
    if (world_.light) world_.light->hide_in_fog(queue);
    const std::size_t first = totals_.size;
    const std::size_t count = queue.size;
    make_sprite_quads(queue, sprite_view_, world_,
                      {&instances_[first], &keys_[first], &states_[first], &boxes_[first], &ids_[first],
                       &ordinals_[first], static_cast<std::uint32_t>(totals_.offered + 1)},
                      outcome_);
    if (view_.cut) cut(count);
    if ((outcome_.flags & needs_part) != 0) add_parts(queue, count);
    if ((outcome_.flags & SpriteQueue::unpickable) != 0) hide_from_picks(queue, count);
    if (outcome_.in_view_count < count) close_gaps(count);

    totals_.size += outcome_.in_view_count;
    totals_.offered += count;
    totals_.invalid += outcome_.invalid;
    totals_.key_overrides += outcome_.key_overrides;
    totals_.sections |= outcome_.sections;
    totals_.traits.include(outcome_.traits);
    // The union of several blends' bits needs a batch of its own exactly when one of them does.
    totals_.traits.include_blend(
        static_cast<Blend>((outcome_.flags & SpriteQueue::blend_bits) >> SpriteQueue::blend_shift));
}

std::size_t SpriteList::next_near(PackedBox touching, std::size_t index, std::size_t end) const {
    constexpr std::size_t block = 32;
    const auto misses = [touching](PackedBox box) { return exceeding_edges(box, touching); };
    // In a large area the very next is likely to be near.
    if (index < end && misses(boxes_[index]) == 0) return index;
    for (; index + block <= end; index += block) {
        std::uint64_t hits = 0;
        for (const PackedBox box : std::span(&boxes_[index], block)) hits |= (misses(box) >> 1) - 1;
        if (hits >> 63 != 0) break;
    }
    while (index < end && misses(boxes_[index]) != 0) ++index;
    return index;
}

void SpriteList::keep_newest(std::size_t count) {
    const auto too_old = [&](std::uint32_t ordinal) {
        return static_cast<std::uint32_t>(totals_.offered - ordinal) >= count;
    };
    const std::span ordinals(ordinals_.data(), totals_.size);
    const auto dropped = static_cast<std::size_t>(std::ranges::partition_point(ordinals, too_old) - ordinals.begin());
    if (dropped == 0) return;
    const std::size_t first_part = world_.tables.frames.size() + fixed_parts_;
    std::uint32_t dropped_parts = 0;
    for (std::size_t index = 0; Instance & instance : std::span(instances_.data(), totals_.size)) {
        const std::uint32_t has_part = instance.frame() >= first_part ? 1 : 0;
        if (index++ < dropped) dropped_parts += has_part;
        instance.bits -= has_part * dropped_parts;
    }
    totals_.size -= dropped;
    totals_.parts -= dropped_parts;
    [&](auto&... columns) { (std::copy_n(columns.data() + dropped, totals_.size, columns.data()), ...); }(
        instances_, keys_, states_, boxes_, ids_, ordinals_);
    if (dropped_parts > 0)
        std::copy_n(parts_.data() + fixed_parts_ + dropped_parts, totals_.parts - fixed_parts_,
                    parts_.data() + fixed_parts_);
}

}  // namespace laige
