#include "io/file_start.hpp"

#include <fstream>

namespace laige {

std::optional<std::string> read_file_start(const std::filesystem::path& path) {
    if (std::error_code error; !std::filesystem::is_regular_file(path, error)) return std::nullopt;
    std::filebuf file;
    file.pubsetbuf(nullptr, 0);
    if (!file.open(path, std::ios::in | std::ios::binary)) return std::nullopt;
    std::string start(file_start_bytes, '\0');
    start.resize(static_cast<std::size_t>(std::istream(&file).read(start.data(), std::ssize(start)).gcount()));
    return start;
}

}  // namespace laige
