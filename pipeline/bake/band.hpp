#pragma once

#include <vector>

#include "bake/atlas_picture.hpp"
#include "laige/pack_writer.hpp"

namespace laige {

/// The texels that a picture takes up: with padding, whole blocks.
glm::ivec2 room_for(glm::ivec2 size, int padding);

struct PlacedPicture {
    AtlasPicture picture;
    glm::ivec2 at{};  ///< Of its top-left pixel, inside its padding.
};

/// A page or some whole rows of one, with the pictures that reach into it.
struct PagePlan {
    glm::ivec2 size{};
    int padding = 0;
    std::vector<PlacedPicture> pictures;

    /// Of all that its texels depend on.
    Digest digest() const;
};

/// Divides a page into bands, each of which is compressed by itself. They part where no picture is cut, so a shelf of
/// pictures has the same bands wherever it lies, and a tall one has several.
std::vector<PagePlan> bands_of(const PagePlan& page);

/// Draws and compresses bands. Each thread needs its own.
class BandEncoder {
public:
    EncodedPage encode(const PagePlan& band, const PixelStore& pixels);

private:
    void paste(const Image& image, int greatest_alpha, glm::ivec2 corner, int padding);

    PackEncoder encoder_;
    Image colour_;
    Raster<Coverage> coverage_;
};

}  // namespace laige
