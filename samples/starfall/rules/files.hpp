#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>
#include <system_error>

namespace starfall {

/// As `fopen`. Streams would add a quarter to the download of a game for the web.
std::FILE* open_to_read(const std::filesystem::path& path);

/// Fills a new file beside the path, and renames it only once it is all on the disk.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace starfall
