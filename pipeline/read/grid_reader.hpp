#pragma once

#include <filesystem>
#include <optional>

#include "read/grid_text.hpp"
#include "yaml/value.hpp"

namespace laige {

/// A grid written in the scene: a block of text, or a list of rows.
std::optional<Grid> read_inline_grid(const yaml::Value& value, const GridMeaning& meaning);

/// `named_at` is the place in the scene that names the file.
std::optional<Grid> read_grid_file(const std::filesystem::path& path, const yaml::Value& named_at,
                                   const GridMeaning& meaning);

/// Heights from a greyscale image, with black and white at the ends of `range`. Without one, a level is a height.
std::optional<Grid> read_height_image(const std::filesystem::path& path, const yaml::Value& named_at,
                                      std::optional<glm::ivec2> range);

}  // namespace laige
