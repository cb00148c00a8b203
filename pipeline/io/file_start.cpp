#include "io/file_start.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>

#include "laige/files.hpp"

namespace laige {

std::optional<std::string> read_file_start(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) return std::nullopt;
    std::filebuf file;
    file.pubsetbuf(nullptr, 0);
    if (!file.open(path, std::ios::in | std::ios::binary)) return std::nullopt;
    std::string start(static_cast<std::size_t>(std::min<std::uintmax_t>(size, file_start_bytes)), '\0');
    if (!std::istream(&file).read(start.data(), std::ssize(start))) return std::nullopt;
    return start;
}

bool is_pack_file(const std::filesystem::path& path) {
    return read_file_start(path).value_or("").starts_with(pack_signature);
}

}  // namespace laige
