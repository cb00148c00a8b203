#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace laige {

inline constexpr std::string_view pack_signature = "\x89LAIGE";

/// Copying this much costs about as much as opening a file again.
inline constexpr std::size_t file_start_bytes = std::size_t{1} << 16;

/// The first `file_start_bytes` of a regular file, so all of it if there are fewer. Nothing if it cannot be read.
std::optional<std::string> read_file_start(const std::filesystem::path& path);

}  // namespace laige
