#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "laige/diagnostics.hpp"

namespace laige {

inline constexpr std::uintmax_t most_edits_bytes = std::uintmax_t{128} << 20;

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

/// While it lives, a scene that is read on this thread may leave its last edits file to the caller, who then still has
/// the cells beneath those edits. That file is no source of the scene, and need not exist.
class HeldBackEdits {
public:
    using Filter = std::function<bool(const std::filesystem::path&)>;

    /// `wanted` says whether to hold a file back.
    explicit HeldBackEdits(Filter wanted);
    HeldBackEdits(const HeldBackEdits&) = delete;
    HeldBackEdits& operator=(const HeldBackEdits&) = delete;
    ~HeldBackEdits();

    /// Empty if none was held back.
    const std::filesystem::path& file() const { return file_; }

    /// For the scene's reader: whether the caller takes that file.
    static bool takes(const std::filesystem::path& last);

private:
    Filter wanted_;
    std::filesystem::path file_;
    HeldBackEdits* outer_;
};

}  // namespace laige
