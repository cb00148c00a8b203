#include "bake/picture_loader.hpp"

#include <fmt/format.h>

namespace laige {

const Image* PictureLoader::image_of(const ImageSource& source) {
    if (diagnostics_.count() >= Diagnostics::most_kept) return nullptr;
    auto [entry, added] = images_.try_emplace(source.path);
    std::optional<Image>& image = entry->second;
    if (added) {
        if (auto read = read_image(source.path)) {
            image = std::move(*read);
        } else {
            diagnostics_.error(source.where, read.error().message);
        }
    }
    return image ? &*image : nullptr;
}

std::optional<ImageRect> PictureLoader::rect_of(const ImageSource& source) {
    const Image* image = image_of(source);
    if (!image) return std::nullopt;
    ImageRect rect = source.rect.value_or(ImageRect{{0, 0}, image->size, source.where});
    const glm::ivec2 end = rect.corner + rect.size;
    if (rect.size.x > 0 && rect.size.y > 0 && image->contains(rect.corner) && image->contains(end - 1)) return rect;
    diagnostics_.error(
        rect.where,
        fmt::format("the rectangle from ({}, {}) to ({}, {}) is not inside {}, which is {}x{}", rect.corner.x,
                    rect.corner.y, end.x, end.y, quote(source.path.string()), image->size.x, image->size.y));
    return std::nullopt;
}

std::optional<Sheet> PictureLoader::lay_out(const FrameSource& source) {
    Sheet sheet{{}, source.images.size()};
    bool whole = true;
    for (const ImageSource& image : source.images) {
        const auto rect = rect_of(image);
        whole = whole && rect;
        if (!rect) continue;
        if (!source.grid) {
            sheet.frames.push_back(image);
            continue;
        }
        const SheetGrid& grid = *source.grid;
        const glm::ivec2 pitch = grid.size + grid.spacing;
        const glm::ivec2 count = (rect->size - grid.margin + grid.spacing) / pitch;
        if (count.x <= 0 || count.y <= 0 ||
            sheet.frames.size() + static_cast<std::size_t>(count.x) * count.y > max_frames) {
            diagnostics_.error(grid.where, fmt::format("'grid' must give from 1 to {} frames, and its picture is {}x{}",
                                                       max_frames, rect->size.x, rect->size.y));
            return std::nullopt;
        }
        sheet.columns = static_cast<std::size_t>(count.x);
        for (int index = 0; index < count.x * count.y; ++index)
            sheet.frames.emplace_back(image).rect = {
                rect->corner + grid.margin + glm::ivec2(index % count.x, index / count.x) * pitch, grid.size,
                grid.where};
    }
    return whole && !sheet.frames.empty() ? std::optional(std::move(sheet)) : std::nullopt;
}

std::optional<LoadedFrame> PictureLoader::load(const ImageSource& source) {
    const auto rect = rect_of(source);
    if (!rect) return std::nullopt;
    const Image& file = *image_of(source);
    Image image(source.swap_axes ? glm::ivec2(rect->size.y, rect->size.x) : rect->size, transparent);
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const glm::ivec2 at(source.flip_x ? image.size.x - 1 - x : x, source.flip_y ? image.size.y - 1 - y : y);
            const Colour pixel = file[rect->corner + (source.swap_axes ? glm::ivec2(at.y, at.x) : at)];
            if (source.colour_key != pixel) image[{x, y}] = pixel * Colour{pixel.a, pixel.a, pixel.a, 255};
        }
    }
    const ImageRect whole = source.untrimmed.value_or(ImageRect{{0, 0}, image.size});
    return LoadedFrame{{std::move(image), whole.corner}, whole.size, source.pivot};
}

}  // namespace laige
