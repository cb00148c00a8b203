#include <sys/stat.h>

#include "laige/file_version.hpp"

namespace laige {

FileVersion version_of(const std::filesystem::path& path) {
    struct stat file{};
    if (::stat(path.c_str(), &file) != 0) return {};
    return {file.st_ino, file.st_size,
            std::chrono::seconds(file.st_ctim.tv_sec) + std::chrono::nanoseconds(file.st_ctim.tv_nsec)};
}

}  // namespace laige
