#include "bake/atlas_picture.hpp"

#include <algorithm>

namespace laige {

AtlasPicture store(Picture picture, PixelStore& pixels) {
    Image& image = picture.image;
    std::uint8_t greatest_alpha = 1;
    for (const Colour pixel : image.pixels) {
        greatest_alpha = std::max(greatest_alpha, pixel.a);
        if (greatest_alpha == 255) break;
    }
    const AtlasPicture measured{
        Hasher("picture").add(image.size, digest_of(std::as_bytes(std::span(image.pixels)))).digest(), image.size,
        picture.corner, greatest_alpha};
    pixels.try_emplace(measured.digest, std::move(image));
    return measured;
}

}  // namespace laige
