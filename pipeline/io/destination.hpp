#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <system_error>

// What `replace_file` asks of the operating system about the place that it writes to.
namespace laige {

/// Absolute, with links and `..` resolved. The file need not exist.
std::filesystem::path resolved(const std::filesystem::path& path, std::error_code& error);

/// Whether a resolved path is a folder, a device or a pipe, which a rename would destroy.
bool is_special(const std::filesystem::path& path);

/// Writes into what is there.
std::error_code write_through(const std::filesystem::path& path, std::span<const std::byte> bytes);

}  // namespace laige
