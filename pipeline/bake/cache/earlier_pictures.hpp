#pragma once

#include <span>
#include <vector>

#include "bake/band.hpp"
#include "bake/cache/bake_cache.hpp"

// A picture that has moved in the atlas is not cut from its file again: its pixels are in the last bake's bands.
namespace laige {

/// A picture, or some rows of it, in a band whose compressed texels are the blob `band`.
struct PictureInBand {
    Digest picture;
    Digest band;
    glm::ivec2 band_size;
    glm::ivec2 at;
};

/// For the next bake. It needs each row of each picture once, band by band.
void remember_places(std::span<const PictureInBand> places, BakeCache& cache);

/// Adds the pictures of these bands that `pixels` lacks. Throws `DamagedCache`.
void restore_pictures(std::span<const PagePlan* const> bands, PixelStore& pixels, BakeCache& cache);

}  // namespace laige
