#include "frame/building_index.hpp"

#include <bit>

namespace laige {
namespace {

/// Most cards are far from all of a few buildings, and should find their buckets empty.
constexpr std::size_t spare_buckets = 128;

}  // namespace

BuildingIndex::BuildingIndex(std::size_t sprites) {
    solids_.reserve(sprites);
    entries_.reserve(4 * sprites);
    buckets_.reserve(8 * sprites + 2 * spare_buckets);
}

void BuildingIndex::build(const SceneState& world, const SpriteList& sprites, const Viewpoint& view) {
    solids_.clear();
    entries_.clear();
    if ((sprites.totals().sections >> index_of(Section::buildings) & 1) == 0) return;
    for (std::size_t index = 0; index < sprites.size(); ++index) {
        if (sprites.states()[index].section() != Section::buildings) continue;
        const Instance& quad = sprites.instances()[index];
        if (quad.blend() != Blend::alpha || quad.tint.a == 0) continue;
        const PictureBoxes boxes(world.tables, sprites.part_of(quad).frame, {quad.scale_x, quad.scale_y},
                                 view.projection);
        const glm::vec3 foot(quad.x, quad.y, quad.z);
        for (std::size_t box = 0; box < boxes.size(); ++box) {
            const SolidBox own = boxes[box];
            solids_.push_back({{foot + own.low, foot + own.high}, layer_of(sprites.keys()[index])});
        }
    }
    buckets_.resize(std::bit_ceil(4 * solids_.size() + spare_buckets));
    std::ranges::fill(buckets_, no_index);
    const glm::ivec2 nearer = view.projection.nearer();
    for (std::uint32_t solid = 0; solid < solids_.size(); ++solid) {
        const SolidBox& box = solids_[solid].box;
        for (const int axis : {0, 1}) {
            const int along = square_of(nearer[axis] > 0 ? box.low[axis] : box.high[axis]);
            for (int across = square_of(box.low[1 - axis]); across <= square_of(box.high[1 - axis]); ++across) {
                const auto entry = static_cast<std::uint32_t>(entries_.size());
                entries_.push_back({solid, std::exchange(buckets_[bucket_of(axis, along, across)], entry)});
            }
        }
    }
}

}  // namespace laige
