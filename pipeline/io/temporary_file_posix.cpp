#include <cerrno>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/temporary_file.hpp"

namespace laige {
namespace {

std::filesystem::path temporary_name(const std::filesystem::path& folder, int number) {
    return folder / fmt::format(".laige-{}.tmp", number);
}

/// Only the holder of a file's lock takes its name away, so a yes stays true for as long as the lock is held.
bool is_named(int descriptor, const std::filesystem::path& path) {
    struct stat held{};
    struct stat named{};
    return ::fstat(descriptor, &held) == 0 && ::lstat(path.c_str(), &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

/// False if there was no such file to look at.
bool remove_if_abandoned(const std::filesystem::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return false;
    if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_named(descriptor, path)) ::unlink(path.c_str());
    ::close(descriptor);
    return true;
}

/// False if another program took the new file for an abandoned one first.
bool claim(int descriptor, const std::filesystem::path& path) {
    return (::flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) && is_named(descriptor, path);
}

}  // namespace

std::error_code write_all(int descriptor, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return {errno, std::generic_category()};
        if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
    return {};
}

TemporaryFile::TemporaryFile(const std::filesystem::path& folder, bool secret, std::error_code& error) {
    constexpr int always_checked = 16;
    constexpr int most = 10'000;
    int checked = 0;
    while (remove_if_abandoned(temporary_name(folder, checked)) || checked < always_checked) ++checked;

    error = std::make_error_code(std::errc::device_or_resource_busy);
    for (int number = 0; number < most; ++number) {
        path_ = temporary_name(folder, number);
        const int created = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, secret ? 0600 : 0666);
        if (created < 0 && errno == EEXIST) continue;
        if (created < 0) {
            error = {errno, std::generic_category()};
            return;
        }
        if (claim(created, path_)) {
            descriptor_ = created;
            error.clear();
            return;
        }
        ::close(created);
    }
}

TemporaryFile::~TemporaryFile() {
    if (descriptor_ < 0) return;
    if (is_named(descriptor_, path_)) ::unlink(path_.c_str());
    ::close(descriptor_);
}

std::error_code TemporaryFile::rename_to(const std::filesystem::path& target) const {
    // Someone may have tidied the folder, and the name may now be another writer's.
    if (!is_named(descriptor_, path_)) return std::make_error_code(std::errc::no_such_file_or_directory);
    std::error_code error;
    std::filesystem::rename(path_, target, error);
    return error;
}

}  // namespace laige
