#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/temporary_file.hpp"

namespace laige {
namespace {

/// Only the holder of a file's lock takes its name away, so a yes stays true for as long as the lock is held.
bool is_named(int descriptor, const std::filesystem::path& path) {
    struct stat held{};
    struct stat named{};
    return ::fstat(descriptor, &held) == 0 && ::lstat(path.c_str(), &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

/// False if another program took the new file for an abandoned one first.
bool claim(int descriptor, const std::filesystem::path& path) {
    return (::flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) && is_named(descriptor, path);
}

}  // namespace

std::error_code write_all(OpenFile file, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(file, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return {errno, std::generic_category()};
        if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
    return {};
}

bool TemporaryFile::remove_if_abandoned(const std::filesystem::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return false;
    if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_named(descriptor, path)) ::unlink(path.c_str());
    ::close(descriptor);
    return true;
}

std::error_code TemporaryFile::create(bool secret) {
    const int created = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, secret ? 0600 : 0666);
    if (created < 0) return {errno, std::generic_category()};
    if (claim(created, path_)) {
        file_ = created;
        return {};
    }
    ::close(created);
    return std::make_error_code(std::errc::file_exists);
}

TemporaryFile::~TemporaryFile() {
    if (file_ == no_open_file) return;
    if (is_named(file_, path_)) ::unlink(path_.c_str());
    ::close(file_);
}

std::error_code TemporaryFile::prepare_to_replace(const std::filesystem::path& target) const {
    if (::fsync(file_) != 0) return {errno, std::generic_category()};
    if (struct stat earlier{}; ::stat(target.c_str(), &earlier) == 0) ::fchmod(file_, earlier.st_mode & 0777);
    return {};
}

std::error_code TemporaryFile::rename_to(const std::filesystem::path& target) {
    // Someone may have tidied the folder, and the name may now be another writer's.
    if (!is_named(file_, path_)) return std::make_error_code(std::errc::no_such_file_or_directory);
    std::error_code error;
    std::filesystem::rename(path_, target, error);
    return error;
}

}  // namespace laige
