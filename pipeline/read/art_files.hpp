#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "sheets/sprite_sheet.hpp"
#include "yaml/value.hpp"

namespace laige {

/// The frames of a sprite, or of one face of a tile.
struct Art {
    SpriteSheet sheet;
    std::optional<SheetGrid> grid;
    int cells = 1;  ///< If the sheet is timed, how many the grid cuts from each of its frames.

    FrameSource source() const { return {sheet.frames, grid}; }
};

std::vector<std::string> read_layer_names(const yaml::Value& value);

/// Applies `layers`, `premultiplied` and `unlit`.
void read_image_options(const yaml::Fields& fields, std::span<ImageSource> images, Scene& scene);

/// Reads the keys that name art. Each image file is asked for its frames once, and no pixels are decoded.
class ArtFiles {
public:
    explicit ArtFiles(Scene& scene) : scene_(scene) {}

    /// One path or a list of them, with the `rect`, `grid` and image options of `fields`.
    Art read_images(const yaml::Value& paths, const yaml::Fields& fields);

    /// The `sheet` of `fields`, with its image options.
    Art read_sheet(const yaml::Fields& fields);

private:
    static constexpr std::size_t most_frames = std::size_t{1} << 21;
    static constexpr std::size_t most_steps = std::size_t{1} << 24;

    /// A small file may have many frames, and a scene may name it many times.
    void count(const SpriteSheet& sheet, const yaml::Value& named_at);
    bool exhausted() const { return frames_ > most_frames || steps_ > most_steps; }

    /// Null after an error.
    const Timeline* timeline_of(const ImageSource& image, Diagnostics& diagnostics);
    Art read_image(const yaml::Value& path, const std::optional<ImageRect>& rect, const std::optional<SheetGrid>& grid);

    Scene& scene_;
    std::unordered_map<std::string, Result<Timeline>> timelines_;
    std::size_t frames_ = 0;
    std::size_t steps_ = 0;
};

}  // namespace laige
