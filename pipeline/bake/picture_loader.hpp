#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include "bake/cache/bake_cache.hpp"
#include "bake/cutting.hpp"
#include "bake/masks.hpp"
#include "laige/bake.hpp"
#include "laige/scene.hpp"

namespace laige {

/// An image file with a choice of its layers.
struct ArtFile {
    std::filesystem::path path;
    std::vector<std::string> layers;
    std::optional<MaskRules> as_mask{};     ///< With them, its pixels are a mask's greys.
    std::optional<ImageSummary> summary{};  ///< From the scene's reader.
    Digest digest{};                        ///< Of all that its pixels depend on.
    Result<glm::ivec2> size{};              ///< Zero until the file is read.
    bool decodes = false;                   ///< Whether it is known to, from this bake or the last.
    std::optional<Location> first_use{};    ///< Where an error in the file is reported.
    std::vector<Image> frames{};            ///< While it is loaded.
};

/// A file was saved between two readings, so the bake must start again.
struct ChangedArt : std::runtime_error {
    explicit ChangedArt(const ArtFile& file);

    Location where;
};

/// A rectangle that is known to lie in an image file. It lasts as long as its loader and its source.
struct Cutout {
    ArtFile* file = nullptr;
    const ImageSource* source = nullptr;
    glm::ivec2 corner{};
    glm::ivec2 size{};
    ArtFile* mask = nullptr;  ///< As large as `file`.

    /// Of what `cut` gives.
    std::uint64_t pixels() const {
        const glm::ivec2 result = source->resized.value_or(size);
        return static_cast<std::uint64_t>(result.x) * result.y;
    }

    bool is_wholly_unlit() const { return source->unlit && mask == nullptr; }

    /// Before a packer trimmed it.
    glm::ivec2 full_size() const { return full_size_of(*source, size); }

    /// Needs `PictureLoader::has_pixels`. Any thread may call it.
    Picture cut() const { return cut_out(file->frames[source->frame], {corner, size}, *source); }

    /// The same, but white where it is unlit and black where it is lit, with or without a mask.
    Picture cut_in_greys() const;

    /// Of all that those two depend on.
    Digest digest() const;
};

/// The frames of one source.
struct Sheet {
    std::vector<Cutout> frames;
    std::size_t columns = 0;
};

/// Calls `visit(source, grid)` for each image that the scenes name.
void for_each_image(std::span<const Scene> scenes, const auto& visit) {
    const auto visit_frames = [&](const FrameSource& frames) {
        for (const ImageSource& image : frames.images) visit(image, frames.grid);
    };
    const auto visit_tiles = [&](const std::vector<TileDefinition>& tiles) {
        for (const TileDefinition& tile : tiles) {
            for (const FrameSource* frames : {&tile.top, &tile.image, &tile.left, &tile.right}) visit_frames(*frames);
            for (const TurnArt& turn : tile.shape.turns) visit_frames(turn.frames);
        }
    };
    for (const Scene& scene : scenes) {
        visit_tiles(scene.tiles);
        visit_tiles(scene.variant_art);
        for (const SpriteDefinition& sprite : scene.sprites) {
            for (const FrameSource* frames : {&sprite.frames, &sprite.left, &sprite.right}) visit_frames(*frames);
            for (const TurnArt& turn : sprite.shape.turns) visit_frames(turn.frames);
        }
        for (const ParallaxDefinition& layer : scene.parallax) {
            if (layer.image) visit(*layer.image, std::optional<SheetGrid>());
        }
    }
}

/// Knows each image file by its content, and decodes it only when pixels are needed. Errors go to the diagnostics, and
/// give nothing.
class PictureLoader {
public:
    /// Whether the summaries in the scenes' `ImageSource`s and notes can stand for the files.
    enum class Summaries : std::uint8_t { current, outdated };

    PictureLoader(BakeCache& cache, Summaries summaries, Diagnostics& diagnostics)
        : cache_(cache), summaries_(summaries), diagnostics_(diagnostics) {}

    /// Reads the files that have no summary, on all cores. Their errors wait for their first use.
    void read_ahead(std::span<const Scene> scenes, const ProgressListener& listener);

    std::optional<Sheet> lay_out(const FrameSource& source);
    std::optional<Cutout> locate(const ImageSource& source);

    /// Decodes these files on all cores, and frees the pixels of all others. Nulls and repeats are passed over. Throws
    /// `ChangedArt`.
    void load(std::span<ArtFile* const> files);

    /// Whether its files are loaded and have its frame.
    bool has_pixels(const Cutout& cutout);

    /// Finds the errors in files from which nothing was cut.
    void check_unused();

private:
    ArtFile& file_of(const std::filesystem::path& path, const std::vector<std::string>& layers,
                     const std::optional<MaskRules>& as_mask, const std::optional<ImageSummary>& summary);
    ArtFile& file_of(const ImageSource& source);
    /// Null if it has none.
    ArtFile* mask_of(const ImageSource& source);
    /// Whether it can be read. The first use reports why not.
    bool use(ArtFile& file, const Location& where);
    bool fits(ArtFile& mask, const ArtFile& file, const Location& where);
    void survey(ArtFile& file) const;

    BakeCache& cache_;
    Summaries summaries_;
    BakeNotes* notes_ = nullptr;
    Diagnostics& diagnostics_;
    std::deque<ArtFile> files_;
    std::unordered_multimap<std::filesystem::path::string_type, ArtFile*> by_path_;
    std::vector<ArtFile*> loaded_;
};

}  // namespace laige
