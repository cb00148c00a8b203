#pragma once

#include <cstdint>
#include <span>

#include "bake/picture_loader.hpp"

namespace laige {

/// A frame with this many pixels counts towards `max_pack_texels` as it is drawn, margins and all. A pack that has too
/// many such frames can thus be refused from the files' headers.
inline constexpr std::uint64_t huge_frame_pixels = std::uint64_t{1} << 22;

/// The pixels that the scenes name, before trimming. Frames that are cut alike from equal files count once.
struct ArtSize {
    std::uint64_t new_to_cache = 0;
    std::uint64_t in_huge_frames = 0;
};

/// Decodes nothing.
ArtSize size_of_art(std::span<const Scene> scenes, PictureLoader& loader);

}  // namespace laige
