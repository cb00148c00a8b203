#pragma once

#include <vector>

#include "laige/pack.hpp"

namespace laige {

/// How a frame of the atlas is to be lit.
struct FrameForm {
    /// Its height map is made of faces: those of its boxes, or of a ramp. Only such a picture can be turned away from a
    /// light. A map of another form, such as a tree's crown round its boxes, has only its heights.
    bool is_faceted = false;
    /// It is a tile's picture that hardly rises above its cell. Drawn as a card, as on a plain Tiled map, it is still
    /// lit as the floor that it shows.
    bool is_floor = false;
    bool is_backdrop = false;  ///< It is a parallax layer's image.
};

/// By frame.
std::vector<FrameForm> find_frame_forms(const Pack& pack);

}  // namespace laige
