#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace laige {

inline constexpr std::size_t file_start_bytes = 4096;

/// Enough of a regular file to tell its format; nothing if it cannot be read.
std::optional<std::string> read_file_start(const std::filesystem::path& path);

}  // namespace laige
