#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>

#include "bake/atlas.hpp"
#include "laige/scene.hpp"

namespace laige {

/// Reads the images that tiles and sprites name, each file once, and makes their frames. After an error in an image
/// its frames are `no_index`.
class ArtBaker {
public:
    ArtBaker(Atlas& atlas, Diagnostics& diagnostics) : atlas_(atlas), diagnostics_(diagnostics) {}

    /// All of the record but its name.
    TileRecord bake(const TileDefinition& tile, const Scene& scene);
    std::uint32_t bake(const SpriteDefinition& sprite, const Scene& scene);

private:
    std::optional<Picture> load(const std::optional<ImageSource>& source);
    std::uint32_t add_texture(std::optional<Picture> picture, Filter filter);

    Atlas& atlas_;
    Diagnostics& diagnostics_;
    std::map<std::filesystem::path, std::optional<Image>> images_;
};

}  // namespace laige
