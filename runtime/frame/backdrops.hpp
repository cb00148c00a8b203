#pragma once

#include <optional>

#include "frame/passes.hpp"
#include "frame/viewpoint.hpp"

namespace laige {

/// A parallax layer's image as one quad. Its texture wraps, so a scrolled or repeated image has no seam.
struct Backdrop {
    int layer = 0;
    Section section = Section::backdrop;
    Instance quad;   ///< Its frame is left at 0,
    FramePart part;  ///< for this to be given a place.
};

/// None if the layer has no image, or is hidden. One that repeats fills the view.
std::optional<Backdrop> backdrop_of(const SceneState& world, ParallaxId id, const Viewpoint& view);

}  // namespace laige
