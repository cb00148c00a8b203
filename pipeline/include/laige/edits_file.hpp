#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "laige/diagnostics.hpp"
#include "laige/slope.hpp"

namespace laige {

inline constexpr std::uintmax_t most_edits_bytes = std::uintmax_t{128} << 20;

/// One line of an edits file, by name. It sets at least one of `tile`, `height` and `slope`.
struct Edit {
    std::string tilemap;
    glm::ivec2 cell{};
    std::optional<std::string> tile{};  ///< Empty to clear the cell.
    std::optional<int> height{};
    std::optional<Slope> slope{};
    Location where{};
    Location tilemap_where{};
    Location tile_where{};
};

std::vector<Edit> read_edits(const std::filesystem::path& path, Diagnostics& diagnostics);

struct ParsedEdits {
    std::string text;  ///< In UTF-8, whatever the file was in.
    std::vector<Edit> edits;
};

/// Reads `bytes` as if the file held them.
ParsedEdits parse_edits(const std::filesystem::path& path, const std::string& bytes, Diagnostics& diagnostics);

/// A YAML list with one edit a line, and nothing for no edits.
std::string format_edits(std::span<const Edit> edits);

/// The line by which `scene` names that edits file.
std::string format_edits_key(const std::filesystem::path& scene, const std::filesystem::path& edits);

}  // namespace laige
