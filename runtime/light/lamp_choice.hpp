#pragma once

#include <cstddef>
#include <vector>

#include "frame/viewpoint.hpp"
#include "light/frame_lights.hpp"

namespace laige {

/// Keeps the most important of the lamps that reach a view.
class LampChoice {
public:
    LampChoice(const SceneState& world, const Viewpoint& view, std::size_t budget);

    /// `box` is in pixels from the view's anchor.
    void begin(const PixelBox& box);

    /// The lamp must be valid, but for its position.
    void offer(const Lamp& lamp, std::uint32_t owner = no_index);
    void refuse() { ++dropped_; }

    /// Drops those past the budget.
    std::vector<PlacedLamp>& finish();
    std::size_t dropped() const { return dropped_; }

private:
    const SceneState& world_;
    const Viewpoint& view_;
    std::size_t budget_;
    PixelBox box_;
    glm::dvec2 pixels_per_tile_{};  ///< Of a sphere's radius.
    std::vector<PlacedLamp> lamps_;
    std::size_t dropped_ = 0;
};

}  // namespace laige
