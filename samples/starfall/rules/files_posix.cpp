#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <unistd.h>

#include "rules/files.hpp"

namespace starfall {

std::FILE* open_to_read(const std::filesystem::path& path) {
    return std::fopen(path.c_str(), "rb");
}

std::error_code replace_file(const std::filesystem::path& path, std::string_view bytes) {
    std::string temporary = path.string() + ".XXXXXX";
    const int file = mkstemp(temporary.data());
    if (file < 0) return {errno, std::generic_category()};
    for (ssize_t count = 0; !bytes.empty() && (count = write(file, bytes.data(), bytes.size())) > 0;)
        bytes.remove_prefix(count);
    const bool replaced = bytes.empty() && fsync(file) == 0 && std::rename(temporary.c_str(), path.c_str()) == 0;
    const std::error_code error(replaced ? 0 : errno, std::generic_category());
    close(file);
    if (!replaced) unlink(temporary.c_str());
    return error;
}

}  // namespace starfall
