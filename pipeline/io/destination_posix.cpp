#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

#include "io/destination.hpp"
#include "io/temporary_file.hpp"

namespace laige {

std::filesystem::path resolved(const std::filesystem::path& path, std::error_code& error) {
    namespace fs = std::filesystem;
    constexpr int most_links = 40;
    fs::path target = fs::absolute(path, error);
    // weakly_canonical resolves no link after a missing folder's `..`, and none that leads to a missing file.
    for (int round = 0; round < most_links && !error; ++round) {
        if (is_special(target)) return target;
        fs::path next = fs::weakly_canonical(target, error);
        if (std::error_code no_link; fs::is_symlink(next, no_link))
            next = next.parent_path() / fs::read_symlink(next, error);
        if (next == target && !error) return target;
        target = next;
    }
    if (!error) error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    return {};
}

bool is_special(const std::filesystem::path& path) {
    std::error_code missing;
    const std::filesystem::file_status status = std::filesystem::status(path, missing);
    return std::filesystem::exists(status) && !std::filesystem::is_regular_file(status);
}

std::error_code write_through(const std::filesystem::path& path, std::span<const std::byte> bytes) {
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return {errno, std::generic_category()};
    const std::error_code error = write_all(descriptor, bytes);
    ::close(descriptor);
    return error;
}

}  // namespace laige
