#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "frame/placement.hpp"

namespace laige {

/// Whom a quad belongs to, for picking.
struct Owner {
    std::uint64_t id = 0;  ///< A tilemap's or an object's index, or the game's id.
    std::int16_t x = 0;    ///< The cell and its height.
    std::int16_t y = 0;
    std::int16_t height = 0;
    Hit::Kind kind = Hit::Kind::tile;
};

/// The quads that a view shows, in the order of their declaration.
class QuadPool {
public:
    enum class Mode : std::uint8_t { keep, measure };

    QuadPool(const Projection& projection, Mode mode) : projection_(projection), mode_(mode) {}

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

    /// Whether the quad is in view.
    bool add(const Instance& instance, const FrameRecord& frame, DepthKey key, const Owner& owner) {
        const PixelBox box = place(projection_, instance, frame).box();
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
    std::size_t size() const { return instances.size(); }

    /// The box round all that was added, when measuring.
    std::optional<PixelBox> extent() const { return extent_; }

    std::vector<Instance> instances;
    std::vector<DepthKey> keys;
    std::vector<Owner> owners;
    std::vector<FrameRecord> extra_frames;

private:
    Projection projection_;
    Mode mode_;
    glm::ivec2 anchor_{};
    PixelBox view_;
    std::optional<PixelBox> extent_;
};

}  // namespace laige
