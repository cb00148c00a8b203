#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "frame/raw_vector.hpp"
#include "frame/sprite_kernel.hpp"

namespace laige {

/// Turns sprites into quads and keys, and keeps those that are in view, in the order in which they came. The game's
/// sprites, objects and particles all go through `take`.
class SpriteList {
public:
    /// What holds for all so far.
    struct Totals {
        std::size_t size = 0;
        std::size_t parts = 0;
        std::size_t offered = 0;  ///< In view or not.
        std::size_t invalid = 0;
        std::size_t key_overrides = 0;
        std::uint32_t sections = 0;  ///< A bit for each.
        Traits traits{Traits::blends};
    };

    /// The first `fixed_parts` of `parts` are left for others to fill, and there is room for `more_parts` of quads that
    /// are not in the list.
    SpriteList(SceneState& world, std::size_t capacity, std::size_t fixed_parts, std::size_t more_parts = 0);

    void begin(const Viewpoint& view);

    /// Empties the queue. Its sprites are moved by `shift` tiles.
    void take(SpriteQueue& queue, glm::dvec2 shift = {});

    /// Adds a part for a quad that is not in the list. Gives the frame number by which the quad refers to it.
    std::uint32_t add_part(const FramePart& part);

    /// Adds a part and makes the quad show it. If the frame numbers have run out, the quad stays as it is.
    void give_part(Instance& quad, const FramePart& part);

    /// The quad's part, or one that is its whole frame.
    FramePart part_of(const Instance& quad) const {
        const auto& frames = world_.tables.frames;
        if (quad.frame() >= frames.size()) return parts_[quad.frame() - frames.size()];
        return {{}, {frames[quad.frame()].width, frames[quad.frame()].height}, quad.frame()};
    }

    /// Keeps only those among the last `count` that were offered.
    void keep_newest(std::size_t count);

    /// Forgets what was added since it had these totals.
    void rewind(const Totals& totals) { totals_ = totals; }

    const Totals& totals() const { return totals_; }
    std::size_t size() const { return totals_.size; }
    const Instance* instances() const { return instances_.data(); }
    const DepthKey* keys() const { return keys_.data(); }
    const SpriteState* states() const { return states_.data(); }
    PackedBox box(std::size_t index) const { return boxes_[index]; }
    std::uint64_t id(std::size_t index) const { return ids_[index]; }
    std::span<FramePart> parts() { return {parts_.data(), totals_.parts}; }

    /// The first from `index` that may be picked in the area of a `box_touching`, or `end` if none before that may.
    std::size_t next_near(PackedBox touching, std::size_t index, std::size_t end) const;

private:
    void make_room(std::size_t more);
    void add_parts(const SpriteQueue& queue, std::size_t count);
    void hide_from_picks(const SpriteQueue& queue, std::size_t count);
    void cut(std::size_t count);
    void close_gaps(std::size_t count);

    SceneState& world_;
    std::size_t fixed_parts_;
    Viewpoint view_;
    glm::dvec2 shift_{};
    SpriteView sprite_view_;  ///< For that shift.
    SpriteOutcome outcome_{};
    Totals totals_;
    RawVector<Instance> instances_;
    RawVector<DepthKey> keys_;
    RawVector<SpriteState> states_;
    RawVector<PackedBox> boxes_;
    RawVector<std::uint64_t> ids_;
    RawVector<std::uint32_t> ordinals_;  ///< Among those offered.
    RawVector<FramePart> parts_;
};

}  // namespace laige
