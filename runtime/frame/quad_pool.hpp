#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "frame/placement.hpp"

namespace laige {

/// Whom a quad belongs to, for picking and batching.
struct Owner {
    std::uint64_t id = 0;  ///< A tilemap's or an object's index, or the game's id.
    std::int16_t x = 0;    ///< The cell and its height.
    std::int16_t y = 0;
    std::int16_t height = 0;
    std::optional<Hit::Kind> kind{};  ///< None for scenery, which cannot be picked.
    MaterialId material = none<MaterialId>;
};

/// The quads that a view shows, in the order of their declaration.
class QuadPool {
public:
    enum class Mode : std::uint8_t { keep, measure };

    QuadPool(const Projection& projection, std::span<const FrameView> frames, Mode mode)
        : projection_(projection), frames_(frames), mode_(mode) {}

    void reserve(std::size_t quads) {
        instances.reserve(quads);
        keys.reserve(quads);
        owners.reserve(quads);
    }

    /// `view` is in pixels from `anchor`.
    void reset(glm::ivec2 anchor, const PixelBox& view) {
        anchor_ = anchor;
        view_ = view;
        instances.clear();
        keys.clear();
        owners.clear();
        extra_frames.clear();
    }

    const FrameView& frame_of(const Instance& instance) const {
        const std::size_t index = instance.frame();
        return index < frames_.size() ? frames_[index] : extra_frames[index - frames_.size()];
    }

    /// For an instance whose frame is not one of the pack's; its frame index must be 0.
    void add(Instance instance, const FrameView& frame, DepthKey key, const Owner& owner, float margin = 0) {
        instance.look |= static_cast<std::uint32_t>(frames_.size() + extra_frames.size());
        extra_frames.push_back(frame);
        if (!add(instance, key, owner, margin) || mode_ == Mode::measure) extra_frames.pop_back();
    }

    /// Whether the quad is in view. A material may draw `margin` texels round it.
    bool add(const Instance& instance, DepthKey key, const Owner& owner, float margin = 0) {
        Placement placement = place(projection_, instance, frame_of(instance));
        placement.widen(margin);
        const PixelBox box = placement.box();
        if (!box.overlaps(view_)) return false;
        if (mode_ == Mode::measure) {
            extent_ = extent_ ? PixelBox{glm::min(extent_->min, box.min), glm::max(extent_->max, box.max)} : box;
            return true;
        }
        instances.push_back(instance);
        keys.push_back(key);
        owners.push_back(owner);
        return true;
    }

    glm::ivec2 anchor() const { return anchor_; }
    const PixelBox& view() const { return view_; }
    bool measures() const { return mode_ == Mode::measure; }
    std::size_t size() const { return instances.size(); }

    /// The box round all that was added, when measuring.
    std::optional<PixelBox> extent() const { return extent_; }

    std::vector<Instance> instances;
    std::vector<DepthKey> keys;
    std::vector<Owner> owners;
    std::vector<FrameView> extra_frames;

private:
    Projection projection_;
    std::span<const FrameView> frames_;
    Mode mode_;
    glm::ivec2 anchor_{};
    PixelBox view_;
    std::optional<PixelBox> extent_;
};

}  // namespace laige
