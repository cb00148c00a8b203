#include "bake/picture_loader.hpp"

#include <utility>

#include <fmt/format.h>

#include "parallel.hpp"

namespace laige {
namespace {

Result<std::vector<Image>> read_frames(const std::filesystem::path& path, std::span<const std::string> layers) {
    return ImageFile::read(path).and_then([&](const ImageFile& file) { return file.decode(layers); });
}

}  // namespace

void PictureLoader::read_ahead(std::span<const Scene> scenes, const ProgressListener& listener) {
    std::vector<decltype(files_)::iterator> wanted;
    const auto want = [&](const ImageSource& source) {
        if (const auto [file, added] = files_.try_emplace({source.path, source.layers}); added) wanted.push_back(file);
    };
    const auto want_tile = [&](const TileDefinition& tile) {
        for (const FrameSource* source : {&tile.top, &tile.image, &tile.left, &tile.right})
            std::ranges::for_each(source->images, want);
    };
    for (const Scene& scene : scenes) {
        std::ranges::for_each(scene.tiles, want_tile);
        std::ranges::for_each(scene.variant_art, want_tile);
        for (const SpriteDefinition& sprite : scene.sprites) std::ranges::for_each(sprite.frames.images, want);
        for (const ParallaxDefinition& layer : scene.parallax) {
            if (layer.image) want(*layer.image);
        }
    }
    // Each missing file costs a search for a name like it, so a scene whose art is all gone gives up early.
    std::atomic<std::size_t> failures = 0;
    std::vector<std::uint8_t> read(wanted.size());
    for_each_in_parallel(wanted.size(), [&](std::size_t index, std::size_t worker) {
        if (failures > Diagnostics::most_kept) return;
        if (worker == 0 && listener) listener({"reading images", index, wanted.size()});
        auto& [key, file] = *wanted[index];
        file.frames = read_frames(key.first, key.second);
        failures += file.frames ? 0 : 1;
        read[index] = 1;
    });
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (read[index] == 0) files_.erase(wanted[index]);
    }
}

const Image* PictureLoader::image_of(const ImageSource& source) {
    if (diagnostics_.count() >= Diagnostics::most_kept) return nullptr;
    auto [entry, added] = files_.try_emplace({source.path, source.layers});
    File& file = entry->second;
    if (added) file.frames = read_frames(source.path, source.layers);
    if (!file.frames) {
        if (!std::exchange(file.reported, true)) diagnostics_.error(source.where, file.frames.error().message);
        return nullptr;
    }
    if (source.frame >= 0 && source.frame < std::ssize(*file.frames)) return &(*file.frames)[source.frame];
    diagnostics_.error(source.where, fmt::format("{} has no frame {}; its last is {}", quote(source.path.string()),
                                                 source.frame, file.frames->size() - 1));
    return nullptr;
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
        const glm::ivec2 count = grid.count_in(rect->size);
        if (count.x <= 0 || count.y <= 0 ||
            sheet.frames.size() + static_cast<std::size_t>(count.x) * count.y > max_frames) {
            diagnostics_.error(grid.where, fmt::format("'grid' must give from 1 to {} frames, and its picture is {}x{}",
                                                       max_frames, rect->size.x, rect->size.y));
            return std::nullopt;
        }
        sheet.columns = static_cast<std::size_t>(count.x);
        for (int index = 0; index < count.x * count.y; ++index)
            sheet.frames.emplace_back(image).rect = {rect->corner + grid.corner_of(index, count.x), grid.size,
                                                     grid.where};
    }
    return whole && !sheet.frames.empty() ? std::optional(std::move(sheet)) : std::nullopt;
}

std::optional<Cutout> PictureLoader::locate(const ImageSource& source) {
    const auto rect = rect_of(source);
    return rect ? std::optional(Cutout{image_of(source), *rect, source}) : std::nullopt;
}

glm::ivec2 Cutout::full_size() const {
    return full_size_of(source, rect.size);
}

Picture Cutout::cut() const {
    return cut_out(*file, rect, source);
}

}  // namespace laige
