#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "laige/error.hpp"

namespace laige {

/// Refuses anything but a regular file of at most `most_bytes`. For a missing one, the error names the nearest.
Result<std::string> read_file(const std::filesystem::path& path, std::uintmax_t most_bytes);

/// As `lexically_normal`, but `\\server\share` stays a shared folder, of which MinGW's library knows nothing.
std::filesystem::path normal_form(const std::filesystem::path& path);

/// Goes by its first bytes alone.
bool is_pack_file(const std::filesystem::path& path);

/// For the files in one folder that have an extension.
struct FileSearch {
    std::filesystem::path folder;
    std::string extension;  ///< With its dot.

    /// Sorted, without hidden ones. A folder that cannot be read has none.
    std::vector<std::filesystem::path> find() const;

    bool operator==(const FileSearch&) const = default;
};

/// The file that writing to `path` reaches, with links and `..` resolved. It need not exist.
Result<std::filesystem::path> destination_of(const std::filesystem::path& path);

/// Writes beside the file and renames, so that a failure or a kill leaves the earlier file whole. Makes missing
/// folders, keeps links, and removes the temporary files that killed writers left in the folder.
Result<> replace_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

inline Result<> replace_file(const std::filesystem::path& path, const std::string& text) {
    return replace_file(path, std::as_bytes(std::span(text)));
}

}  // namespace laige
