#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace starfall {

/// Fills a new file beside the path, and renames it only once it is all on the disk.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace starfall
