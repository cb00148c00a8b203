#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <system_error>

namespace laige {

#ifdef _WIN32
using OpenFile = void*;
constexpr void* no_open_file = nullptr;
#else
using OpenFile = int;
constexpr int no_open_file = -1;
#endif

std::error_code write_all(OpenFile file, std::span<const std::byte> bytes);

/// A new file `.laige-N.tmp`, with the lowest N that no running program holds. Its owner keeps it locked, so one that
/// nobody has locked was left by a kill, and is removed on the way.
class TemporaryFile {
public:
    /// `secret` keeps other users from reading it. On Windows its folder decides that.
    TemporaryFile(const std::filesystem::path& folder, bool secret, std::error_code& error);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;

    /// Removes the file, unless it was renamed.
    ~TemporaryFile();

    std::error_code write(std::span<const std::byte> bytes) const { return write_all(file_, bytes); }

    /// Waits until it is on the disk, and gives it the permissions of the target, if that exists.
    std::error_code prepare_to_replace(const std::filesystem::path& target) const;

    /// Also over a pack that a game has open, which goes on reading the earlier one.
    std::error_code rename_to(const std::filesystem::path& target);

private:
    /// False if there was no such file to look at.
    static bool remove_if_abandoned(const std::filesystem::path& path);

    /// Makes and locks the file at `path_`. Gives `file_exists` if the name is taken.
    std::error_code create(bool secret);

    std::filesystem::path path_;
    OpenFile file_ = no_open_file;
};

}  // namespace laige
