#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/temporary_file.hpp"
#include "laige/diagnostics.hpp"
#include "laige/files.hpp"

namespace laige {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

/// For a device or a pipe, which a rename would destroy.
std::error_code write_through(const fs::path& path, std::span<const std::byte> bytes) {
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return last_error();
    const std::error_code error = write_all(descriptor, bytes);
    ::close(descriptor);
    return error;
}

std::error_code write_and_rename(const fs::path& path, std::span<const std::byte> bytes) {
    struct stat earlier{};
    const bool replaces = ::stat(path.c_str(), &earlier) == 0;
    std::error_code error;
    const TemporaryFile file(path.parent_path(), replaces, error);
    if (!error) error = write_all(file.descriptor(), bytes);
    if (!error && ::fsync(file.descriptor()) != 0) error = last_error();
    if (error) return error;
    if (replaces) ::fchmod(file.descriptor(), earlier.st_mode & 0777);
    return file.rename_to(path);
}

bool is_special(const fs::path& path) {
    std::error_code missing;
    const fs::file_status status = fs::status(path, missing);
    return fs::exists(status) && !fs::is_regular_file(status);
}

std::error_code replace(const fs::path& target, std::span<const std::byte> bytes) {
    if (is_special(target)) return write_through(target, bytes);
    if (!target.has_filename()) return std::make_error_code(std::errc::is_a_directory);
    std::error_code error;
    fs::create_directories(target.parent_path(), error);
    return error ? error : write_and_rename(target, bytes);
}

tl::unexpected<Error> cannot_write(const fs::path& path, std::error_code why) {
    return fail(ErrorCode::io, fmt::format("cannot write {}: {}", quote(path.string()), why.message()));
}

}  // namespace

Result<fs::path> destination_of(const fs::path& path) {
    constexpr int most_links = 40;
    std::error_code error;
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
    return cannot_write(path, error ? error : std::make_error_code(std::errc::too_many_symbolic_link_levels));
}

Result<> replace_file(const fs::path& path, std::span<const std::byte> bytes) {
    const auto target = destination_of(path);
    if (!target) return fail(target.error());
    if (const std::error_code error = replace(*target, bytes)) return cannot_write(path, error);
    return {};
}

}  // namespace laige
