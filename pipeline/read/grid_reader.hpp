#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "laige/scene.hpp"
#include "read/grid_text.hpp"
#include "yaml/value.hpp"

namespace laige {

/// What a column that is empty in every row of a file with tabs is taken for.
enum class EmptyColumns : std::uint8_t { gaps, ambiguous };

/// A grid in the scene, or in the file that `{file: NAME}` adds to its sources.
std::optional<Grid> read_grid(const yaml::Value& value, const GridMeaning& meaning, Scene& scene,
                              EmptyColumns columns = EmptyColumns::gaps);

/// A grid written in the scene: a block of text, or a list of rows.
std::optional<Grid> read_inline_grid(const yaml::Value& value, const GridMeaning& meaning);

/// `named_at` is the place in the scene that names the file, and `takes_png` whether it could name a PNG.
std::optional<Grid> read_grid_file(const std::filesystem::path& path, const yaml::Value& named_at,
                                   const GridMeaning& meaning, bool takes_png = true,
                                   EmptyColumns columns = EmptyColumns::gaps);

/// By its extension.
bool is_png(const std::filesystem::path& path);

/// Black and white are at the ends of `range`; without one, a level is its own value. A clear pixel is 0.
std::optional<Grid> read_grey_image(const std::filesystem::path& path, const yaml::Value& named_at,
                                    std::optional<glm::ivec2> range);

}  // namespace laige
