#pragma once

#include "bake/picture.hpp"
#include "laige/scene.hpp"

namespace laige {

/// The size of the artist's picture, before a packer trimmed it.
glm::ivec2 full_size_of(const ImageSource& source, glm::ivec2 rect_size);

/// Applies the source's steps to `rect`, which lies inside the file.
Picture cut_out(const Image& file, const ImageRect& rect, const ImageSource& source);

}  // namespace laige
