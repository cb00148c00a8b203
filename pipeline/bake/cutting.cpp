#include "bake/cutting.hpp"

#include <cstdint>
#include <vector>

namespace laige {
namespace {

glm::ivec2 flipped_size_of(const ImageSource& source, glm::ivec2 rect_size) {
    return source.swap_axes ? glm::ivec2(rect_size.y, rect_size.x) : rect_size;
}

/// For each pixel along one side of the result, the one that it shows. Resizing takes the pixel nearest to its middle,
/// so hard edges stay hard and tiles that met still meet.
std::vector<int> pixels_along(int length, int resized, bool flipped) {
    std::vector<int> pixels(resized);
    for (std::int64_t index = 0; index < resized; ++index) {
        const auto nearest = static_cast<int>(((2 * index + 1) * length - 1) / (2 * std::int64_t{resized}));
        pixels[index] = flipped ? length - 1 - nearest : nearest;
    }
    return pixels;
}

}  // namespace

glm::ivec2 full_size_of(const ImageSource& source, glm::ivec2 rect_size) {
    return source.untrimmed ? source.untrimmed->size : source.resized.value_or(flipped_size_of(source, rect_size));
}

Picture cut_out(const Image& file, const ImageRect& rect, const ImageSource& source) {
    const glm::ivec2 size = flipped_size_of(source, rect.size);
    Image image(source.resized.value_or(size), transparent);
    const std::vector<int> columns = pixels_along(size.x, image.size.x, source.flip_x);
    const std::vector<int> rows = pixels_along(size.y, image.size.y, source.flip_y);
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const glm::ivec2 at(columns[x], rows[y]);
            const Colour pixel = file[rect.corner + (source.swap_axes ? glm::ivec2(at.y, at.x) : at)];
            if ((pixel.a == 0 && !source.premultiplied) || source.colour_key == pixel) continue;
            image[{x, y}] =
                pixel.a == 255 || source.premultiplied ? pixel : pixel * Colour{pixel.a, pixel.a, pixel.a, 255};
        }
    }
    return {std::move(image), source.untrimmed ? source.untrimmed->corner : glm::ivec2(0)};
}

}  // namespace laige
