#pragma once

#include <cstdint>

#include "bake/picture.hpp"
#include "io/digest.hpp"

namespace laige {

/// All that the atlas must know of a picture to lay it out.
struct AtlasPicture {
    Digest digest;  ///< Of its size and its pixels.
    glm::ivec2 size{};
    glm::ivec2 corner{};  ///< As in `Picture`.
    int greatest_alpha = 1;

    std::uint64_t texels() const { return static_cast<std::uint64_t>(size.x) * size.y; }
};

/// The pixels of pictures, by their digests. It lacks those that only the cache has.
using PixelStore = DigestMap<Image>;

AtlasPicture store(Picture picture, PixelStore& pixels);

}  // namespace laige
