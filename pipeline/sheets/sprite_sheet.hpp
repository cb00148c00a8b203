#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "laige/scene.hpp"

namespace laige {

/// What Aseprite or TexturePacker exported. Its lists of frames are in the file's order, and equally long.
struct SpriteSheet {
    std::vector<ImageSource> frames;
    std::vector<std::string> names;
    std::vector<std::int64_t> durations;  ///< In `moments_per_tick`. A frame without one lasts 100 ms.
    bool timed = false;                   ///< Whether the file gives durations.
    std::vector<ClipDefinition> clips;
};

/// `named_at` is blamed if the file cannot be read. The sheet's images join the scene's sources.
SpriteSheet read_sprite_sheet(const std::filesystem::path& path, const Location& named_at, Scene& scene,
                              Diagnostics& diagnostics);

}  // namespace laige
