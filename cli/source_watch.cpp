#include "source_watch.hpp"

#include <utility>

#include <sys/stat.h>

namespace laige::cli {

/// The time of the last change of status, which unlike that of modification no program can set back.
SourceWatch::Version SourceWatch::version_of(const std::filesystem::path& path) {
    struct stat file{};
    if (::stat(path.c_str(), &file) != 0) return {};
    return {file.st_ino, file.st_size,
            std::chrono::seconds(file.st_ctim.tv_sec) + std::chrono::nanoseconds(file.st_ctim.tv_nsec)};
}

SourceWatch::Versions SourceWatch::look() const {
    Versions versions = read_;
    for (auto& [path, version] : versions) version = version_of(path);
    return versions;
}

void SourceWatch::begin_reading() {
    // Files are dated by a clock that lags a little.
    began_ = std::chrono::system_clock::now() - std::chrono::milliseconds(20);
    seen_ = look();
    read_.clear();
}

void SourceWatch::add(std::span<const std::filesystem::path> paths) {
    for (const std::filesystem::path& path : paths) {
        if (const auto known = seen_.find(path); known != seen_.end()) {
            read_.insert(*known);
        } else if (!read_.contains(path)) {
            // It was not looked at beforehand. If it is that new, it may have changed since it was read.
            const Version version = version_of(path);
            read_.emplace(path, version.changed < began_.time_since_epoch() ? version : Version());
        }
    }
}

bool SourceWatch::poll() {
    if (std::chrono::steady_clock::now() < next_look_) return false;
    const Versions before = std::exchange(seen_, look());
    next_look_ = std::chrono::steady_clock::now() + interval;
    return seen_ != read_ && seen_ == before;
}

}  // namespace laige::cli
