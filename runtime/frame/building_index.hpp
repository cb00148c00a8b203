#pragma once

#include <cstdint>

#include "frame/sprite_list.hpp"

namespace laige {

/// The boxes of one frame's solid sprites, filed under the squares of the ground that their far sides run through.
class BuildingIndex {
public:
    explicit BuildingIndex(std::size_t sprites);

    void build(const SceneState& world, const SpriteList& sprites, const Viewpoint& view);
    bool empty() const { return entries_.empty(); }

    /// Calls `visit(box)` for at least those of the layer that are entered on the way from a point, by that many tiles
    /// along the axis. Both count from the view's anchor.
    void for_each_across(int layer, glm::dvec2 from, int axis, double tiles, const auto& visit) const {
        const int across = square_of(from[1 - axis]);
        const int last = square_of(std::max(from[axis], from[axis] + tiles));
        for (int along = square_of(std::min(from[axis], from[axis] + tiles)); along <= last; ++along) {
            for (std::uint32_t next = buckets_[bucket_of(axis, along, across)]; next != no_index;
                 next = entries_[next].next) {
                if (const Solid& solid = solids_[entries_[next].solid]; solid.layer == layer) visit(solid.box);
            }
        }
    }

private:
    struct Solid {
        SolidBox box;
        int layer;
    };
    struct Entry {
        std::uint32_t solid;
        std::uint32_t next;
    };

    /// A square is two tiles wide. Far beyond any view they all count as one.
    static int square_of(double at) { return std::clamp(floor_coordinate(at), -2048, 2048) >> 1; }
    std::size_t bucket_of(int axis, int along, int across) const {
        return (static_cast<std::size_t>(across) * 1031 + static_cast<std::size_t>(along) * 2 + axis) &
               (buckets_.size() - 1);
    }

    RawVector<Solid> solids_;
    RawVector<Entry> entries_;
    RawVector<std::uint32_t> buckets_;
};

}  // namespace laige
