#include "bake/art_size.hpp"

#include <unordered_set>

namespace laige {

ArtSize size_of_art(std::span<const Scene> scenes, PictureLoader& loader) {
    ArtSize size;
    std::unordered_set<Digest, Digest::Hash> counted;
    for_each_image(scenes, [&](const ImageSource& source, const std::optional<SheetGrid>& grid) {
        const auto cutout = loader.locate(source);
        if (!cutout) return;
        const glm::ivec2 frame = grid ? grid->size : cutout->size;
        if (!counted.insert(Hasher("frames").add(cutout->digest(), frame).digest()).second) return;
        const glm::ivec2 count = grid ? grid->count_in(cutout->size) : glm::ivec2(1);
        const std::uint64_t frame_pixels = Cutout{cutout->file, &source, {}, frame}.pixels();
        const std::uint64_t pixels = frame_pixels * count.x * count.y;
        if (!cutout->file->decodes) size.new_to_cache += pixels;
        if (frame_pixels >= huge_frame_pixels) size.in_huge_frames += pixels;
    });
    return size;
}

}  // namespace laige
