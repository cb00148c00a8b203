#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "io/image_timeline.hpp"
#include "laige/scene.hpp"
#include "sheets/frame_names.hpp"

namespace laige {

/// The frames and clips that an export or an image file gives, in the file's order.
struct SpriteSheet {
    std::vector<ImageSource> frames;
    FrameNames names;
    /// In `moments_per_tick`, for each frame or for none. In an export, a frame without one lasts 100 ms.
    std::vector<std::int64_t> durations;
    bool timed = false;  ///< Whether the file gives durations.
    std::vector<ClipDefinition> clips;
    bool clips_are_implied = false;  ///< By numbered names, and not by tags or animations.
    std::vector<int> sequence;       ///< All frames in the order in which they play, or empty for the file's.
};

/// Reads the JSON that Aseprite or TexturePacker exported. `named_at` is blamed if the file cannot be read. The files
/// that it names join the scene's sources.
SpriteSheet read_sprite_sheet(const std::filesystem::path& path, const Location& named_at, Scene& scene,
                              Diagnostics& diagnostics);

/// The sheet of an image file by itself, with a copy of `image` for each frame.
SpriteSheet sheet_of_image(const ImageSource& image, const Timeline& timeline, int tick_rate, Diagnostics& diagnostics);

}  // namespace laige
