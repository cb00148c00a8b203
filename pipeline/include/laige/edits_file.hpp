#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "laige/diagnostics.hpp"

namespace laige {

/// One line of an edits file, by name. It sets `tile`, `height` or both.
struct Edit {
    std::string tilemap;
    glm::ivec2 cell{};
    std::optional<std::string> tile{};  ///< Empty to clear the cell.
    std::optional<int> height{};
    Location where{};
    Location tilemap_where{};
    Location tile_where{};
};

std::vector<Edit> read_edits(const std::filesystem::path& path, Diagnostics& diagnostics);

/// A YAML list with one edit a line, and nothing for no edits.
std::string format_edits(std::span<const Edit> edits);

}  // namespace laige
