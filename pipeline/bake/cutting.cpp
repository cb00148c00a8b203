#include "bake/cutting.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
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

bool is_opaque(std::span<const Colour> pixels) {
    // Whole pixels at a time, which the compiler vectorises.
    std::uint32_t common = ~std::uint32_t{0};
    for (const Colour& pixel : pixels) common &= std::bit_cast<std::uint32_t>(pixel);
    return std::bit_cast<Colour>(common).a == 255;
}

void premultiply(std::span<Colour> pixels) {
    if (is_opaque(pixels)) return;
    for (Colour& pixel : pixels) {
        if (pixel.a != 255) pixel = pixel.a == 0 ? transparent : pixel * Colour{pixel.a, pixel.a, pixel.a, 255};
    }
}

}  // namespace

glm::ivec2 full_size_of(const ImageSource& source, glm::ivec2 rect_size) {
    return source.untrimmed ? source.untrimmed->size : source.resized.value_or(flipped_size_of(source, rect_size));
}

Picture cut_out(const Image& file, const ImageRect& rect, const ImageSource& source) {
    const glm::ivec2 size = flipped_size_of(source, rect.size);
    Image image;
    image.size = source.resized.value_or(size);
    image.pixels.reserve(static_cast<std::size_t>(image.size.x) * image.size.y);
    const std::vector<int> columns = pixels_along(size.x, image.size.x, source.flip_x);
    const std::vector<int> rows = pixels_along(size.y, image.size.y, source.flip_y);
    const std::ptrdiff_t step = source.swap_axes ? file.size.x : 1;
    const bool is_run = !source.swap_axes && !source.flip_x && image.size.x == size.x;
    std::vector<Colour> row(columns.size());
    for (const int y : rows) {
        const Colour* first = &file[rect.corner + (source.swap_axes ? glm::ivec2(y, 0) : glm::ivec2(0, y))];
        if (is_run) {
            std::copy_n(first, row.size(), row.begin());
        } else {
            std::ranges::transform(columns, row.begin(), [&](int x) { return first[x * step]; });
        }
        if (source.colour_key) std::ranges::replace(row, *source.colour_key, transparent);
        if (!source.premultiplied) premultiply(row);
        image.pixels.insert(image.pixels.end(), row.begin(), row.end());
    }
    return {std::move(image), source.untrimmed ? source.untrimmed->corner : glm::ivec2(0)};
}

}  // namespace laige
