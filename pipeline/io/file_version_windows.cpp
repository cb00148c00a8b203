#include <algorithm>

#include "internal/file_windows.hpp"
#include "laige/file_version.hpp"

namespace laige {

FileVersion version_of(const std::filesystem::path& path) {
    const auto file = windows::facts_at(path);
    if (!file) return {};
    // FAT keeps no time of change.
    const std::int64_t changed = file->changed != 0 ? file->changed : file->written;
    return {file->index, static_cast<std::int64_t>(file->size),
            std::chrono::nanoseconds(100) * std::max<std::int64_t>(changed - windows::unix_epoch, 0)};
}

}  // namespace laige
