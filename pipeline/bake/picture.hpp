#pragma once

#include "laige/image.hpp"
#include "laige/kinds.hpp"

namespace laige {

/// Premultiplied art, and where its top-left corner is in the artist's picture.
struct Picture {
    Image image;
    glm::ivec2 corner{};
};

/// The rectangle must lie inside `source`, which has straight alpha.
Picture cut_out(const Image& source, glm::ivec2 corner, glm::ivec2 size);

/// Drops clear margins. Under `linear` one clear pixel of them stays, for the edge to fade into.
Picture trim(const Picture& picture, Filter filter);

/// Grows the outline of the opaque area by one pixel, so that ground tiles leave no gap between them. Under `nearest`
/// it grows only into soft pixels, which leaves hard-edged art as it is.
Picture grow(const Picture& picture, Filter filter);

}  // namespace laige
