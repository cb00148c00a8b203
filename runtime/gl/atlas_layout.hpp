#pragma once

#include <span>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "laige/pack_records.hpp"

namespace laige {

/// The texels that hold one picture's mipmaps.
struct Strip {
    glm::ivec2 size{};
    glm::ivec3 corner{};  ///< With its layer.
};

/// An array texture that holds a texture's pages, its strips, and a white square.
struct AtlasLayout {
    static constexpr int white_side = 3;

    glm::ivec3 size{};
    glm::ivec3 white{};  ///< The square's corner and layer.
};

/// Gives each strip its corner: beneath the pages, or if that makes the layers too tall, on further layers.
AtlasLayout lay_out_atlas(const TextureRecord& record, std::span<Strip* const> strips, int largest_side);

}  // namespace laige
