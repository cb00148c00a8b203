#pragma once

#include <optional>
#include <span>

#include "bake/atlas_picture.hpp"

// Masks say how much of each pixel of some art is unlit. As in the pack, a pixel's share is its green.
namespace laige {

/// How a file is read as a mask.
struct MaskRules {
    bool is_layer = false;  ///< Its greys are then the art's colours, and no shares.
    std::optional<Colour> colour_key{};

    friend bool operator==(const MaskRules&, const MaskRules&) = default;
};

/// Replaces the straight pixels of a mask's frames with premultiplied greys. A grey mask goes by brightness. In any
/// other, what is not black goes by alpha, and so does black if there is nothing else but clear.
void convert_to_greys(std::span<Image> frames, const MaskRules& rules);

/// The art in the greys of its mask. Where the mask is only as soft as the art's edge, it counts as opaque.
Image coloured_with(const Image& greys, Image art);

/// The shares of such art, after it was grown or drawn as the art is. They reach a pixel into the clear round it, so
/// that the linear filter leaves no lit rim.
Image shares_in(const Image& coloured);

/// The part of the shares that lies over `art`, without clear margins. None if nothing there is unlit.
std::optional<AtlasPicture> store_mask(const Picture& shares, const AtlasPicture& art, PixelStore& pixels);

}  // namespace laige
