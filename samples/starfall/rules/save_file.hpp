#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <variant>
#include <vector>

#include <laige/error.hpp>

#include "rules/first_save.hpp"

namespace starfall {

/// Stores what `World::save_edits` gave. The path holds the earlier save or the whole new one, whatever goes wrong.
/// Any other file there is set aside, and the result is its new path.
[[nodiscard]] laige::Result<std::filesystem::path> write_save(const std::filesystem::path& path,
                                                              std::span<const std::byte> edits);

/// Those edits, or a save of the first release.
using Save = std::variant<std::vector<std::byte>, FirstSave>;

[[nodiscard]] laige::Result<Save> read_save(const std::filesystem::path& path);

}  // namespace starfall
