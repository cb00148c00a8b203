#include <cerrno>
#include <random>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "laige/diagnostics.hpp"
#include "laige/files.hpp"

namespace laige {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

std::error_code write_all(int descriptor, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return last_error();
        if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
    return {};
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
    const fs::path temporary = path.parent_path() / fmt::format(".laige-{:08x}.tmp", std::random_device()());
    const int descriptor = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) return last_error();
    if (struct stat earlier{}; ::stat(path.c_str(), &earlier) == 0) ::fchmod(descriptor, earlier.st_mode & 0777);
    std::error_code error = write_all(descriptor, bytes);
    if (!error && ::fsync(descriptor) != 0) error = last_error();
    if (::close(descriptor) != 0 && !error) error = last_error();
    if (!error) fs::rename(temporary, path, error);
    if (error) ::unlink(temporary.c_str());
    return error;
}

std::error_code replace(const fs::path& path, std::span<const std::byte> bytes) {
    std::error_code error;
    if (const fs::file_status status = fs::status(path, error); fs::exists(status) && !fs::is_regular_file(status))
        return write_through(path, bytes);
    // Resolving links replaces the file that one points to, and keeps the link.
    const fs::path target = fs::weakly_canonical(path, error);
    if (!error && target.has_parent_path()) fs::create_directories(target.parent_path(), error);
    return error ? error : write_and_rename(target, bytes);
}

}  // namespace

Result<> replace_file(const fs::path& path, std::span<const std::byte> bytes) {
    if (const std::error_code error = replace(path, bytes))
        return fail(ErrorCode::io, fmt::format("cannot write {}: {}", quote(path.string()), error.message()));
    return {};
}

}  // namespace laige
