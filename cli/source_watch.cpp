#include "source_watch.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace laige::cli {

void SourceWatch::begin_reading() {
    // Files are dated by a clock that lags a little.
    began_ = std::chrono::system_clock::now() - std::chrono::milliseconds(20);
    earlier_ = std::exchange(files_, {});
    for (auto& [path, file] : earlier_) file.read = file.seen = version_of(path);
    stirring_ = true;
}

void SourceWatch::add(std::span<const std::filesystem::path> paths) {
    constexpr FileVersion unknown{.size = -1};
    for (const std::filesystem::path& path : paths) {
        if (const auto known = earlier_.find(path); known != earlier_.end()) {
            files_.insert(*known);
        } else if (!files_.contains(path)) {
            // It was not looked at beforehand. If it is that new, it may have changed since it was read.
            const FileVersion version = version_of(path);
            files_.emplace(path, File{version.changed < began_.time_since_epoch() ? version : unknown, version});
        }
    }
}

SourceWatch::Clock::time_point SourceWatch::next_look() const {
    using namespace std::chrono_literals;
    if (stirring_) return last_look_ + 100ms;
    // A look takes some microseconds a file, so this comes to about a thousandth of a core.
    return last_look_ + std::max<Clock::duration>(1s, 3ms * std::ssize(files_));
}

bool SourceWatch::poll() {
    stirring_ = listener_.hear() || stirring_;
    if (Clock::now() < next_look()) return false;
    if (stirring_) {
        std::vector<std::filesystem::path> paths;
        paths.reserve(files_.size());
        for (const auto& [path, file] : files_) paths.push_back(path);
        listener_.listen_to(paths);
    }
    stirring_ = false;
    bool changed = false;
    for (auto& [path, file] : files_) {
        const FileVersion before = std::exchange(file.seen, version_of(path));
        stirring_ = stirring_ || file.seen != before;
        changed = changed || file.seen != file.read;
    }
    last_look_ = Clock::now();
    return changed && !stirring_;
}

void SourceWatch::wait() {
    while (!poll()) {
        const auto patience = std::max(next_look() - Clock::now(), Clock::duration::zero());
        stirring_ = listener_.hear(std::chrono::ceil<std::chrono::milliseconds>(patience)) || stirring_;
    }
}

}  // namespace laige::cli
