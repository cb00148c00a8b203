#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

namespace laige {

/// All zero for a missing file.
struct FileVersion {
    std::uint64_t inode = 0;
    std::int64_t size = 0;
    std::chrono::nanoseconds changed{};  ///< By the system clock. No program can set it back.

    bool operator==(const FileVersion&) const = default;
};

FileVersion version_of(const std::filesystem::path& path);

}  // namespace laige
