#include "bake/cutting.hpp"

namespace laige {

glm::ivec2 full_size_of(const ImageSource& source, glm::ivec2 rect_size) {
    if (source.untrimmed) return source.untrimmed->size;
    return source.swap_axes ? glm::ivec2(rect_size.y, rect_size.x) : rect_size;
}

Picture cut_out(const Image& file, const ImageRect& rect, const ImageSource& source) {
    Image image(source.swap_axes ? glm::ivec2(rect.size.y, rect.size.x) : rect.size, transparent);
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const glm::ivec2 at(source.flip_x ? image.size.x - 1 - x : x, source.flip_y ? image.size.y - 1 - y : y);
            const Colour pixel = file[rect.corner + (source.swap_axes ? glm::ivec2(at.y, at.x) : at)];
            if ((pixel.a == 0 && !source.premultiplied) || source.colour_key == pixel) continue;
            image[{x, y}] =
                pixel.a == 255 || source.premultiplied ? pixel : pixel * Colour{pixel.a, pixel.a, pixel.a, 255};
        }
    }
    return {std::move(image), source.untrimmed ? source.untrimmed->corner : glm::ivec2(0)};
}

}  // namespace laige
