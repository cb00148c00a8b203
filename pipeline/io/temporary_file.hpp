#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <system_error>

namespace laige {

std::error_code write_all(int descriptor, std::span<const std::byte> bytes);

/// A new file `.laige-N.tmp`, with the lowest N that no running program holds. Its owner keeps it locked, so one that
/// nobody has locked was left by a kill, and is removed on the way.
class TemporaryFile {
public:
    /// `secret` keeps other users from reading it.
    TemporaryFile(const std::filesystem::path& folder, bool secret, std::error_code& error);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;

    /// Removes the file, unless it was renamed.
    ~TemporaryFile();

    int descriptor() const { return descriptor_; }
    std::error_code rename_to(const std::filesystem::path& target) const;

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
};

}  // namespace laige
